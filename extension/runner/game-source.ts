import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Bundle } from "../protocol/game-messages";

/** Which game: a built-in one by its id, or a user's by the absolute path of its entry file. */
export type GameSource = { builtIn: string } | { entry: string };

/** A line of the catalogue that the build writes from the games themselves. */
export interface BuiltInGame {
  id: string;
  title: string;
  description: string;
  controls: string;
  players: number;
  /** For a game with views: a hash of it and of the engine, which guests compare with their own. */
  fingerprint?: string;
}

export async function listBuiltInGames(distFolder: string): Promise<BuiltInGame[]> {
  return JSON.parse(await readFile(join(distFolder, "games", "catalogue.json"), "utf8"));
}

export async function readBuiltInGame(distFolder: string, id: string): Promise<Bundle> {
  return { code: await readFile(join(distFolder, "games", `${id}.js`), "utf8") };
}
