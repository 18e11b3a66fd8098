import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { findGames } from "../bundler/find-games";
import { listBuiltInGames, type GameSource } from "../node/game-source";
import { pathFrom } from "../paths/paths";

/** The command is built into the folder that holds the games and the other programs. */
export const DIST_FOLDER = __dirname;

const isFile = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** The entry files in a folder. Its game.ts counts even while a mistake hides that it is a game. */
async function entriesIn(folder: string): Promise<string[]> {
  const usual = join(folder, "game.ts");
  return isFile(usual) ? [usual] : (await findGames([folder])).map(({ entry }) => entry);
}

/** What a GAME argument names. A folder that holds a game comes before a built-in game of its name. */
export async function findGame(name: string): Promise<GameSource> {
  const found = statSync(name, { throwIfNoEntry: false });
  const entries = found?.isDirectory() ? await entriesIn(resolve(name)) : [];
  if (entries.length === 1) return { entry: entries[0] };
  const ids = (await listBuiltInGames(DIST_FOLDER)).map(({ id }) => id);
  if (ids.includes(name)) return { builtIn: name };
  if (found?.isFile()) return { entry: resolve(name) };
  if (!found) {
    throw new Error(`"${name}" is no file, folder or built-in game (${ids.join(", ")}).`);
  }
  if (entries.length === 0) {
    throw new Error(`There is no game in ${name}. Name the file that exports defineGame({ … }).`);
  }
  const list = entries.map((entry) => `\n  ${pathFrom(process.cwd(), entry)}`).join("");
  throw new Error(`There are several games in ${name}. Name one of them:${list}`);
}
