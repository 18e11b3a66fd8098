import { setImmediate } from "node:timers";
import { deflateRawSync } from "node:zlib";
import type { Deflate } from "../../assets/picture-codec";
import { ChangeEncoder } from "../../assets/picture-codec/change-encoder";
import { describeThrown } from "../../node/describe-thrown";
import { loadScript } from "../../node/load-script";
import type { Platform } from "../../runtime/platform";
import * as reloader from "../../simulation/reload";

const deflate: Deflate = (bytes) => new Uint8Array(deflateRawSync(bytes, { level: 3 }));

/** What a runtime runs on in a game process. */
export const platform: Platform = {
  // A send fails only when the parent is gone, and then this process is about to end.
  send: (message) => void process.send!(message, () => {}),
  nowMs: () => performance.now(),
  soon: setImmediate,
  deflate,
  trueColorEncoder: () => new ChangeEncoder(deflate),
  loadScript,
  reloader,
  describe: describeThrown,
};
