import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as vscode from "vscode";
import { toCpuProfile } from "../../node/cpu-profile";
import { writeWhole } from "../../node/write-whole";
import type { GamePanel } from "../game-panel";
import { uriOf } from "../uris";

/** Older profiles are removed when a new one is written. */
const KEEP_MS = 24 * 60 * 60 * 1000;

/** Opens a profile of the shown tick in the editor's own viewer, beside the game. */
export async function profileTick(game: GamePanel): Promise<void> {
  const { tick, runs, calls } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Profiling the tick" },
    () => game.supervisor.ask("profileTick"),
  );
  const profile = toCpuProfile(calls, (place) => game.tools.locate([place])[0]);
  // The viewer does not read a file again, so each profile has a folder of its own.
  const folder = game.services.profilesFolder;
  const file = join(folder, String(Date.now()), `Tick ${tick}, mean of ${runs} runs.cpuprofile`);
  await mkdir(dirname(file), { recursive: true });
  await writeWhole(file, JSON.stringify(profile));
  const other = vscode.window.tabGroups.all.find(
    (each) => each.viewColumn !== game.panel.viewColumn,
  );
  const viewColumn = other?.viewColumn ?? vscode.ViewColumn.Beside;
  await vscode.commands.executeCommand("vscode.open", uriOf(file), { viewColumn, preview: false });
  await removeOld(folder);
}

/** Another window may be removing them too. */
async function removeOld(folder: string): Promise<void> {
  const remove = async (name: string): Promise<void> => {
    const path = join(folder, name);
    if (Date.now() - (await stat(path)).mtimeMs > KEEP_MS) await rm(path, { recursive: true });
  };
  await Promise.allSettled((await readdir(folder)).map(remove));
}
