import { basename } from "node:path";
import * as vscode from "vscode";
import { capture } from "../../node/sharing/capture";
import { exportPage, NOT_ONLINE, pageFile } from "../../node/sharing/export-page";
import { recordReplay } from "../../node/sharing/replays";
import { pickGame } from "../commands/pick-game";
import { offerId } from "../game-ids";
import { GamePanel } from "../game-panel";
import type { Panels } from "../panels";
import { plainText, showError } from "../plain-text";
import { isOn } from "../settings";
import { saveFile } from "./save-file";

// Each command takes what it saves before it asks where, since the game may play on meanwhile.

const NOTHING_SHOWN = "The game has not shown a picture yet.";

export async function saveScreenshot(panels: Panels): Promise<void> {
  const game = panels.requireCurrent();
  const { title } = game.panel;
  const still = await game.still();
  if (!still) throw new Error(NOTHING_SHOWN);
  const make = (signal: AbortSignal): Promise<Uint8Array> =>
    capture(panels.services.distFolder, { still }, signal);
  await saveFile({ noun: "screenshot", title, gameFiles: panels.files, make });
}

export async function saveGif(panels: Panels): Promise<void> {
  const game = panels.requireCurrent();
  const clip = await game.clip();
  if (clip.stills.length === 0) throw new Error(NOTHING_SHOWN);
  await saveFile({
    noun: "GIF",
    title: game.panel.title,
    gameFiles: panels.files,
    make: (signal, onProgress) => capture(panels.services.distFolder, { clip }, signal, onProgress),
  });
}

export async function saveReplay(panels: Panels): Promise<void> {
  const game = panels.requireCurrent();
  if (!(game instanceof GamePanel))
    throw new Error("Only the host of a match can save a replay of it.");
  await saveReplayOf(game, panels.files);
}

export async function saveReplayOf(
  game: GamePanel,
  gameFiles: string[] = game.files,
): Promise<void> {
  const make = await recordReplay(__dirname, game.supervisor, game.plan.source);
  await saveFile({ noun: "replay", title: game.panel.title, gameFiles, make });
}

/** VS Code shows only three toasts within 800 ms, and an export may have shown three already. */
const TOAST_GAP_MS = 1000;

/** VS Code cuts a toast that has no button to one line, which would hide the line to add. */
async function remindOfOnline(): Promise<void> {
  if (await vscode.window.showWarningMessage(NOT_ONLINE, "Show Me How"))
    await vscode.commands.executeCommand("framepull.openManual", "online.md");
}

/** Exports the game that was active last, or asks for one. The page has the unsaved edits that a running game shows. */
export async function exportGame(panels: Panels, noun: "page" | "zip"): Promise<void> {
  const { distFolder, drafts } = panels.services;
  const { current } = panels;
  const game =
    current instanceof GamePanel
      ? {
          get source() {
            return current.plan.source;
          },
          title: current.panel.title,
        }
      : await pickGame(distFolder, "Pick a game to export");
  if (!game) return;
  const exportTo = async (target?: vscode.Uri): Promise<vscode.Uri | undefined> => {
    const { source, title } = game;
    const { html, files, isSoloOnly } = await exportPage(
      distFolder,
      source,
      isOn("export.rewind"),
      drafts,
    );
    const page = await saveFile({
      noun,
      title,
      target,
      gameFiles: [...files, ...panels.files],
      make: async (_signal, _onProgress, uri) => pageFile(uri.path, html),
      open: (uri) => showPage(basename(uri.path), html),
    });
    if (page && isSoloOnly && !target)
      setTimeout(() => void remindOfOnline().catch(showError), TOAST_GAP_MS);
    if (page) {
      offerSave(files, panels)
        .then((isSaved) => (isSaved ? exportTo(page) : undefined))
        .catch(showError);
    }
    return page;
  };
  const page = await exportTo();
  // The command is done, whether or not the offer is ever answered.
  if (page && "entry" in game.source) {
    offerId(() => (game.source as { entry: string }).entry)
      .then((isAdded) => (isAdded ? exportTo(page) : undefined))
      .catch(showError);
  }
}

/** A game is built from saved code. Offers to save what it would lack, and resolves with whether it has done so. */
async function offerSave(gameFiles: string[], { services }: Panels): Promise<boolean> {
  const unsaved = services.numbers.withUnsavedCode(gameFiles);
  if (unsaved.length === 0) return false;
  const names = unsaved.map(({ fileName }) => basename(fileName)).join(", ");
  const warning = plainText(`The export lacks the unsaved changes in ${names}.`);
  if (!(await vscode.window.showWarningMessage(warning, "Save and Export Again"))) return false;
  await Promise.all(unsaved.map((document) => document.isClosed || document.save()));
  return true;
}

/** The page plays in a tab, since the user's browser cannot reach a file in a remote window. */
function showPage(name: string, html: string): void {
  const options = { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true };
  const tab = vscode.window.createWebviewPanel(
    "framepull.page",
    name,
    vscode.ViewColumn.Active,
    options,
  );
  tab.webview.html = html;
}
