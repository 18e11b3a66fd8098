import { encodeGif } from "../assets/gif";
import { encodePng } from "../assets/screenshot";
import { buildGame } from "../node/live-build";
import { jobError, runJob } from "../node/run-job";
import { checkReplayLength, codeHash, encodeReplay, gameName } from "../node/sharing/replay-file";
import { checkNotSource, writeWhole } from "../node/write-whole";
import type { Hold } from "../protocol/jobs";
import { DIST_FOLDER, findGame } from "./find-game";

interface RunOptions {
  ticks: number;
  seed: number;
  hold?: Hold[];
  png?: string;
  gif?: string;
  record?: string;
}

export async function run(
  name: string,
  { ticks, seed, hold, png, gif, record }: RunOptions,
): Promise<void> {
  if (record) checkReplayLength(ticks);
  const source = await findGame(name);
  const { bundle, files } = await buildGame(DIST_FOLDER, source);
  for (const output of [png, gif, record]) if (output) checkNotSource(output, files);
  const job = {
    ticks,
    seed,
    holds: hold,
    wantsClip: !!gif,
    wantsRecording: !!record,
  };
  const result = await runJob(DIST_FOLDER, bundle, job, { log: console.error });
  const { id, title, recording, failure, still, clip } = result;
  // A run that throws is the one most worth keeping.
  if (record && recording) {
    const game = { id, title, name: gameName(source), code: codeHash(bundle) };
    await writeWhole(record, await encodeReplay({ game, ...recording }));
  }
  if (failure) throw jobError(failure, bundle);
  if (png) await writeWhole(png, encodePng(still!));
  if (gif) await writeWhole(gif, encodeGif(clip!));
  console.log(result.stateJson);
}
