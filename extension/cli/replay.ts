import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { readBuiltInGame } from "../node/game-source";
import { buildGame } from "../node/live-build";
import { jobError, runJob } from "../node/run-job";
import { isSameGame, readReplay } from "../node/sharing/replay-file";
import { describeChange, describeDivergence, isFromOtherVersion } from "../node/sharing/replays";
import { DIST_FOLDER, findGame } from "./find-game";

export async function replay(name: string, file: string): Promise<void> {
  const source = await findGame(name);
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) throw new Error(`There is no file ${file}.`);
  const recording = await readReplay({ name: file, size: found.size, read: () => readFile(file) });
  const bundle = await ("builtIn" in source
    ? readBuiltInGame(DIST_FOLDER, source.builtIn, recording.game.code)
    : buildGame(DIST_FOLDER, source).then((built) => built.bundle));

  // No author can undo a change in Framepull, so a replay from another version plays to its end, or to the bug that it reports.
  const job = { recording, playsOn: isFromOtherVersion(recording) };
  const result = await runJob(DIST_FOLDER, bundle, job, { log: console.error });
  const { id, title, failure, divergence, stateJson } = result;
  if (!isSameGame(recording.game, { id, title }, source)) {
    throw new Error(
      `${file} is a replay of ${JSON.stringify(recording.game.title)}, not of ${JSON.stringify(title)}.`,
    );
  }
  const change = describeChange(bundle, recording, result);
  if (change) console.error(change);
  if (stateJson) console.log(stateJson);
  const problems = [
    divergence && describeDivergence(divergence),
    failure && jobError(failure, bundle).message,
  ].filter(Boolean);
  if (problems.length > 0) throw new Error(problems.join("\n"));
}
