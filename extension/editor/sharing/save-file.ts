import { homedir } from "node:os";
import { basename } from "node:path";
import * as vscode from "vscode";
import { folderNameFor } from "../../bundler/templates";
import { writeWhole } from "../../runner/write-whole";
import { plainText } from "../plain-text";

interface SaveRequest {
  /** What is saved, as in "Saving the GIF". */
  noun: string;
  /** The game's, from which the file's name is suggested. */
  title: string;
  extension: string;
  make(signal: AbortSignal, onProgress: (share: number) => void): Promise<Uint8Array | string>;
}

/** Asks where, makes the content with progress and a way to cancel, and only then writes the file. */
export async function saveFile({ noun, title, extension, make }: SaveRequest): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
  const uri = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(
      folder,
      `${folderNameFor(title).slice(0, 60) || "game"}.${extension}`,
    ),
    filters: { [noun]: [extension] },
  });
  if (!uri) return;

  const canceller = new AbortController();
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: `Saving the ${noun}`,
    cancellable: true,
  };
  try {
    await vscode.window.withProgress(options, async (progress, token) => {
      token.onCancellationRequested(() => canceller.abort());
      let reported = 0;
      const content = await make(canceller.signal, (share) => {
        const increment = Math.floor(100 * share) - reported;
        if (increment > 0) progress.report({ increment });
        reported += increment;
      });
      canceller.signal.throwIfAborted();
      if (uri.scheme === "file") await writeWhole(uri.fsPath, content);
      else await vscode.workspace.fs.writeFile(uri, Buffer.from(content));
    });
  } catch (error) {
    if (canceller.signal.aborted) return;
    throw error;
  }
  void vscode.window.showInformationMessage(plainText(`Saved ${basename(uri.path)}.`));
}
