import * as vscode from "vscode";
import type { EditorKind } from "../../editing/contents";
import type { FromEditor, ToEditor } from "../../editing/messages";
import { inlinePage } from "../../node/inline-page";
import { showError } from "../plain-text";
import type { SharedContent } from "./shared-content";

/** A page that is made anew takes over a second to load, and forgets its tool and its zoom. */
export const WEBVIEW_OPTIONS = { retainContextWhenHidden: true };

/** Where the workspace's state keeps what an editor remembers about a file. */
export const preferencesKey = (uri: vscode.Uri): string => `editor ${uri.toString()}`;

/** Loads an editor's page into a tab. `onMessage` gets what it says, and its errors are shown. */
export async function showEditor(
  context: vscode.ExtensionContext,
  { kind, uri, shared }: { kind: EditorKind; uri: vscode.Uri; shared: SharedContent },
  panel: vscode.WebviewPanel,
  onMessage: (message: FromEditor) => unknown,
): Promise<void> {
  const { webview } = panel;
  const post = (message: ToEditor): void => void webview.postMessage(message);
  const key = preferencesKey(uri);
  const receive = async (message: FromEditor): Promise<void> => {
    if (message.type === "ready")
      post({ type: "preferences", preferences: context.workspaceState.get(key, {}) });
    if (message.type === "preferences")
      await context.workspaceState.update(key, message.preferences);
    if (message.type === "action" && message.action === "undo" && panel.active)
      await vscode.commands.executeCommand("undo");
    await onMessage(message);
  };
  webview.onDidReceiveMessage((message) => receive(message).catch(showError));
  panel.onDidChangeViewState(() => panel.visible || post({ type: "hidden" }));
  shared.attach(panel);
  webview.options = { enableScripts: true, localResourceRoots: [] };
  webview.html = await inlinePage(context.asAbsolutePath("dist"), {
    script: `${kind}-editor.js`,
    styles: "editors.css",
  });
}
