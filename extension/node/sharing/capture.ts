import { fork } from "node:child_process";
import { join } from "node:path";
import type { Clip, Still } from "../../runtime/clip-recorder";

export type CaptureJob = { clip: Clip } | { still: Still };
export type CaptureReport = { share: number } | { bytes: Uint8Array };

/** Encodes a clip as a GIF, or a still as a PNG, in a process of its own. */
export function capture(
  distFolder: string,
  job: CaptureJob,
  signal?: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<Uint8Array> {
  const child = fork(join(distFolder, "capture.js"), {
    execArgv: [],
    env: { ...process.env, NODE_OPTIONS: "" },
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    signal,
  });
  child.send(job, () => {});
  return new Promise((resolve, reject) => {
    child
      .on("error", reject)
      .on("close", () => reject(new Error("The picture could not be encoded.")));
    child.on("message", (report: CaptureReport) => {
      if ("share" in report) return onProgress?.(report.share);
      resolve(report.bytes);
      child.kill();
    });
  });
}
