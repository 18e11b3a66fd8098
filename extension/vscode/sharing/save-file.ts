import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { folderNameFor } from "../../bundler/templates";
import { checkNotSource } from "../../node/check-not-source";
import { writeWhole } from "../../node/write-whole";
import { REPLAY_EXTENSION } from "../../protocol/replay-header";
import { plainText, showError } from "../plain-text";
import { localFolders } from "../trust";

/** The first of each is suggested. */
const EXTENSIONS = {
  screenshot: ["png"],
  GIF: ["gif"],
  replay: [REPLAY_EXTENSION],
  page: ["html", "zip"],
  zip: ["zip"],
};

interface SaveRequest {
  /** What is saved, as in "Saving the GIF". */
  noun: keyof typeof EXTENSIONS;
  /** The game's, from which the file's name is suggested. */
  title: string;
  /** Where to save, if the user has said so already. */
  target?: vscode.Uri;
  /** What the open games are built from. Neither these nor the files of the workspace's other games may be written over. */
  gameFiles: string[];
  /** Shows the file. By default it opens as a click on it would. */
  open?(uri: vscode.Uri): unknown;
  make(
    signal: AbortSignal,
    onProgress: (share: number) => void,
    uri: vscode.Uri,
  ): Promise<Uint8Array | string>;
}

/**
 * Asks where, makes the content with progress and a way to cancel, and only then writes the file.
 * Resolves with the file, unless the user has cancelled.
 */
export async function saveFile(request: SaveRequest): Promise<vscode.Uri | undefined> {
  const { noun, gameFiles, make, open = openBeside } = request;
  const uri = request.target ?? (await askWhere(request));
  if (!uri) return undefined;
  const around = { distFolder: __dirname, gameFiles, workspace: localFolders() };
  if (uri.scheme === "file") await checkNotSource(uri.fsPath, around);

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
      const onProgress = (share: number): void => {
        const increment = Math.floor(100 * share) - reported;
        if (increment > 0) progress.report({ increment });
        reported += increment;
      };
      const content = await make(canceller.signal, onProgress, uri);
      canceller.signal.throwIfAborted();
      if (uri.scheme !== "file") return vscode.workspace.fs.writeFile(uri, Buffer.from(content));
      // The dialog offers to create a folder, but leaves that to its caller.
      await mkdir(dirname(uri.fsPath), { recursive: true });
      await writeWhole(uri.fsPath, content);
    });
  } catch (error) {
    if (canceller.signal.aborted) return undefined;
    throw error;
  }
  vscode.window
    .showInformationMessage(plainText(`Saved ${basename(uri.path)}.`), "Open")
    .then((choice) => choice && open(uri))
    .then(undefined, showError);
  return uri;
}

function askWhere({ noun, title }: SaveRequest): Thenable<vscode.Uri | undefined> {
  const extensions = EXTENSIONS[noun];
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
  const name = `${folderNameFor(title).slice(0, 60) || "game"}.${extensions[0]}`;
  return vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(folder, name),
    filters: { [noun]: extensions },
  });
}

function openBeside(uri: vscode.Uri): unknown {
  return vscode.commands.executeCommand("vscode.open", uri, vscode.ViewColumn.Beside);
}
