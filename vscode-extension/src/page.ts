import * as vscode from "vscode";

/** Loads a webview. The page holds none of the writer's text, which arrives by message. */
export function loadPage(webview: vscode.Webview, extension: vscode.Uri, name: "rewrite" | "sentences"): void {
  const dist = vscode.Uri.joinPath(extension, "dist");
  const address = (suffix: string) => webview.asWebviewUri(vscode.Uri.joinPath(dist, name + suffix)).toString();
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Stumble</title>
<link rel="stylesheet" nonce="${nonce}" href="${address(".css")}">
</head>
<body><script nonce="${nonce}" src="${address(".js")}"></script></body>
</html>`;
}
