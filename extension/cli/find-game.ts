import { statSync } from "node:fs";
import { resolve } from "node:path";
import { listBuiltInGames, readBuiltInGame, type GameSource } from "../node/game-source";
import { checkNotSource } from "../node/write-whole";
import type { Bundle } from "../protocol/script";
import { formatFault } from "../runtime/faults";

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

/** `outputs` are the files that the command is going to write, none of which may be one of the game's. */
export async function buildGame(
  source: GameSource,
  {
    forExport = false,
    outputs = [],
  }: { forExport?: boolean; outputs?: (string | undefined)[] } = {},
): Promise<Bundle> {
  if ("builtIn" in source) return readBuiltInGame(DIST_FOLDER, source.builtIn);
  const { bundleOnce } = await import("../bundler/bundle");
  const { bundle, errors, files } = await bundleOnce(source.entry, forExport);
  if (!bundle) throw new Error(errors.map(formatFault).join("\n"));
  for (const output of outputs) if (output) checkNotSource(output, files);
  return bundle;
}
