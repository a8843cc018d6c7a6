// Usage: node lint.js retext|harper FILE...
// Lints each Markdown file in one process, and prints the seconds that each took.
import { readFileSync } from "node:fs";
import { performance } from "node:perf_hooks";
import process from "node:process";

const linters = {
  async retext() {
    const { unified } = await import("unified");
    const { VFile } = await import("vfile");
    const [markdown, bridge, english, readability] = await Promise.all(
      ["remark-parse", "remark-retext", "retext-english", "retext-readability"].map(
        async (name) => (await import(name)).default,
      ),
    );
    const processor = unified().use(markdown).use(bridge, unified().use(english).use(readability));
    return async (text) => {
      const file = new VFile(text);
      await processor.run(processor.parse(file), file);
      return file.messages.length;
    };
  },

  async harper() {
    const { LocalLinter } = await import("harper.js");
    const { binary } = await import("harper.js/binary");
    const linter = new LocalLinter({ binary });
    await linter.setup();
    return async (text) => (await linter.lint(text, { language: "markdown" })).length;
  },
};

const [name, ...paths] = process.argv.slice(2);
const lint = await linters[name]();
const runs = [];
for (const path of paths) {
  const text = readFileSync(path, "utf8");
  const start = performance.now();
  const findings = await lint(text);
  runs.push({ seconds: (performance.now() - start) / 1000, findings });
}
process.stdout.write(JSON.stringify(runs));
