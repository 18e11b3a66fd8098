import { deflateSync } from "fflate";
import type { Platform } from "../../extension/runtime/platform";
import { evaluateGame, type ModuleBody } from "../../extension/simulation/evaluate";
import { withWarnings } from "../../extension/simulation/saved/trouble";

// A timer of 0 ms can take 4, and a message to oneself takes none.
const later: (() => void)[] = [];
const { port1, port2 } = new MessageChannel();
port2.onmessage = () => later.shift()?.();

const compile = (code: string): ModuleBody =>
  new Function("module", "exports", "require", code) as ModuleBody;

/** What a game runs on in a Worker. */
export const workerPlatform: Omit<Platform, "send" | "describe"> = {
  nowMs: () => performance.now(),
  soon(call) {
    later.push(call);
    port1.postMessage(null);
  },
  // Nothing travels far, so nothing is gained by compressing.
  deflate: (bytes) => deflateSync(bytes, { level: 0 }),
  loadScript: (script, origin) =>
    withWarnings(
      evaluateGame({ game: () => compile(script.code), package: compile }, script, origin),
      console,
    ),
};
