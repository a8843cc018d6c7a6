/** Which documents the server is shown. It decides which of them to check. */

import * as vscode from "vscode";

import type { Range } from "./protocol";

// A format that VS Code does not know, such as Typst with no extension for it, arrives as plaintext.
const PROSE = "asciidoc git-commit html latex markdown mdx plaintext quarto restructuredtext rmd tex typst";
const SOURCE_CODE = `c clojure cpp csharp css cuda-cpp dart elixir emacs-lisp erlang go haskell java javascript
  javascriptreact julia kotlin lua ocaml perl php powershell python r ruby rust scala scss shellscript sql swift
  toml typescript typescriptreact yaml zig`;

function selector(languages: string) {
  const schemes = ["file", "untitled", "vscode-notebook-cell"];
  return languages.split(/\s+/).flatMap((language) => schemes.map((scheme) => ({ language, scheme })));
}

export const SELECTOR = selector(`${PROSE} ${SOURCE_CODE}`);

/** Source code alone starts no server, unless the user or the project has asked for Stumble. */
export async function needsServer(document: vscode.TextDocument): Promise<boolean> {
  if (vscode.languages.match(selector(PROSE), document)) return true;
  if (!vscode.languages.match(SELECTOR, document)) return false;
  if (vscode.workspace.getConfiguration("stumble", document).get("sourceCode")) return true;
  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  if (!folder) return false;
  const read = (name: string) =>
    vscode.workspace.fs.readFile(vscode.Uri.joinPath(folder.uri, name)).then(
      (bytes) => Buffer.from(bytes),
      () => undefined,
    );
  return Boolean((await read("stumble.toml")) ?? (await read("pyproject.toml"))?.includes("tool.stumble"));
}

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function nameOf(document: vscode.TextDocument): string {
  return document.uri.path.replace(/.*\//, "");
}

/** Shows a document in the column where it already is, so that it never covers the panel. */
export function reveal(document: vscode.TextDocument, options: vscode.TextDocumentShowOptions = {}) {
  const visible = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
  const viewColumn = visible?.viewColumn ?? options.viewColumn;
  return vscode.window.showTextDocument(document, { ...options, viewColumn });
}
