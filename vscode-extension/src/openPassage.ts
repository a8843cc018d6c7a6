/** The passage that the rewrite panel is working on, and its place in a document that may change. */

import * as vscode from "vscode";

import { reveal, toRange } from "./documents";
import type { PassageState } from "./messages";
import type { Passage } from "./protocol";
import { follow, type Stretch } from "./stretch";

export class OpenPassage {
  readonly original: string;
  draft: string;
  private stretch: Stretch;
  private readonly opened: string;
  // Undo and redo move between these texts, and the writer has seen each of them in the panel.
  private readonly applied = new Set<string>();

  constructor(
    readonly document: vscode.TextDocument,
    passage: Passage,
    readonly column: vscode.ViewColumn | undefined,
  ) {
    const range = toRange(passage.range);
    this.stretch = { start: document.offsetAt(range.start), end: document.offsetAt(range.end) };
    this.original = withPlainLineEnds(passage.originalSource);
    this.opened = this.draft = withPlainLineEnds(passage.source);
  }

  get range(): vscode.Range {
    return new vscode.Range(this.document.positionAt(this.stretch.start), this.document.positionAt(this.stretch.end));
  }

  get source(): string {
    return withPlainLineEnds(this.document.getText(this.range));
  }

  get state(): PassageState {
    if (this.document.isClosed) return "stale";
    if (this.source === this.opened) return "current";
    return this.applied.has(this.source) ? "applied" : "stale";
  }

  get hasUnappliedDraft(): boolean {
    return this.draft !== this.opened && !this.applied.has(this.draft);
  }

  follow(event: vscode.TextDocumentChangeEvent): void {
    this.stretch = follow(this.stretch, event.contentChanges);
  }

  /** One edit, and so one undo step. False if the text has moved on or cannot be edited. */
  async apply(): Promise<boolean> {
    if (this.document.isClosed) return false;
    const editor = await reveal(this.document, { viewColumn: this.column });
    if (this.state === "stale") return false;
    const { draft, range } = this;
    const { start } = this.stretch;
    // VS Code itself refuses the edit if the document changes while it is on its way.
    if (!(await editor.edit((edit) => edit.replace(range, draft)))) return false;
    const written = this.document.eol === vscode.EndOfLine.CRLF ? draft.replaceAll("\n", "\r\n") : draft;
    this.stretch = { start, end: start + written.length };
    this.applied.add(draft);
    editor.selection = new vscode.Selection(range.start, range.start);
    editor.revealRange(this.range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    return true;
  }
}

/** A text box turns every line end into a line feed. VS Code turns them back when we edit. */
function withPlainLineEnds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}
