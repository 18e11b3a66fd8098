import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { MAX_FILES_SEARCHED, MB } from "../protocol/limits";
import { readDefinition } from "./definition";

/** A game's entry file, and what its text says about it. Nothing is run to find this out. */
export interface FoundGame {
  entry: string;
  id?: string;
  title: string;
  description: string;
  controls: string;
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
    isForOne: players ? /^\s*:\s*1\s*[,}]/.test(text.slice(players.end)) : isWhole!,
  };
}

/** The games in and below some folders, shallowest first. The search is bounded. */
export async function findGames(
  folders: string[],
  depth: number = 6,
  maxFiles: number = MAX_FILES_SEARCHED,
): Promise<FoundGame[]> {
  const sources = folders.map((folder) => ({ folder, depth }));
  const outputs: typeof sources = [];
  let searched = 0;

  const search = async (queue: typeof sources): Promise<FoundGame[]> => {
    const found: FoundGame[] = [];
    for (const { folder, depth } of queue) {
      if (++searched > maxFiles) break;
      const items = await readdir(folder, { withFileTypes: true }).catch(() => []);
      const files = items.filter((item) => !item.isDirectory() && SOURCE_FILE.test(item.name));
      for (const { name } of files) {
        const game = ++searched <= maxFiles && (await readGameEntry(join(folder, name)));
        if (game) found.push(game);
      }
      for (const item of items) {
        if (depth === 0 || !item.isDirectory() || SKIPPED_FOLDER.test(item.name)) continue;
        const child = { folder: join(folder, item.name), depth: depth - 1 };
        if (!OUTPUT_FOLDER.test(item.name)) queue.push(child);
        else outputs.push({ ...child, depth: Math.min(child.depth, OUTPUT_DEPTH) });
      }
    }
    return found;
  };

  const games = await search(sources);
  const isCompiled = ({ entry, title }: FoundGame): boolean =>
    entry.endsWith("js") && games.some((game) => game.title === title);
  return [...games, ...(await search(outputs)).filter((game) => !isCompiled(game))];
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
