import { buildGame } from "../node/live-build";
import { jobError, runJob } from "../node/run-job";
import { checkReplayLength, codeHash, encodeReplay, gameName } from "../node/sharing/replay-file";
import { describeDivergence } from "../node/sharing/replays";
import { writeWhole } from "../node/write-whole";
import type { CheckedRecording, Hold } from "../protocol/jobs";
import type { Bundle } from "../protocol/script";
import { DIST_FOLDER, findGame } from "./find-game";
import { checkOutputs, writePictures, type PictureOptions } from "./pictures";

interface RunOptions extends PictureOptions {
  ticks: number;
  seed: number;
  hold?: Hold[];
  bots?: number;
  record?: string;
}

export async function run(name: string, options: RunOptions): Promise<void> {
  const { ticks, seed, hold, bots, png, gif, record } = options;
  if (record) checkReplayLength(ticks);
  const source = await findGame(name);
  const { bundle, files, warnings } = await buildGame(DIST_FOLDER, source);
  for (const warning of warnings) console.error(warning);
  await checkOutputs([png, gif, record], files);
  const job = {
    ticks,
    seed,
    holds: hold,
    bots,
    wantsClip: !!gif,
    wantsRecording: !!record,
  };
  const result = await runJob(DIST_FOLDER, bundle, job, { log: console.error });
  const { id, title, recording, failure } = result;
  // A run that throws is the one most worth keeping.
  if (record && recording) {
    if (!failure) await checkPlays(bundle, recording);
    const game = { id, title, name: gameName(source), code: codeHash(bundle) };
    await writeWhole(record, await encodeReplay({ game, ...recording }));
  }
  if (failure) throw jobError(failure, bundle);
  for (const notice of result.notices ?? []) console.error(notice);
  await writePictures(options, result);
  console.log(result.stateJson);
}

/** Plays a recording in a process of its own, as `framepull replay` will. */
async function checkPlays(bundle: Bundle, recording: CheckedRecording): Promise<void> {
  const { divergence, failure } = await runJob(DIST_FOLDER, bundle, { recording });
  const cause = failure
    ? jobError(failure, bundle).message
    : divergence && describeDivergence(divergence);
  if (cause) throw new Error(`The game is not deterministic, so no replay was written. ${cause}`);
}
