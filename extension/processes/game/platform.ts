import { setImmediate } from "node:timers";
import { deflateRawSync } from "node:zlib";
import type { Deflate } from "../../assets/picture-codec";

export const deflate: Deflate = (bytes) => new Uint8Array(deflateRawSync(bytes, { level: 1 }));

export const nowMs = (): number => performance.now();

/** Returns a trigger for `work`, which waits for the messages that have arrived with this one. */
export function afterBacklog(work: () => void): () => void {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    setImmediate(() => {
      waiting = false;
      work();
    });
  };
}
