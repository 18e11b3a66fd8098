import { join } from "node:path";
import { setImmediate } from "node:timers";
import { Worker } from "node:worker_threads";
import { ACTIVITY } from "../../node/watchdog-link";
import { GAME_PARTS, type GamePart } from "../../simulation/game-call";

/** Starts the watchdog thread. The result must be called whenever the game's code is. */
export function startWatchdog(): (part: GamePart) => void {
  const activity = new Int32Array(new SharedArrayBuffer(4 * Object.keys(ACTIVITY).length));
  // A debugger lists the thread by this name.
  const options = { name: "Framepull's watchdog", workerData: activity, execArgv: [] };
  new Worker(join(__dirname, "watchdog.js"), options).unref();
  return (part) => {
    Atomics.store(activity, ACTIVITY.part, GAME_PARTS.indexOf(part));
    Atomics.add(activity, ACTIVITY.calls, 1);
    if (Atomics.exchange(activity, ACTIVITY.busy, 1) === 1) return;
    Atomics.notify(activity, ACTIVITY.busy);
    // The call lasts until the event loop turns, so an endless chain of promises counts too.
    setImmediate(() => Atomics.store(activity, ACTIVITY.busy, 0));
  };
}
