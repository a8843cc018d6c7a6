/** The side view: a chart of the document, then its sentences, hardest first. */

import type { FromSentences, Row, ToSentences } from "../src/messages";
import { badge, button, element, fill } from "./dom";
import { harderFirst, type Overview, overview } from "./overview";

const PAGE = 100;

const host = acquireVsCodeApi();
const post = (message: FromSentences) => host.postMessage(message);

let uri = "";
let ranked: (Row & { index: number })[] = [];
let limit = PAGE;
// The place in the list that the keys act on.
let active = 0;
let drawn: Overview | undefined;

const header = element("header");
// The list keeps the focus while its items are redrawn.
const list = element("ul", { role: "listbox", tabindex: "0", "aria-label": "Sentences, hardest first" });
const more = button("Show More", () => {
  limit += PAGE;
  drawList();
});
document.body.append(header, list, more);

function drawList(): void {
  const items = ranked.slice(0, limit).map((row, rank) => {
    const item = element(
      "li",
      { id: `rank-${rank}`, role: "option", title: row.text },
      element("div", { class: "facts" }, badge(row), element("span", { class: "quiet" }, `line ${row.line}`)),
      element("div", { class: "sentence" }, row.text),
      row.hard && element("div", { class: "quiet" }, row.headline),
    );
    item.addEventListener("click", () => post({ type: "reveal", index: row.index, focus: true }));
    item.addEventListener("dblclick", () => post({ type: "rewrite", index: row.index }));
    return item;
  });
  fill(list, ...items);
  list.hidden = items.length === 0;
  more.hidden = ranked.length <= limit;
  active = Math.max(Math.min(active, items.length - 1), 0);
}

function select(rank: number): void {
  list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  list.removeAttribute("aria-activedescendant");
  const item = list.children[rank];
  if (!item) return;
  active = rank;
  item.setAttribute("aria-selected", "true");
  list.setAttribute("aria-activedescendant", item.id);
}

list.addEventListener("focus", () => select(active));

list.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const last = list.children.length - 1;
  const moves: Record<string, number> = {
    ArrowDown: active + 1,
    ArrowUp: active - 1,
    Home: 0,
    End: last,
    Enter: active,
  };
  const rank = Math.max(Math.min(moves[event.key] ?? NaN, last), 0);
  const row = ranked[rank];
  if (!row) return;
  event.preventDefault();
  select(rank);
  list.children[rank]?.scrollIntoView({ block: "nearest" });
  if (event.key === "Enter" && event.shiftKey) post({ type: "rewrite", index: row.index });
  else post({ type: "reveal", index: row.index, focus: event.key === "Enter" });
});

window.addEventListener("focus", () => {
  if (document.activeElement === document.body) list.focus({ preventScroll: true });
});

window.addEventListener("message", ({ data: message }: MessageEvent<ToSentences>) => {
  if (message.type === "cursor") {
    drawn?.point(message.index);
    select(ranked.findIndex((row) => row.index === message.index));
    return;
  }
  if (message.type === "notice") {
    ranked = [];
    const action = message.action && button(message.action, () => post({ type: "act" }), "primary");
    fill(header, element("p", {}, message.text), action);
  } else {
    const { rows, name, audience, threshold } = message;
    if (message.uri !== uri) [uri, limit, active] = [message.uri, PAGE, 0];
    ranked = rows.map((row, index) => ({ ...row, index })).sort(harderFirst);
    drawn = overview(rows, threshold, (index) => post({ type: "reveal", index, focus: true }));
    const hard = rows.filter((row) => row.hard).length;
    const count = `${hard} hard of ${rows.length} sentence${rows.length === 1 ? "" : "s"}`;
    fill(
      header,
      element("p", {}, element("strong", {}, rows.length ? count : "No sentences to score")),
      element("p", { class: "quiet" }, `${name} · ${audience}`),
      rows.length > 0 && drawn.chart,
    );
  }
  drawList();
});
post({ type: "ready" });
