/** A writer's first day, in order, in a workspace that they have not trusted. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { CHECKOUT, Workbench } from "./workbench";

const HARD =
  "Notwithstanding any **contrary provision**, the reimbursement of expenditure that tenants whom the contractor\r\n" +
  "has inconvenienced have incurred is contingent upon the expeditious submission of satisfactory documentation.";
const EASY = "Send us **your bills** soon.\nWe will pay you back.";
const DOCUMENT = `# Notice\r\n\r\nWe are glad to help. 😀 ${HARD}\r\n\r\nYou can call us at any time.\r\n`;
const HTML = "We like \\<img src=x id=picture\\> a lot.";

const editor = new Workbench();
const saved = () => readFileSync(join(editor.workspace, "notice.md"), "utf8");
const squiggle = () => editor.page.locator(".squiggly-warning").first();
// Bold text is always a run of its own, whichever words are marked.
const inHardSentence = () => editor.words("provision");
// The caret may already stand there, and Playwright would wait for it to move away.
const clickHardSentence = () => inHardSentence().click({ force: true });
const apply = () => editor.panel.getByRole("button", { name: "Apply" });
const box = () => editor.panel.getByRole("textbox", { name: "Rewrite" });

async function savesAs(expected: string): Promise<void> {
  await editor.page.keyboard.press("ControlOrMeta+s");
  for (let tries = 0; tries < 100 && saved() !== expected; tries++) await pause(100);
  assert.equal(saved(), expected);
}

const steps: Record<string, () => Promise<void>> = {
  async "one click installs the server, and no program of the workspace runs"() {
    await editor.notification("needs its server").getByRole("button", { name: "Install" }).click();
    await editor.notification("Installing Stumble").waitFor();
    await editor.status.getByText(/hard sentence/).waitFor({ timeout: 240_000 });
    assert.ok(!existsSync(join(editor.workspace, "bin/stumble.ran")));
  },

  async "the hard sentence has a squiggle, marked words and a hover"() {
    await squiggle().waitFor();
    await editor.status.getByText("1 hard sentence · general").waitFor();
    await editor.page.locator('.view-line [class*="TextEditorDecorationType"]').first().waitFor();
    await inHardSentence().hover();
    const hover = editor.page.locator(".monaco-hover").filter({ hasText: "Hard to read" });
    await hover.getByText(/structure \d\/5/).waitFor();
  },

  async "a command of the server's works from the palette, at the cursor"() {
    await clickHardSentence();
    await editor.command("Stumble: Explain This Sentence");
    await editor
      .notification(/structure \d\/5/)
      .getByRole("button", { name: "Close", exact: true })
      .click();
  },

  async "the compare action opens the panel, with the sentence's markup"() {
    await clickHardSentence();
    await editor.page.keyboard.press("ControlOrMeta+.");
    await editor.page.locator(".action-widget").getByText("Compare with original").waitFor();
    await editor.page.keyboard.press("Enter");
    await editor.panel.locator(".badge.hard").first().waitFor();
    assert.equal(await box().inputValue(), HARD.replace("\r", ""));
    assert.ok(await apply().isDisabled());
  },

  async "the writer's text stays text"() {
    await box().fill(HTML);
    await editor.panel.locator(".words").getByText("lot").waitFor();
    assert.match(await editor.panel.locator("figure").last().innerText(), /img/);
    assert.equal(await editor.panel.locator("img").count(), 0);
  },

  async "a rewrite is scored as it is typed"() {
    await box().fill(EASY);
    await editor.panel.locator(".words").getByText("bills").waitFor();
    assert.match(await editor.panel.locator(".verdict").innerText(), /Easier/);
    assert.ok(await editor.panel.locator(".changes .bar.easier").count());
    assert.ok(await editor.panel.locator(".caution").count());
  },

  async "Apply follows an edit elsewhere, keeps line ends, and is one undo step"() {
    await editor.words("Notice").click();
    await editor.page.keyboard.press("End");
    await editor.page.keyboard.type(" two");
    const edited = DOCUMENT.replace("Notice", "Notice two");
    await savesAs(edited);
    await box().click();
    await editor.page.locator(".editor-group-container.active .tab").getByText("Rewrite").waitFor();
    await editor.page.keyboard.press("ControlOrMeta+Enter");
    await editor.panel.getByText("Applied.").waitFor();
    await editor.status.getByText("0 hard sentences").waitFor();
    await savesAs(edited.replace(HARD, EASY.replace("\n", "\r\n")));
    await editor.page.keyboard.press("ControlOrMeta+z");
    await savesAs(edited);
    await squiggle().waitFor();
  },

  async "Apply is refused once the sentence has changed, and the rewrite is kept"() {
    await box().fill("Please send us your bills.");
    await clickHardSentence();
    await editor.page.keyboard.type("qq");
    await editor.panel.getByText("has changed in the document").waitFor();
    assert.ok(await apply().isDisabled());
    await editor.panel.getByRole("button", { name: "Reload" }).click();
    await apply().click({ trial: true });
    assert.equal(await box().inputValue(), "Please send us your bills.");
    await editor.command("View: Close Editor");
    await editor.command("File: Revert File");
  },

  async "the side view lists the hardest first, and a click and a key lead to the panel"() {
    await editor.page.locator(".activitybar").getByRole("tab", { name: "Stumble" }).click();
    await editor.sideView.getByText("1 hard of 3 sentences").waitFor();
    const rows = editor.sideView.getByRole("option");
    assert.match(await rows.first().innerText(), /Notwithstanding/);
    await rows.filter({ hasText: "call us" }).click();
    await editor.page.locator(".statusbar").getByText("Ln 6, Col 1").waitFor();
    await editor.page.locator(".editor-instance .monaco-editor.focused").waitFor();
    await editor.page.keyboard.press(process.platform === "darwin" ? "Control+Alt+r" : "Shift+Alt+r");
    await editor.panel.locator("#original").getByText("You can call us at any time.").waitFor();
    await editor.command("View: Close Editor");
  },

  async "shading marks easy words too"() {
    // The hard sentence has fewer words than this.
    const thirtieth = editor.page.locator('.view-overlays [class*="TextEditorDecorationType"]').nth(29);
    assert.equal(await thirtieth.count(), 0);
    await editor.command("Stumble: Toggle Surprisal Shading");
    await thirtieth.waitFor();
    await editor.words("glad").hover({ position: { x: 8, y: 8 } });
    await editor.page
      .locator(".monaco-hover")
      .getByText(/Surprisal: [\d.]+ bits/)
      .waitFor();
    await editor.command("Stumble: Toggle Surprisal Shading");
    await thirtieth.waitFor({ state: "detached" });
  },

  async "the status bar changes the audience, and defaults leave the config file in charge"() {
    await editor.status.click();
    await editor.pick("expert");
    await editor.status.getByText("· expert").waitFor();
    editor.write("writing/stumble.toml", 'audience = "B2"\nseverity = "error"\n');
    await editor.status.click();
    await editor.pick("Project default");
    await editor.status.getByText("· B2").waitFor();
    await editor.page.locator(".squiggly-error").first().waitFor();
  },

  async "a crashed server says so, and restarts"() {
    // Only this test's server has the scratch folder in its command line.
    const processes = execFileSync("ps", ["-A", "-ww", "-o", "pid=,args="], { encoding: "utf8" }).split("\n");
    const server = processes.find((line) => line.includes(editor.root) && line.endsWith("stumble_server serve"));
    assert.ok(server);
    process.kill(parseInt(server), "SIGKILL");
    await editor.status.getByText("Stumble stopped").waitFor();
    await editor.notification("stopped unexpectedly").getByRole("button", { name: "Restart" }).click();
    await editor.status.getByText("1 hard sentence").waitFor();
  },
};

test("a writer's first day in VS Code", async (t) => {
  t.after(() => editor.close());
  await editor.open({
    files: {
      "notice.md": DOCUMENT,
      "bin/stumble": '#!/bin/sh\n: > "$0.ran"\necho stumble 0.1.0\n',
      ".vscode/settings.json": JSON.stringify({ "stumble.serverPath": "./bin/stumble" }),
    },
    trusted: false,
  });
  for (const [name, step] of Object.entries(steps)) {
    const began = Date.now();
    await step().catch(async (cause: unknown) => {
      const path = join(CHECKOUT, "vscode-extension/test-results/failure.png");
      await editor.page.screenshot({ path });
      throw new Error(`Failed: ${name}. ${path} shows the screen.`, { cause });
    });
    t.diagnostic(`${name} (${Math.round((Date.now() - began) / 1000)} s)`);
  }
});
