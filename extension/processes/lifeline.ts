// No child process outlives its owner. The owner holds one end of a pipe, which the system closes however the owner
// ends. The child listens to the other end in a thread, because its main thread may be stuck in a loop.
import { Socket } from "node:net";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { LIFELINE_FD } from "../node/watchdog-link";

export function die(): void {
  process.kill(process.pid, "SIGKILL");
}

/** Call it in a thread. It kills the process `graceMs` after its owner has gone, and returns the pipe. */
export function holdLifeline(graceMs: number = 0): Socket {
  return new Socket({ fd: LIFELINE_FD })
    .on("error", () => {})
    .on("close", () => setTimeout(die, graceMs))
    .resume();
}

/** Starts a thread that only holds the lifeline. A game process needs none, since its watchdog does that. */
export function endWithOwner(graceMs: number = 0): void {
  new Worker(join(__dirname, "lifeline.js"), { workerData: graceMs, execArgv: [] }).unref();
}
