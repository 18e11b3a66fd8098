import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

/** Loads the presenter into a webview. `restore` comes back after a window reload. */
export function loadPage(webview: vscode.Webview, extension: vscode.Uri, restore: unknown): void {
  const folder = vscode.Uri.joinPath(extension, "dist", "webview");
  const address = (name: string): vscode.Uri =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name));
  const nonce = randomBytes(16).toString("base64");
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="${address("presenter.css")}">
  </head>
  <body data-restore="${encodeURIComponent(JSON.stringify(restore))}">
    <script nonce="${nonce}" src="${address("panel.js")}"></script>
  </body>
</html>`;
}
