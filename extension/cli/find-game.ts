import { statSync } from "node:fs";
import { resolve } from "node:path";
import { listBuiltInGames, type GameSource } from "../node/game-source";

/** The command is built into the folder that holds the games and the other programs. */
export const DIST_FOLDER = __dirname;

/** What a GAME argument names. */
export async function findGame(name: string): Promise<GameSource> {
  const ids = (await listBuiltInGames(DIST_FOLDER)).map(({ id }) => id);
  if (ids.includes(name)) return { builtIn: name };
  const found = statSync(name, { throwIfNoEntry: false });
  if (found?.isFile()) return { entry: resolve(name) };
  throw new Error(
    found
      ? `${name} is a folder. Name the game's entry file, such as game.ts.`
      : `"${name}" is neither a file nor a built-in game (${ids.join(", ")}).`,
  );
}
