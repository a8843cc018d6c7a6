import assert from "node:assert/strict";
import { test } from "node:test";

import { follow } from "../../src/stretch";

const TEXT = "One. Two words. Three.";

/** What "Two words." has become after edits, each given as its offset, length and new text. */
function after(...edits: [number, number, string][]): string {
  const changes = edits.map(([rangeOffset, rangeLength, text]) => ({ rangeOffset, rangeLength, text }));
  const { start, end } = follow({ start: 5, end: 15 }, changes);
  return edits
    .toSorted((a, b) => b[0] - a[0])
    .reduce((text, [at, length, typed]) => text.slice(0, at) + typed + text.slice(at + length), TEXT)
    .slice(start, end);
}

test("edits elsewhere leave the passage as it was", () => {
  assert.equal(after([0, 0, "😀 Zero.\r\n"]), "Two words.");
  assert.equal(after([0, 5, ""]), "Two words.");
  assert.equal(after([15, 7, ""]), "Two words.");
  assert.equal(after([0, 3, "First"], [16, 5, "3"]), "Two words.");
});

test("a new sentence against either end stays outside", () => {
  assert.equal(after([5, 0, "New. "]), "Two words.");
  assert.equal(after([15, 0, " New."]), "Two words.");
});

test("letters typed against either end change the passage", () => {
  assert.equal(after([5, 0, "Twenty-"]), "Twenty-Two words.");
  assert.equal(after([15, 0, ".."]), "Two words...");
});

test("edits inside or across an end change the passage", () => {
  assert.equal(after([9, 5, "cats"]), "Two cats.");
  assert.equal(after([3, 5, ""]), " words.");
  assert.equal(after([5, 10, ""]), "");
  assert.equal(after([0, 22, "Other."]), "Other.");
});
