import type { Clip, Still } from "../../protocol/frame";
import { Child } from "../child";

export type CaptureJob = { clip: Clip } | { still: Still };
export type CaptureReport = { share: number } | { bytes: Uint8Array };

/** Encodes a clip as a GIF, or a still as a PNG, in a process of its own. */
export function capture(
  distFolder: string,
  job: CaptureJob,
  signal?: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const child = new Child<CaptureJob, CaptureReport>(distFolder, "capture", {}, (report) => {
      if ("share" in report) return onProgress?.(report.share);
      resolve(report.bytes);
      child.kill();
    });
    child.send(job);
    signal?.addEventListener("abort", () => child.kill());
    void child.ended.then(() =>
      reject(signal?.reason ?? new Error("The picture could not be encoded.")),
    );
  });
}
