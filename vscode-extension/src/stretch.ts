/** Follows a stretch of text through edits, so that typing elsewhere does not lose it. */

export interface Stretch {
  start: number;
  end: number;
}

export interface Edit {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

/** The edits' offsets all refer to the text before any of them, as in one change event. */
export function follow(stretch: Stretch, edits: readonly Edit[]): Stretch {
  let { start, end } = stretch;
  for (const { rangeOffset: from, rangeLength, text } of edits.toSorted((a, b) => b.rangeOffset - a.rangeOffset)) {
    const to = from + rangeLength;
    const growth = text.length - rangeLength;
    // A word typed against either end joins the sentence. White space keeps it apart.
    const before = to < start || (to === start && (rangeLength > 0 || /\s$/.test(text)));
    const after = from > end || (from === end && (rangeLength > 0 || /^\s/.test(text)));
    if (before) {
      start += growth;
      end += growth;
    } else if (!after) {
      start = Math.min(start, from);
      end = Math.max(end, to) + growth;
    }
  }
  return { start, end };
}
