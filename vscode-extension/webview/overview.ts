/** The small chart of difficulty along the document. */

import type { Row } from "../src/messages";
import { bar, element } from "./dom";

const MOST_COLUMNS = 80;

export interface Overview {
  chart: HTMLElement;
  /** Marks the column that holds a sentence. */
  point: (index: number) => void;
}

export function overview(rows: Row[], threshold: number, jump: (index: number) => void): Overview {
  // In a long document a column stands for several sentences, and shows the hardest of them.
  const perColumn = Math.ceil(rows.length / MOST_COLUMNS);
  const top = rows.reduce((highest, row) => Math.max(highest, row.score), threshold + 0.5);
  const columns: HTMLElement[] = [];
  for (let first = 0; first < rows.length; first += perColumn) {
    const group = rows.slice(first, first + perColumn);
    const row = group.reduce((a, b) => (harderFirst(b, a) < 0 ? b : a));
    const title = `Line ${row.line}: ${row.score.toFixed(1)}${row.hard ? ", hard" : ""}`;
    const column = element("span", { class: "column", title }, bar(row.hard ? "hard" : "", row.score / top));
    column.addEventListener("click", () => jump(first + group.indexOf(row)));
    columns.push(column);
  }
  const label = "Difficulty from the start of the document to its end. The list below has the same scores.";
  const plot = element(
    "div",
    { class: "plot", role: "img", "aria-label": label },
    ...columns,
    bar("limit", threshold / top),
  );
  const axis = ["start", `╌ limit ${threshold.toFixed(1)}`, "end"].map((text) => element("span", {}, text));
  return {
    chart: element("div", {}, plot, element("div", { class: "axis quiet", "aria-hidden": "true" }, ...axis)),
    point: (index) =>
      columns.forEach((column, at) => column.classList.toggle("here", at === Math.floor(index / perColumn))),
  };
}

/** A sentence can be hard for its structure alone, with a score below that of an easy one. */
export function harderFirst(a: Row, b: Row): number {
  return Number(b.hard) - Number(a.hard) || b.score - a.score;
}
