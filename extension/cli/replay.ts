import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { readBuiltInGame } from "../node/game-source";
import { buildGame } from "../node/live-build";
import { attemptJob, jobError } from "../node/run-job";
import { isSameGame, readReplay } from "../node/sharing/replay-file";
import { describeChange, describeDivergence, isFromOtherVersion } from "../node/sharing/replays";
import { describeReport, describeReportedCode } from "../node/sharing/reports";
import type { ReplayJob } from "../protocol/jobs";
import { DIST_FOLDER, findGame } from "./find-game";
import { checkOutputs, writePictures, type PictureOptions } from "./pictures";

interface ReplayOptions extends PictureOptions {
  ticks?: number;
}

export async function replay(name: string, file: string, options: ReplayOptions): Promise<void> {
  const { ticks, png, gif } = options;
  const source = await findGame(name);
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) throw new Error(`There is no file ${file}.`);
  const recording = await readReplay({ name: file, size: found.size, read: () => readFile(file) });
  const { records, report, game } = recording;
  if (ticks !== undefined && ticks > records.length)
    throw new Error(`${file} has ${records.length} ticks, so it cannot run for ${ticks}.`);
  const { bundle, files } =
    "builtIn" in source
      ? { bundle: await readBuiltInGame(DIST_FOLDER, source.builtIn, game.code), files: [] }
      : await buildGame(DIST_FOLDER, source);
  await checkOutputs([png, gif], files);

  const job: Omit<ReplayJob, "script"> = {
    recording,
    ticks,
    // No author can undo a change in Framepull, so a replay from another version plays to its end, or to the bug that it reports.
    playsOn: isFromOtherVersion(recording),
    wants: gif ? "clip" : png ? "still" : undefined,
  };
  const result = await attemptJob(DIST_FOLDER, bundle, job, { log: console.error });
  if (!("title" in result)) {
    const change = report && describeReportedCode(bundle, recording);
    if (change) console.error(change);
    throw jobError(result, bundle);
  }
  const { id, title, failure, divergence, stateJson } = result;
  if (!isSameGame(game, { id, title }, source)) {
    throw new Error(
      `${file} is a replay of ${JSON.stringify(game.title)}, not of ${JSON.stringify(title)}.`,
    );
  }
  const change = report
    ? describeReport(bundle, recording, result).join("\n")
    : describeChange(bundle, recording, result);
  if (change) console.error(change);
  await writePictures(options, result);
  if (stateJson) console.log(stateJson);
  if (result.missesCheck) process.exitCode = 1;
  const problems = [
    divergence && describeDivergence(divergence),
    failure && jobError(failure, bundle).message,
    failure && result.ticks && `The replay has run ${result.ticks} of its ${records.length} ticks.`,
    (png || gif) && !result.still && "It has drawn no picture, so none was written.",
  ].filter(Boolean);
  if (problems.length > 0) throw new Error(problems.join("\n"));
}
