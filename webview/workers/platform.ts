import { store } from "../../extension/assets/picture-codec/stored";
import type { Frame } from "../../extension/protocol/frame";
import type { Platform } from "../../extension/runtime/platform";
import { evaluateGame, type ModuleBody } from "../../extension/simulation/evaluate";
import { withWarnings } from "../../extension/simulation/saved/trouble";

// A timer of 0 ms can take 4, and a message to oneself takes none.
const later: (() => void)[] = [];
const { port1, port2 } = new MessageChannel();
port2.onmessage = () => later.shift()?.();

const compile = (code: string): ModuleBody =>
  new Function("module", "exports", "require", code) as ModuleBody;

/** Options for `postMessage` that hand a frame's picture over, and so spare a copy of it. */
export function handOver({
  picture,
}: { type: string } & Pick<Frame, "picture">): StructuredSerializeOptions {
  return { transfer: picture ? [picture.data.buffer] : [] };
}

export type Post = (message: object, options?: StructuredSerializeOptions) => void;

/** What a game runs on in a Worker. */
export const workerPlatform: Omit<Platform, "send" | "describe"> = {
  nowMs: () => performance.now(),
  soon(call) {
    later.push(call);
    port1.postMessage(null);
  },
  // Nothing travels far, so nothing is gained by compressing.
  deflate: store,
  loadScript: (script, origin) =>
    withWarnings(
      evaluateGame({ game: () => compile(script.code), package: compile }, script, origin),
      console,
    ),
};

/** What an exported page's supervisor runs its game on. */
export function exportPlatform(post: Post): Platform {
  return {
    ...workerPlatform,
    send: (message) => post(message, handOver(message)),
    // The code has no source map. The places come from playing a bug report again.
    describe: (thrown) => ({ message: String(thrown), places: [] }),
  };
}
