import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Netcode } from "../engine";
import type { OwnActions } from "../engine/input/bindings";
import type { Bundle } from "../protocol/script";

/** Which game: a built-in one by its id, or a user's by the absolute path of its entry file. */
export type GameSource = { builtIn: string } | { entry: string };

/** A line of the catalogue that the build writes from the games themselves. */
export interface BuiltInGame {
  id: string;
  title: string;
  description: string;
  controls: string;
  actions: OwnActions;
  players: number;
  netcode: Netcode;
  /** Whether it may draw letters of the large font. */
  needsFont: boolean;
}

export async function listBuiltInGames(distFolder: string): Promise<BuiltInGame[]> {
  return JSON.parse(await readFile(join(distFolder, "games", "catalogue.json"), "utf8"));
}

/**
 * A replay plays on the build that recorded it, so every released build is kept. Given the SHA-256 of
 * one, this returns that build, and otherwise the current one.
 */
export async function readBuiltInGame(
  distFolder: string,
  id: string,
  codeHash: string = "",
): Promise<Bundle> {
  const released = join(distFolder, "games", "released", `${id}-${codeHash.slice(0, 16)}.js.gz`);
  const bytes =
    /^[0-9a-f]+$/.test(codeHash) && existsSync(released)
      ? gunzipSync(await readFile(released))
      : await readFile(join(distFolder, "games", `${id}.js`));
  return { code: bytes.toString() };
}
