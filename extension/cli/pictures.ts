// The options with which `framepull run` and `framepull replay` write pictures.
import { encodeGif } from "../assets/gif";
import { checkScale, encodePng, renderStill } from "../assets/screenshot";
import { checkNotSource } from "../node/check-not-source";
import { writeWhole } from "../node/write-whole";
import type { JobResult } from "../protocol/jobs";
import { DIST_FOLDER } from "./find-game";

export interface PictureOptions {
  scale?: number;
  png?: string;
  gif?: string;
}

/** Rejects if one of the files to be written is among those that a game is built from. */
export async function checkOutputs(
  outputs: (string | undefined)[],
  gameFiles: string[],
): Promise<void> {
  const around = { distFolder: DIST_FOLDER, gameFiles, workspace: [process.cwd()] };
  for (const output of outputs) if (output) await checkNotSource(output, around);
}

export async function writePictures(
  { scale, png, gif }: PictureOptions,
  { still, clip }: JobResult,
): Promise<void> {
  if (!still) return;
  if (scale) checkScale(still.picture.width, still.picture.height, scale);
  if (png) await writeWhole(png, encodePng(renderStill(still), scale));
  if (gif) await writeWhole(gif, encodeGif(clip!, { scale }));
}
