/** The rewrite panel's side of the conversation. webview/rewrite.ts draws it. */

import * as vscode from "vscode";

import { nameOf, reveal } from "./documents";
import type { FromRewrite, ToRewrite } from "./messages";
import { messageOf, notify } from "./notify";
import { OpenPassage } from "./openPassage";
import { loadPage } from "./page";
import type { Position } from "./protocol";
import type { Server } from "./server/server";

export class RewritePanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private passage?: OpenPassage;
  private scoring = false;
  // By original, so that closing the panel or opening another sentence loses no work.
  private readonly drafts = new Map<string, string>();
  private readonly listeners: vscode.Disposable[];

  constructor(
    private readonly extension: vscode.Uri,
    private readonly server: Server,
  ) {
    this.listeners = [
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.document !== this.passage?.document) return;
        this.passage.follow(event);
        this.sendState();
      }),
      vscode.workspace.onDidCloseTextDocument(() => this.sendState()),
      server.onDidAnalyse(({ uri }) => {
        if (uri === this.passage?.document.uri.toString()) void this.score();
      }),
    ];
  }

  /** Opens the passage at a position, or else at the cursor. */
  async open(uri?: string, position?: Position): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    // The editor's context menu passes a Uri and no position.
    if (uri && position) await this.load(await vscode.workspace.openTextDocument(vscode.Uri.parse(uri)), position);
    else if (editor) await this.load(editor.document, editor.selection.start);
    else this.panel?.reveal();
  }

  dispose(): void {
    this.panel?.dispose();
    for (const listener of this.listeners) listener.dispose();
  }

  private async load(document: vscode.TextDocument, { line, character }: Position, draft?: string): Promise<void> {
    const place = { uri: document.uri.toString(), position: { line, character } };
    let found;
    try {
      found = await this.server.request("stumble/passage", place);
    } catch (error) {
      return void notify("error", messageOf(error));
    }
    if (!found) return void notify("info", "Stumble finds no sentence here. Put the cursor in one, then try again.");
    if (found.version !== document.version) return void notify("info", "The text has just changed. Try again.");

    this.putAside();
    const column = vscode.window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
    this.passage = new OpenPassage(document, found, column);
    this.passage.draft = draft ?? this.drafts.get(draftKey(this.passage)) ?? this.passage.draft;
    if (this.panel) {
      this.panel.reveal();
      this.sendPassage();
    } else {
      this.createPanel();
    }
  }

  private putAside(): void {
    const passage = this.passage;
    if (passage?.hasUnappliedDraft) this.drafts.set(draftKey(passage), passage.draft);
    else if (passage) this.drafts.delete(draftKey(passage));
    this.passage = undefined;
  }

  private createPanel(): void {
    // Keeping the page keeps the text box's own undo history.
    const options = { retainContextWhenHidden: true };
    this.panel = vscode.window.createWebviewPanel("stumble.rewrite", "Rewrite", vscode.ViewColumn.Beside, options);
    this.panel.iconPath = vscode.Uri.joinPath(this.extension, "media/icon.png");
    this.panel.webview.onDidReceiveMessage((message: FromRewrite) => this.receive(message));
    this.panel.onDidDispose(() => {
      this.panel = undefined;
      this.putAside();
    });
    loadPage(this.panel.webview, this.extension, "rewrite");
  }

  private async receive(message: FromRewrite): Promise<void> {
    const passage = this.passage;
    if (!passage) return;
    switch (message.type) {
      case "ready": {
        this.sendPassage();
        return;
      }
      case "draft":
        passage.draft = message.draft;
        return this.score();
      case "apply":
        passage.draft = message.draft;
        if (!(await passage.apply())) {
          void notify("error", "Stumble did not apply the rewrite: the text has changed or is read-only.");
        }
        {
          this.sendState();
          return;
        }
      case "reload": {
        const editor = await reveal(passage.document, { viewColumn: passage.column });
        const draft = passage.hasUnappliedDraft ? passage.draft : undefined;
        return this.load(editor.document, passage.range.start, draft);
      }
      case "leave":
        await reveal(passage.document, { viewColumn: passage.column });
    }
  }

  private sendPassage(): void {
    if (!this.passage) return;
    const { document, range, original, draft } = this.passage;
    this.post({ type: "open", place: `${nameOf(document)}, line ${range.start.line + 1}`, original, draft });
    this.sendState();
    void this.score();
  }

  private sendState(): void {
    if (this.passage) this.post({ type: "state", state: this.passage.state, source: this.passage.source });
  }

  /** One request at a time. When it returns, only the latest draft is worth scoring. */
  private async score(): Promise<void> {
    const passage = this.passage;
    if (!passage || this.scoring) return;
    this.scoring = true;
    const { document, original, draft, range } = passage;
    const plain = ({ line, character }: Position) => ({ line, character });
    const where = { uri: document.uri.toString(), range: { start: plain(range.start), end: plain(range.end) } };
    const result = await this.server.request("stumble/preview", { ...where, original, rewrite: draft }).then(
      (preview) => ({ preview }),
      (error: unknown) => ({ preview: null, problem: messageOf(error) }),
    );
    this.scoring = false;
    if (passage === this.passage && draft === passage.draft) this.post({ type: "preview", draft, ...result });
    else await this.score();
  }

  private post(message: ToRewrite): void {
    void this.panel?.webview.postMessage(message);
  }
}

function draftKey(passage: OpenPassage): string {
  return `${passage.document.uri.toString()} ${passage.original}`;
}
