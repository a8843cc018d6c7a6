/** Draws a comparison: the verdict, what changed, and each word's surprisal and depth. */

import type { Detail, Preview, Word } from "../src/protocol";
import { badge, bar, type Child, element } from "./dom";

const VERDICTS = { easier: "✓ Easier", same: "= About the same", harder: "✕ Harder" };
const SMALLEST_CHANGE = 0.05;
const MOST_CHANGES = 6;
// Both sides share these scales, so that their bars can be compared by eye.
const FULL_SURPRISAL = 22;
const FULL_DEPTH = 5;
const MOST_WORDS = 400;

/** A passage is as hard as its hardest sentence. */
export function hardest(sentences: Detail[]): Detail {
  return sentences.reduce((a, b) => (b.score > a.score ? b : a));
}

export function verdict(preview: Preview): Child[] {
  const [before, after] = [hardest(preview.original), hardest(preview.rewrite)];
  return [
    element(
      "p",
      { class: `verdict ${preview.verdict}` },
      element("strong", {}, VERDICTS[preview.verdict]),
      element("span", { class: "scores" }, ` ${before.score.toFixed(1)} → ${after.score.toFixed(1)} `),
      after.hard && element("span", { class: "quiet" }, before.hard ? "Still hard to read" : "Now hard to read"),
    ),
    ...preview.cautions.map(({ message }) =>
      element("p", { class: "caution" }, element("strong", {}, "Caution: "), message),
    ),
  ];
}

export function changes(preview: Preview): Child {
  const shown = preview.changes.filter(({ delta }) => Math.abs(delta) >= SMALLEST_CHANGE).slice(0, MOST_CHANGES);
  const full = Math.max(0.5, ...shown.map(({ delta }) => Math.abs(delta)));
  const rows = shown.map(({ title, delta }) =>
    element(
      "li",
      {},
      element("span", {}, title),
      element("span", { class: "left" }, delta < 0 && bar("easier", -delta / full)),
      element("span", { class: "right" }, delta > 0 && bar("harder", delta / full)),
      element("span", { class: "number" }, `${delta < 0 ? "−" : "+"}${Math.abs(delta).toFixed(1)}`),
    ),
  );
  const axis = element(
    "li",
    { class: "quiet axis", "aria-hidden": "true" },
    element("span"),
    element("span", { class: "left" }, "← easier"),
    element("span", { class: "right" }, "harder →"),
  );
  const list = element("ul", { class: "changes" }, ...rows, axis);
  return rows.length > 0 && element("section", {}, element("h2", {}, "What changed"), list);
}

/** Advice for the draft as it stands. */
export function reasons(preview: Preview): Child {
  const { hard, mainReasons } = hardest(preview.rewrite);
  const items = mainReasons.map(({ title, message }) =>
    element("li", {}, element("strong", {}, `${title}: `), message),
  );
  const list = element("ul", { class: "reasons" }, ...items);
  return hard && items.length > 0 && element("section", {}, element("h2", {}, "What makes it hard"), list);
}

export function profiles(preview: Preview, rewritten: boolean): Child {
  const key = (kind: string, text: string) => element("span", {}, bar(kind, 1), text);
  return element(
    "section",
    {},
    element("h2", {}, "Word by word"),
    element(
      "p",
      { class: "key quiet" },
      key("surprisal", "Above: surprisal, or how unexpected a word is"),
      key("depth", "Below: depth, or how many phrases are open"),
    ),
    element(
      "div",
      { class: rewritten ? "sides" : "" },
      profile("Original", preview.original),
      rewritten && profile("Rewrite", preview.rewrite),
    ),
  );
}

function profile(label: string, sentences: Detail[]): HTMLElement {
  const drawn = [];
  let room = MOST_WORDS;
  for (const sentence of sentences) {
    if (room <= 0) break;
    const words = sentence.profile.slice(0, room).map(word);
    const score = sentences.length > 1 && element("li", { class: "sentence-score" }, badge(sentence));
    const line = element("ol", { class: "words" }, ...words, score);
    const deepest = sentence.profile.reduce((most, { depth }) => Math.max(most, depth), 0);
    line.style.setProperty("--deepest", String(Math.min(deepest / FULL_DEPTH, 1)));
    drawn.push(line);
    room -= words.length;
  }
  const left = sentences.reduce((sum, sentence) => sum + sentence.profile.length, 0) - MOST_WORDS;
  const rest = left > 0 && element("p", { class: "quiet" }, `and ${left} more words`);
  return element("figure", {}, element("figcaption", { class: "quiet" }, label), ...drawn, rest);
}

function word({ text, surprisal, depth }: Word): HTMLElement {
  // U+FFFC stands for code, maths or an address, which cost the reader one noun.
  const shown = text.replaceAll("\ufffc", "‹code›");
  const values = `${shown}: surprisal ${surprisal.toFixed(1)} bits, depth ${depth}`;
  return element(
    "li",
    { title: values, "aria-label": values },
    bar("surprisal", surprisal / FULL_SURPRISAL),
    element("span", { class: "word" }, shown),
    bar("depth", depth / FULL_DEPTH),
  );
}
