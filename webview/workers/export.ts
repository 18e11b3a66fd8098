// The entry of the Worker in which an exported page runs its game.
import type { Queries } from "../../extension/protocol/queries";
import type { Heard } from "../../extension/protocol/report";
import { answer } from "../../extension/protocol/requests";
import type { ToRuntime } from "../../extension/protocol/runtime-messages";
import type { Platform } from "../../extension/runtime/platform";
import { Runtime } from "../../extension/runtime/runtime";
import { Solo } from "../../extension/runtime/solo";
import { forbidTimers } from "../../extension/simulation/globals/game-globals";
import { handOver, workerPlatform } from "./platform";

const tell = (heard: Heard): void => postMessage(heard);
const platform: Platform = {
  ...workerPlatform,
  send: (message) => postMessage(message, handOver(message)),
  inputListener: {
    onStart: (start) => tell({ type: "heard", start }),
    onTick: (tick, record) => tell({ type: "heard", tick, record }),
  },
  // The code has no source map. The places come from playing a bug report again.
  describe: (thrown) => ({ message: String(thrown), places: [] }),
};
let runtime: Runtime;
forbidTimers();

onmessage = ({ data: message }: MessageEvent<ToRuntime>) => {
  // A page loads its code only to start the game anew.
  if (message.type === "load") tell({ type: "heard", origin: message.origin });
  if (message.type === "start")
    runtime = new Runtime(platform, new Solo(platform, message.role.noRewind ? 0 : undefined));
  else if (message.type === "query") platform.send(answer<Queries>(runtime.queries, message));
  else runtime.receive(message);
};
