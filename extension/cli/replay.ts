import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { readBuiltInGame } from "../node/game-source";
import { buildGame } from "../node/live-build";
import { jobError, runJob } from "../node/run-job";
import { isSameGame, readReplay } from "../node/sharing/replay-file";
import { describeCodeChange, describeDivergence } from "../node/sharing/replays";
import { DIST_FOLDER, findGame } from "./find-game";

export async function replay(name: string, file: string): Promise<void> {
  const source = await findGame(name);
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) throw new Error(`There is no file ${file}.`);
  const recording = await readReplay({ name: file, size: found.size, read: () => readFile(file) });
  const bundle = await ("builtIn" in source
    ? readBuiltInGame(DIST_FOLDER, source.builtIn, recording.game.code)
    : buildGame(DIST_FOLDER, source).then((built) => built.bundle));

  const job = { recording };
  const { id, title, failure, divergence, stateJson } = await runJob(DIST_FOLDER, bundle, job, {
    log: console.error,
  });
  if (!isSameGame(recording.game, { id, title }, source)) {
    throw new Error(
      `${file} is a replay of ${JSON.stringify(recording.game.title)}, not of ${JSON.stringify(title)}.`,
    );
  }
  const change = describeCodeChange(bundle, recording);
  if (change) console.error(change);
  if (failure) throw jobError(failure, bundle);
  if (divergence) throw new Error(describeDivergence(divergence));
  console.log(stateJson);
}
