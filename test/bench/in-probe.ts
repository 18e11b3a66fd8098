// What the probes share. A probe is a script that measures the simulation in a process of its own.
import { serialize } from "node:v8";
import { platform } from "../../extension/processes/game/platform";
import { HISTORY_SECONDS } from "../../extension/protocol/limits";

/** Messages are serialised, as they are on their way out of a game's process. */
export const environment = {
  send(message) {
    if (message.type === "notice") throw new Error(message.notice.text);
    serialize(message);
  },
  fail(error) {
    throw error;
  },
  nowMs: platform.nowMs,
  soon: setImmediate,
  deflate: platform.deflate,
  saved: new Map(),
  reloader: platform.reloader,
  historySeconds: HISTORY_SECONDS,
};

export function retainedBytes() {
  // Buffers are freed by the collection after the one that finds them dead.
  gc();
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The CPU time of some work, which counts the garbage collector's threads too. */
export function cpuMs(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
