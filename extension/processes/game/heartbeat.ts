import { join } from "node:path";
import { setImmediate } from "node:timers";
import { Worker } from "node:worker_threads";
import { GAME_PARTS, type GamePart } from "../../simulation/game-call";
import { BUSY, CALLS, PART, PULSE_LENGTH } from "../../node/watchdog-link";

/** Starts the watchdog thread, and shows it when the game's code runs. */
export class Heartbeat {
  private readonly pulse = new Int32Array(new SharedArrayBuffer(4 * PULSE_LENGTH));

  constructor() {
    // A debugger lists the thread by this name.
    const options = { name: "Framepull's watchdog", workerData: this.pulse, execArgv: [] };
    new Worker(join(__dirname, "watchdog.js"), options).unref();
  }

  beat(part: GamePart): void {
    const { pulse } = this;
    Atomics.store(pulse, PART, GAME_PARTS.indexOf(part));
    Atomics.add(pulse, CALLS, 1);
    if (Atomics.exchange(pulse, BUSY, 1) === 1) return;
    Atomics.notify(pulse, BUSY);
    // The call lasts until the event loop turns, so an endless chain of promises counts too.
    setImmediate(() => Atomics.store(pulse, BUSY, 0));
  }
}
