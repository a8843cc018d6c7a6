/** The side view: the document's sentences, hardest first. webview/sentences.ts draws it. */

import * as vscode from "vscode";

import type { Analyses, Analysis } from "./analyses";
import { nameOf, reveal, toRange } from "./documents";
import type { FromSentences, ToSentences } from "./messages";
import { loadPage } from "./page";
import type { Server } from "./server/server";
import { NOTICES } from "./status";

export class SentencesView implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  private shown?: Analysis;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly server: Server,
    private readonly analyses: Analyses,
  ) {}

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    const listeners = vscode.Disposable.from(
      view.webview.onDidReceiveMessage((message: FromSentences) => this.receive(message)),
      this.analyses.onDidChange(() => this.draw()),
      vscode.window.onDidChangeTextEditorSelection(() => this.followCursor()),
    );
    view.onDidDispose(() => void listeners.dispose());
    loadPage(view.webview, this.extension, "sentences");
  }

  private async receive(message: FromSentences): Promise<void> {
    if (message.type === "ready") {
      this.shown = undefined;
      this.draw();
    } else if (message.type === "act") {
      const notice = NOTICES[this.server.state];
      if (notice) await vscode.commands.executeCommand(notice.command);
    } else {
      const document = this.analyses.editor?.document;
      const sentence = this.shown?.sentences[message.index];
      if (!document || !sentence) return;
      const range = toRange(sentence.range);
      // A cursor, not a selection: one stray key must not replace the sentence.
      const selection = new vscode.Range(range.start, range.start);
      const editor = await reveal(document, { selection, preserveFocus: message.type === "reveal" && !message.focus });
      editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
      if (message.type === "rewrite") await vscode.commands.executeCommand("stumble.rewrite");
    }
  }

  private draw(): void {
    const document = this.analyses.editor?.document;
    const analysis = this.analyses.of(document);
    if (!document || !analysis) {
      const waiting = document ? "Stumble has not checked this file." : "Open a document to see its hardest sentences.";
      const notice = NOTICES[this.server.state];
      this.post({ type: "notice", text: notice?.text ?? waiting, action: notice?.action });
    } else if (analysis !== this.shown) {
      const { uri, audience, threshold } = analysis;
      const rows = analysis.sentences.map(({ text, score, level, hard, headline, range }) => {
        return { text, score, level, hard, headline, line: range.start.line + 1 };
      });
      this.post({ type: "sentences", uri, name: nameOf(document), audience, threshold, rows });
    }
    this.shown = analysis;
    this.followCursor();
  }

  private followCursor(): void {
    const cursor = this.analyses.editor?.selection.active;
    if (!cursor || !this.shown || !this.view?.visible) return;
    const index = this.shown.sentences.findLastIndex(({ range }) => toRange(range).contains(cursor));
    this.post({ type: "cursor", index });
  }

  private post(message: ToSentences): void {
    // A hidden view is rebuilt when it comes back, and says "ready" again.
    if (this.view?.visible) void this.view.webview.postMessage(message);
  }
}
