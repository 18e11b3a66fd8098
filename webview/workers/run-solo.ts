import type { Queries } from "../../extension/protocol/queries";
import type { Heard } from "../../extension/protocol/report";
import { answer } from "../../extension/protocol/requests";
import type { Role, ToRuntime } from "../../extension/protocol/runtime-messages";
import type { Platform } from "../../extension/runtime/platform";
import { Runtime } from "../../extension/runtime/runtime";
import { Solo } from "../../extension/runtime/solo";
import { exportPlatform, type Post } from "./platform";

/** Runs an exported page's game for one player. Returns the function that takes the supervisor's messages. */
export function runSolo({ noRewind }: Role, post: Post): (message: ToRuntime) => void {
  const tell = (heard: Heard): void => post(heard);
  const platform: Platform = {
    ...exportPlatform(post),
    inputListener: {
      onStart: (start) => tell({ type: "heard", start }),
      onTick: (tick, record) => tell({ type: "heard", tick, record }),
    },
  };
  const runtime = new Runtime(platform, new Solo(platform, noRewind ? 0 : undefined));
  return (message) => {
    // A page loads its code only to start the game anew.
    if (message.type === "load") tell({ type: "heard", origin: message.origin });
    deliver(message, runtime, post);
  };
}

export function deliver(message: ToRuntime, runtime: Runtime, post: Post): void {
  if (message.type === "query") post(answer<Queries>(runtime.queries, message));
  else runtime.receive(message);
}
