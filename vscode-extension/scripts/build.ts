/** Fills dist/ with all that the .vsix carries: the bundles, the wheel and the licences. */

import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

import { version } from "../package.json";

const wheel = `stumble-${version}-py3-none-any.whl`;
if (!existsSync(join("../dist", wheel))) {
  console.error(`dist/${wheel} is missing. Run "python -m build --wheel" in the checkout first.`);
  process.exit(1);
}

rmSync("dist", { recursive: true, force: true });
const common = { bundle: true, minify: true, outdir: "dist" };
const { metafile } = buildSync({
  ...common,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});
buildSync({
  ...common,
  entryPoints: ["rewrite.ts", "rewrite.css", "sentences.ts", "sentences.css"].map((name) => `webview/${name}`),
  target: "chrome124",
});
copyFileSync(join("../dist", wheel), join("dist", wheel));
copyFileSync("../LICENSE", "LICENSE");

const packageFolder = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const bundled = new Set(Object.keys(metafile.inputs).flatMap((path) => packageFolder.exec(path)?.[0] ?? []));
const notices = [...bundled].sort().flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(folder, name), "utf8")}`),
);
writeFileSync("dist/third-party-licences.txt", notices.join("\n\n----\n\n"));
