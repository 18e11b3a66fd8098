import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { idKey } from "../../runtime/saves/save-format";
import type { GameSource } from "../game-source";
import { renameSoon } from "../write-whole";
import { setAside, writeSave } from "./save-file";

/** Where the `framepull` command keeps saves. */
export function terminalSavesFolder(): string {
  return join(homedir(), ".framepull", "saves");
}

/** The name under which a game with no id saves. Titles change and collide, so they play no part. */
export function placeKey(source: GameSource): string {
  if ("builtIn" in source) return source.builtIn;
  return `file-${createHash("sha256").update(source.entry).digest("hex").slice(0, 16)}`;
}

export function idPath(folder: string, id: string): string {
  return join(folder, `${idKey(id)}.json`);
}

/** The save of a game with no id. One that is opened through a link shares that of the real file. */
export function placePath(folder: string, source: GameSource): string {
  const pathOf = (place: GameSource): string => join(folder, `${placeKey(place)}.json`);
  // A link's path may have a save of its own, which must go on opening.
  if ("builtIn" in source || existsSync(pathOf(source))) return pathOf(source);
  return pathOf({ entry: followLinks(source.entry) });
}

/** Lets the save that goes by a game's place follow its entry file. */
export async function moveSave(folder: string, from: string, to: string): Promise<void> {
  const [old, target] = [from, to].map((entry) => placePath(folder, { entry }));
  if (old === target || !existsSync(old)) return;
  if (existsSync(target)) await setAside(target, "replaced");
  await renameSoon(old, target);
}

/** Keeps a new game from taking over the save of one that was at its place before. */
export async function startWithoutSave(folder: string, id: string, entry: string): Promise<void> {
  if (existsSync(placePath(folder, { entry }))) await writeSave(idPath(folder, id), new Map());
}

/** Works for a path that has just been renamed away, too. */
export function followLinks(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(followLinks(dirname(path)), basename(path));
}
