import type { JobResult, ReplayJob, RunJob } from "../protocol/jobs";
import type { Bundle, Failure } from "../protocol/script";
import type { Fault } from "../protocol/status";
import { fatalFailure, formatFault } from "../runtime/faults";
import { startGameProcess } from "./game-process";
import { toFault } from "./source-places";

export const JOB_SCRIPT_ID = 1;

interface JobOptions {
  log?(text: string): void;
  signal?: AbortSignal;
}

type Job = Omit<RunJob, "script"> | Omit<ReplayJob, "script">;

/** A failure of a bundle that ran as a job, with its places in the source. */
export function jobFault(failure: Failure, bundle: Bundle): Fault {
  return toFault(failure, new Map([[JOB_SCRIPT_ID, bundle]]));
}

export function jobError(failure: Failure, bundle: Bundle): Error {
  return new Error(formatFault(jobFault(failure, bundle)));
}

/** Runs a job to its end in a process of its own, under the same guards as a game in the editor. */
export async function runJob(
  distFolder: string,
  bundle: Bundle,
  job: Job,
  options: JobOptions = {},
): Promise<JobResult> {
  const outcome = await attemptJob(distFolder, bundle, job, options);
  options.signal?.throwIfAborted();
  if ("title" in outcome) return outcome;
  throw jobError(outcome, bundle);
}

/** The same, but it gives a bare failure if the game cannot load, or if its process is ended. */
export async function attemptJob(
  distFolder: string,
  bundle: Bundle,
  job: Job,
  { log, signal }: JobOptions = {},
): Promise<JobResult | Failure> {
  let outcome: JobResult | Failure | undefined;
  const process = startGameProcess(distFolder, (message) => {
    if (message.type === "log") log?.(message.text);
    if (message.type !== "reply") return;
    outcome =
      "value" in message ? (message.value as JobResult | Failure) : fatalFailure(message.error);
    process.kill();
  });
  signal?.addEventListener("abort", () => process.kill());
  const script = {
    id: JOB_SCRIPT_ID,
    code: bundle.code,
    assets: bundle.assets,
    outlines: bundle.outlines && {},
  };
  process.send({
    type: "query",
    id: 0,
    name: "recording" in job ? "replay" : "run",
    args: [{ ...job, script }] as [RunJob],
  });
  const death = await process.ended;
  return outcome ?? death;
}
