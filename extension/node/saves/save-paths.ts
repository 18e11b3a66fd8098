import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { followLinks, realPath } from "../../paths/on-disk";
import { pathRules, type PathRules } from "../../paths/paths";
import { idKey, type PlaceKeys } from "../../runtime/saves/save-format";
import type { GameSource } from "../game-source";
import { renameSoon } from "../write-whole";
import { setAside, writeSave } from "./save-file";

/** Where the `framepull` command keeps saves. */
export function terminalSavesFolder(): string {
  return join(homedir(), ".framepull", "saves");
}

export function placeKeys(source: GameSource): PlaceKeys {
  if ("builtIn" in source) return { key: source.builtIn, sought: [source.builtIn] };
  const { entry } = source;
  return keysOfPaths([entry, followLinks(entry)], realPath(entry), pathRules(process.platform));
}

/** `given` are the paths by which earlier releases may have known the entry file. */
export function keysOfPaths(given: string[], real: string, rules: PathRules): PlaceKeys {
  const keyOf = (path: string): string =>
    `file-${createHash("sha256").update(path).digest("hex").slice(0, 16)}`;
  const own = rules.editorSpelling(real);
  const paths = [...given, own, ...[...given, real].flatMap(rules.spellingsOf)];
  return { key: keyOf(own), sought: [...new Set(paths)].map(keyOf) };
}

export function idPath(folder: string, id: string): string {
  return join(folder, `${idKey(id)}.json`);
}

/** The save of a game with no id. */
export function placePath(folder: string, source: GameSource): string {
  const { key, sought } = placeKeys(source);
  const pathOf = (name: string): string => join(folder, `${name}.json`);
  return sought.map(pathOf).find(existsSync) ?? pathOf(key);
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
