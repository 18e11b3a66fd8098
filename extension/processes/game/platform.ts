import { setImmediate } from "node:timers";
import { deflateRawSync } from "node:zlib";
import { describeThrown } from "../../node/describe-thrown";
import { loadScript } from "../../node/load-script";
import type { Platform } from "../../runtime/platform";
import * as reloader from "../../simulation/reload";

/** What a runtime runs on in a game process. */
export const platform: Platform = {
  // A send fails only when the parent is gone, and then this process is about to end.
  send: (message) => void process.send!(message, () => {}),
  nowMs: () => performance.now(),
  soon: setImmediate,
  deflate: (bytes) => new Uint8Array(deflateRawSync(bytes, { level: 3 })),
  loadScript,
  reloader,
  describe: describeThrown,
};
