import { buildApart } from "../../bundler/live-build";
import type { Bundle } from "../../protocol/game-messages";
import { readBuiltInGame, type GameSource } from "../../runner/game-source";
import { capture } from "../../runner/sharing/capture";
import { exportHtml } from "../../runner/sharing/export-html";
import { REPLAY_EXTENSION } from "../../runner/sharing/replay-file";
import { recordReplay } from "../../runner/sharing/replays";
import { formatFault } from "../../runner/source-places";
import { pickGame } from "../commands/pick-game";
import { GamePanel } from "../game-panel";
import type { Panels } from "../panels";
import { saveFile } from "./save-file";

// Each command takes what it saves before it asks where, since the game may play on meanwhile.

const NOTHING_SHOWN = "The game has not shown a picture yet.";

export async function saveScreenshot(panels: Panels): Promise<void> {
  const { recorder, panel } = panels.requireCurrent();
  const still = recorder.current;
  if (!still) throw new Error(NOTHING_SHOWN);
  const make = (signal: AbortSignal): Promise<Uint8Array> =>
    capture(panels.services.distFolder, { still }, signal);
  await saveFile({ noun: "screenshot", title: panel.title, extension: "png", make });
}

export async function saveGif(panels: Panels): Promise<void> {
  const game = panels.requireCurrent();
  const clip = await game.clip();
  if (clip.stills.length === 0) throw new Error(NOTHING_SHOWN);
  await saveFile({
    noun: "GIF",
    title: game.panel.title,
    extension: "gif",
    make: (signal, onProgress) => capture(panels.services.distFolder, { clip }, signal, onProgress),
  });
}

export async function saveReplay(panels: Panels): Promise<void> {
  const { supervisor, plan, panel } = panels.requireSolo();
  const make = await recordReplay(panels.services.distFolder, supervisor, plan.source);
  await saveFile({ noun: "replay", title: panel.title, extension: REPLAY_EXTENSION, make });
}

/** Exports the game that was active last, or asks for one. */
export async function exportToHtml(panels: Panels): Promise<void> {
  const { distFolder } = panels.services;
  const { current } = panels;
  const game =
    current instanceof GamePanel
      ? { source: current.plan.source, title: current.panel.title }
      : await pickGame(distFolder, "Pick a game to export");
  if (!game) return;
  const html = await exportHtml(
    distFolder,
    game.source,
    await buildForExport(distFolder, game.source),
  );
  await saveFile({ noun: "page", title: game.title, extension: "html", make: async () => html });
}

async function buildForExport(distFolder: string, source: GameSource): Promise<Bundle> {
  if ("builtIn" in source) return readBuiltInGame(distFolder, source.builtIn);
  const { bundle, errors } = await buildApart(distFolder, source.entry, "export");
  if (!bundle) throw new Error(formatFault(errors[0]));
  return bundle;
}
