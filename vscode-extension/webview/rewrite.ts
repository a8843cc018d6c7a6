/** The rewrite panel: the original, a box for the rewrite, and how the two compare. */

import type { FromRewrite, PassageState, ToRewrite } from "../src/messages";
import type { Preview } from "../src/protocol";
import { changes, hardest, profiles, reasons, verdict } from "./comparison";
import { badge, button, element, fill } from "./dom";

const PAUSE_MS = 200;
const MODIFIER = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

const host = acquireVsCodeApi();
const post = (message: FromRewrite) => host.postMessage(message);

let state: PassageState = "current";
let source = "";
let pause: number | undefined;

const place = element("p", { class: "quiet place" });
const original = element("p", { id: "original", class: "text" });
const box = element("textarea", { id: "rewrite", class: "text", "aria-describedby": "original" });
const [originalScore, rewriteScore] = [element("span"), element("span")];
const outcome = element("div", { id: "outcome", role: "status" });
const stateNote = element("div", { id: "state", role: "status" });
const details = element("div");
const applyButton = button("Apply", apply, "primary");
const resetButton = button("Start Again", () => {
  box.select();
  // Unlike setting the value, this can be undone. The web has no other way to do that.
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  document.execCommand("insertText", false, original.textContent);
});

document.body.append(
  element(
    "main",
    {},
    place,
    element(
      "div",
      { class: "sides" },
      element("div", { class: "side" }, element("h2", {}, "Original", originalScore), original),
      element(
        "div",
        { class: "side" },
        element("h2", {}, element("label", { for: "rewrite" }, "Rewrite"), rewriteScore),
        box,
      ),
    ),
    element("div", { class: "actions" }, outcome, element("div", { class: "buttons" }, resetButton, applyButton)),
    stateNote,
    details,
  ),
);
applyButton.title = `Replace the text in the document (${MODIFIER}+Enter)`;

function draft(): string {
  return box.value.trim();
}

function apply(): void {
  if (!applyButton.disabled) post({ type: "apply", draft: draft() });
}

function drawState(): void {
  applyButton.disabled = state === "stale" || !draft() || draft() === source;
  resetButton.disabled = draft() === original.textContent;
  const kind = state === "applied" && draft() !== source ? "current" : state;
  // Drawing the same note twice would make a screen reader say it twice.
  if (stateNote.className === kind) return;
  stateNote.className = kind;
  const stale = "This text has changed in the document, so Apply is off. Reload it to go on. Your rewrite is kept.";
  if (kind === "stale")
    fill(
      stateNote,
      element("p", {}, stale),
      button("Reload", () => post({ type: "reload" })),
    );
  else fill(stateNote, kind === "applied" && `Applied. ${MODIFIER}+Z in the document undoes it.`);
}

function drawPreview(preview: Preview | null, problem = "Write a sentence to see its score."): void {
  document.body.classList.remove("waiting");
  if (!preview) {
    fill(rewriteScore);
    fill(details);
    fill(outcome, element("p", { class: "quiet" }, problem));
    return;
  }
  const rewritten = draft() !== original.textContent;
  fill(originalScore, badge(hardest(preview.original)));
  fill(rewriteScore, badge(hardest(preview.rewrite)));
  const invitation = element("p", { class: "quiet" }, "Edit the rewrite. It is scored as you type.");
  fill(outcome, ...(rewritten ? verdict(preview) : [invitation]));
  const note = rewritten && element("p", { class: "quiet note" }, preview.note);
  fill(details, changes(preview), reasons(preview), profiles(preview, rewritten), note);
}

box.addEventListener("input", () => {
  document.body.classList.add("waiting");
  drawState();
  clearTimeout(pause);
  pause = setTimeout(() => post({ type: "draft", draft: draft() }), PAUSE_MS);
});

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Escape") post({ type: "leave" });
  else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) apply();
  else return;
  event.preventDefault();
  event.stopPropagation();
});

window.addEventListener("focus", () => {
  if (document.activeElement === document.body) box.focus();
});

window.addEventListener("message", ({ data: message }: MessageEvent<ToRewrite>) => {
  if (message.type === "open") {
    clearTimeout(pause);
    place.textContent = message.place;
    original.textContent = message.original;
    box.value = message.draft;
    box.focus();
    fill(originalScore);
    drawPreview(null, "Scoring…");
  } else if (message.type === "state") {
    ({ state, source } = message);
    drawState();
  } else if (message.draft.trim() === draft()) {
    drawPreview(message.preview, message.problem);
  }
});
post({ type: "ready" });
