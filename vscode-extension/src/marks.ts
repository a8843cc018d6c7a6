/** Marks in the text: the guilty words of hard sentences and, on request, every word's surprisal. */

import * as vscode from "vscode";

import type { Analyses } from "./analyses";
import { toRange } from "./documents";

// Each shade, and the surprisal in bits at which it starts.
const SHADES = [
  { from: 0, colour: "stumble.surprisalLow" },
  { from: 7, colour: "stumble.surprisalMedium" },
  { from: 11, colour: "stumble.surprisalHigh" },
  { from: 15, colour: "stumble.surprisalHighest", outline: "1px dotted" },
];
// A book has too many words to shade at once, so only those near the screen are.
const MARGIN_LINES = 100;

export function markWords(analyses: Analyses): vscode.Disposable {
  const common = { borderRadius: "2px", rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed };
  const bold = vscode.window.createTextEditorDecorationType({ ...common, fontWeight: "bold" });
  const highlight = vscode.window.createTextEditorDecorationType({
    ...common,
    backgroundColor: new vscode.ThemeColor("stumble.guiltyBackground"),
    border: "1px solid",
    borderColor: new vscode.ThemeColor("stumble.guiltyBorder"),
  });
  const shades = SHADES.map(({ colour, outline }) =>
    vscode.window.createTextEditorDecorationType({
      ...common,
      backgroundColor: new vscode.ThemeColor(colour),
      outline,
    }),
  );

  function mark(editor: vscode.TextEditor): void {
    const analysis = analyses.of(editor.document);
    if (!analyses.shading) for (const shade of shades) editor.setDecorations(shade, []);
    // Until the new analysis comes, VS Code moves the old marks along with the text.
    if (analysis && analysis.version !== editor.document.version) return;
    const sentences = analysis?.sentences ?? [];
    const guilty = sentences.flatMap((sentence) => (sentence.hard ? sentence.guilty.map(toRange) : []));
    editor.setDecorations(bold, guilty);
    editor.setDecorations(highlight, analyses.shading ? [] : guilty);
    if (!analyses.shading) return;

    const words = sentences
      .filter(({ range }) =>
        editor.visibleRanges.some(
          ({ start, end }) =>
            range.end.line >= start.line - MARGIN_LINES && range.start.line <= end.line + MARGIN_LINES,
        ),
      )
      .flatMap((sentence) => sentence.words ?? []);
    shades.forEach((shade, step) => {
      const shaded = words
        .filter(({ surprisal }) => SHADES.findLastIndex(({ from }) => surprisal >= from) === step)
        .map(({ range, surprisal }) => ({
          range: toRange(range),
          hoverMessage: `Surprisal: ${surprisal.toFixed(1)} bits`,
        }));
      editor.setDecorations(shade, shaded);
    });
  }

  return vscode.Disposable.from(
    bold,
    highlight,
    ...shades,
    analyses.onDidChange(() => vscode.window.visibleTextEditors.forEach(mark)),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
      if (analyses.shading) mark(textEditor);
    }),
  );
}
