import type { Bundle, Failure } from "../protocol/runtime-messages";
import type { JobResult, ReplayJob, RunJob } from "../protocol/jobs";
import { GameProcess } from "./game-process";
import { formatFault, toFault } from "./source-places";

export const JOB_SCRIPT_ID = 1;

interface JobOptions {
  log?(text: string): void;
  signal?: AbortSignal;
}

/** A failure of a bundle that ran as a job, with its places in the source. */
export function jobError(failure: Failure, bundle: Bundle): Error {
  return new Error(formatFault(toFault(failure, new Map([[JOB_SCRIPT_ID, bundle]]))));
}

/** Runs a job to its end in a process of its own, under the same guards as a game in the editor. */
export async function runJob(
  distFolder: string,
  bundle: Bundle,
  job: Omit<RunJob, "script"> | Omit<ReplayJob, "script">,
  { log, signal }: JobOptions = {},
): Promise<JobResult> {
  let outcome: JobResult | Failure | undefined;
  const process = new GameProcess(distFolder, (message) => {
    if (message.type === "log") log?.(message.text);
    if (message.type !== "result" && message.type !== "failure") return;
    outcome ??= message;
    process.kill();
  });
  signal?.addEventListener("abort", () => process.kill());
  process.send({ ...job, script: { id: JOB_SCRIPT_ID, code: bundle.code } });
  const death = await process.ended;
  signal?.throwIfAborted();
  if (outcome?.type === "result") return outcome;
  throw jobError(outcome ?? death, bundle);
}
