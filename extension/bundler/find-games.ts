import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { MAX_FILES_SEARCHED, MB } from "../protocol/limits";

/** A game's entry file, and what its text says about it. Nothing is run to find this out. */
export interface FoundGame {
  entry: string;
  title: string;
  description: string;
  controls: string;
}

const SOURCE_FILE = /(?<!\.d|\.test|\.spec)\.[cm]?[jt]s$/;
const SKIPPED_FOLDER = /^(\..*|node_modules|dist|out|build|target|vendor|coverage)$/;
const CALLS_DEFINE_GAME = /^[^"'`/*\n]*\bdefineGame\s*[(<]/m;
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
  const start = text.search(CALLS_DEFINE_GAME);
  if (start < 0) return undefined;
  const field = (name: string): string => {
    const pattern = new RegExp(String.raw`\b${name}:\s*(["'\`])((?:\\.|(?!\1)[^\\\n])*)\1`);
    return pattern.exec(text.slice(start))?.[2].replace(/\\(.)/g, "$1") ?? "";
  };
  const title = field("title") || basename(dirname(entry));
  return { entry, title, description: field("description"), controls: field("controls") };
}

/** The games in and below some folders, shallowest first. The search is bounded. */
export async function findGames(
  folders: string[],
  depth: number = 6,
  maxFiles: number = MAX_FILES_SEARCHED,
): Promise<FoundGame[]> {
  const queue = folders.map((folder) => ({ folder, depth }));
  const found: FoundGame[] = [];
  let searched = 0;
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
      queue.push({ folder: join(folder, item.name), depth: depth - 1 });
    }
  }
  return found;
}
