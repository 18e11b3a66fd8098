import { join } from "node:path";
import { setImmediate } from "node:timers";
import { Worker } from "node:worker_threads";
import { ACTIVITY } from "../../node/watchdog-link";
import { GAME_PARTS, type GamePart } from "../../simulation/game-error";

/** Starts the watchdog thread, which must be told whenever the game's code is called and returns. */
export function startWatchdog(): { noteCall(part: GamePart): void; noteReturn(): void } {
  const activity = new Int32Array(new SharedArrayBuffer(4 * Object.keys(ACTIVITY).length));
  // A debugger lists the thread by this name.
  const options = { name: "Framepull's watchdog", workerData: activity, execArgv: [] };
  new Worker(join(__dirname, "watchdog.js"), options).unref();
  const setTimed = (isTimed: boolean): void =>
    void Atomics.store(activity, ACTIVITY.timed, Number(isTimed));
  let isWaiting = false;
  return {
    noteCall(part) {
      Atomics.store(activity, ACTIVITY.part, GAME_PARTS.indexOf(part));
      Atomics.add(activity, ACTIVITY.calls, 1);
      setTimed(part !== "snapshot");
      if (Atomics.exchange(activity, ACTIVITY.busy, 1) === 1) return;
      Atomics.notify(activity, ACTIVITY.busy);
      setImmediate(() => Atomics.store(activity, ACTIVITY.busy, 0));
    },
    noteReturn() {
      setTimed(false);
      if (isWaiting) return;
      isWaiting = true;
      // Once the engine's own work is done come the game's promises, and an endless chain of them counts too.
      process.nextTick(() => {
        isWaiting = false;
        setTimed(true);
      });
    },
  };
}
