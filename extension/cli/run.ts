import type { Hold } from "../protocol/game-messages";
import { encodePng } from "../runner/png";
import { runOnce } from "../runner/run-once";
import { writeWhole } from "../runner/write-whole";
import { buildGame, DIST_FOLDER, findGame } from "./find-game";

interface RunOptions {
  ticks: number;
  seed: number;
  hold?: Hold[];
  png?: string;
}

export async function run(
  game: string,
  { ticks, seed, hold = [], png }: RunOptions,
): Promise<void> {
  const bundle = await buildGame(await findGame(game));
  const request = { ticks, seed, holds: hold };
  const { stateJson, screen } = await runOnce(DIST_FOLDER, bundle, request, console.error);
  if (png) await writeWhole(png, encodePng(screen));
  console.log(stateJson);
}
