import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { OwnActions } from "../engine/input/bindings";
import { MAX_FILES_SEARCHED, MB } from "../protocol/limits";
import { readActions, readDefinition } from "./definition";

/** A game's entry file, and what its text says about it. Nothing is run to find this out. */
export interface FoundGame {
  entry: string;
  id?: string;
  title: string;
  description: string;
  controls: string;
  actions: OwnActions;
  /** Set only if the text leaves no doubt. */
  isForOne: boolean;
}

const SOURCE_FILE = /(?<!\.d|\.test|\.spec)\.[cm]?[jt]s$/;
const SKIPPED_FOLDER = /^(\..*|node_modules)$/;
/** These mostly hold what tools have written, but a game may be called Target or Out too. */
const OUTPUT_FOLDER = /^(dist|out|build|target|vendor|coverage)$/;
const OUTPUT_DEPTH = 1;
const EXPORTS_DEFAULT = /^\s*(export\s+default|module\.exports\s*=)|\bas default\b/m;
const IMPORTS_FRAMEPULL = /(from\s*|require\()["']framepull["']/;

/** Undefined unless the file is a game's entry. */
export async function readGameEntry(entry: string): Promise<FoundGame | undefined> {
  let text: string;
  try {
    if (!SOURCE_FILE.test(entry) || (await stat(entry)).size > 2 * MB) return undefined;
    text = await readFile(entry, "utf8");
  } catch {
    return undefined;
  }
  if (!IMPORTS_FRAMEPULL.test(text) || !EXPORTS_DEFAULT.test(text)) return undefined;
  const { fields, isWhole } = readDefinition(text) ?? {};
  if (!fields) return undefined;
  const players = fields.get("players");
  const field = (name: string): string => fields.get(name)?.text ?? "";
  return {
    entry,
    id: fields.get("id")?.text,
    title: field("title") || basename(dirname(entry)),
    description: field("description"),
    controls: field("controls"),
    actions: fields.has("actions") ? readActions(text.slice(fields.get("actions")!.end)) : {},
    isForOne: players ? /^\s*:\s*1\s*[,}]/.test(text.slice(players.end)) : isWhole!,
  };
}

/** The files of some names in and below some folders, shallowest first, and those that tools have written last. The search is bounded. */
export async function findFiles(
  folders: string[],
  names: RegExp,
  depth: number = 6,
  maxFiles: number = MAX_FILES_SEARCHED,
): Promise<{ file: string; isOutput: boolean }[]> {
  const sources = folders.map((folder) => ({ folder, depth }));
  const outputs: typeof sources = [];
  const found: { file: string; isOutput: boolean }[] = [];
  let searched = 0;
  for (const queue of [sources, outputs]) {
    for (const { folder, depth } of queue) {
      if (++searched > maxFiles) break;
      for (const item of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
        const path = join(folder, item.name);
        if (!item.isDirectory()) {
          if (names.test(item.name) && ++searched <= maxFiles)
            found.push({ file: path, isOutput: queue === outputs });
        } else if (depth > 0 && !SKIPPED_FOLDER.test(item.name)) {
          if (!OUTPUT_FOLDER.test(item.name)) queue.push({ folder: path, depth: depth - 1 });
          else outputs.push({ folder: path, depth: Math.min(depth - 1, OUTPUT_DEPTH) });
        }
      }
    }
  }
  return found;
}

/** The games in and below some folders. A compiled copy of one is left out. */
export async function findGames(
  folders: string[],
  depth?: number,
  maxFiles?: number,
): Promise<FoundGame[]> {
  const [games, built]: FoundGame[][] = [[], []];
  for (const { file, isOutput } of await findFiles(folders, SOURCE_FILE, depth, maxFiles)) {
    const game = await readGameEntry(file);
    const isCompiled =
      isOutput && file.endsWith("js") && games.some(({ title }) => title === game?.title);
    if (game && !isCompiled) (isOutput ? built : games).push(game);
  }
  return [...games, ...built];
}

/** The game that a file is, or those in a folder. */
export async function gamesAt(path: string): Promise<FoundGame[]> {
  const game = await readGameEntry(path);
  return game ? [game] : findGames([path]);
}

/** Whether the search reaches this path, which is relative to a workspace's folder and has forward slashes. */
export function isSearched(path: string): boolean {
  const names = path.split("/");
  const tooDeep = names.slice(0, -2 - OUTPUT_DEPTH).some((name) => OUTPUT_FOLDER.test(name));
  return !tooDeep && !names.some((name) => SKIPPED_FOLDER.test(name));
}
