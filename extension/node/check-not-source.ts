import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { SOURCE_FILE } from "../bundler/asset-types";
import { findGames } from "../bundler/find-games";
import { assetTypeOf } from "../bundler/asset-types";
import { followLinks, isSameFile } from "../paths/on-disk";
import { FormatProcess } from "./format-process";
import { REPLAY_EXTENSION } from "../protocol/replay-header";

/** What the commands write. Writing such a file again needs no search, unless games can import its type. */
const OUTPUT = new RegExp(`\\.(gif|html|zip|${REPLAY_EXTENSION})$`, "i");

interface Surroundings {
  distFolder: string;
  /** The files of the games that are at hand, wherever those are. */
  gameFiles: readonly string[];
  /** The folders in which any other game counts too. */
  workspace: string[];
}

/** Rejects if writing to `path` would replace a file that a game is built from, also through a link. */
export async function checkNotSource(
  path: string,
  { distFolder, gameFiles, workspace }: Surroundings,
): Promise<void> {
  // A write does not replace a pipe or a device.
  if (!existsSync(path) || !statSync(path).isFile()) return;
  const refusal = (reason: string): Error =>
    new Error(`${reason}, so that file is left alone. Choose another name.`);
  const includesTarget = (files: readonly string[]): boolean =>
    files.some((file) => isSameFile(file, path));
  if (includesTarget(gameFiles)) throw refusal(`The game is built from ${path}`);
  // A build never reads a file that is imported for its types alone.
  if (SOURCE_FILE.test(path)) throw refusal(`${path} is source code`);
  const real = followLinks(path);
  if (OUTPUT.test(real) && !assetTypeOf(real)) return;

  // The games in the folders above the file are the likeliest, and may be outside the workspace.
  const games = [...(await findGames(foldersAbove(real), 0)), ...(await findGames(workspace))];
  const formats = new FormatProcess(distFolder);
  formats.setWanted(true);
  try {
    for (const [entry, title] of new Map(games.map(({ entry, title }) => [entry, title]))) {
      if (includesTarget(await formats.call("sources", resolve(entry))))
        throw refusal(`The game "${title}" is built from ${path}`);
    }
  } finally {
    formats.dispose();
  }
}

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
