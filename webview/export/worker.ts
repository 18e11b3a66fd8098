// The entry of the Worker in which an exported page runs its game.
import { deflateSync } from "fflate";
import type { ToRuntime } from "../../extension/protocol/runtime-messages";
import type { Platform } from "../../extension/runtime/platform";
import { answerQuery } from "../../extension/runtime/queries";
import { Runtime } from "../../extension/runtime/runtime";
import { Solo } from "../../extension/runtime/solo";
import { evaluateGame, type ModuleBody } from "../../extension/simulation/evaluate";
import { forbidTimers } from "../../extension/simulation/globals/game-globals";

// A timer of 0 ms can take 4, and a message to oneself takes none.
const later: (() => void)[] = [];
const { port1, port2 } = new MessageChannel();
port2.onmessage = () => later.shift()?.();

const platform: Platform = {
  send: (message) => postMessage(message),
  nowMs: () => performance.now(),
  soon(call) {
    later.push(call);
    port1.postMessage(null);
  },
  // Nothing travels far, so nothing is gained by compressing.
  deflate: (bytes) => deflateSync(bytes, { level: 0 }),
  loadScript: (script, origin) =>
    evaluateGame(
      new Function("module", "exports", "require", script.code) as ModuleBody,
      script,
      origin,
    ),
  // The code is minified, so its places would mean nothing to anyone.
  describe: (thrown) => ({ message: String(thrown), places: [] }),
};
let runtime: Runtime;
forbidTimers();

onmessage = ({ data: message }: MessageEvent<ToRuntime>) => {
  if (message.type === "start")
    runtime = new Runtime(platform, new Solo(platform, message.role.noRewind ? 0 : undefined));
  else if (message.type === "query") platform.send(answerQuery(runtime.queries, message));
  else runtime.receive(message);
};
