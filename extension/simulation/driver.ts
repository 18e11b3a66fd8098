import type { Key, Screen } from "framepull";
import { checkKey } from "../engine/input/keys";
import { KeyTracker } from "../protocol/bindings";
import type { TickRecord } from "../protocol/record";
import { checkChoice, checkWhole } from "./checks";
import { InputQueue } from "./input-queue";
import type { LoadedGame } from "./loaded-game";
import { Simulation } from "./simulation";
import type { Effects, PlayedSound } from "./world";

/** How a driven game starts. */
export interface DriveOptions {
  /** Seeds the game's randomness. The default is 0. */
  seed?: number;
  /** The saved data that the game finds. Nothing is read from disk or written to it. */
  saved?: Record<string, unknown>;
}

const SOUNDS_KEPT = 1000;

/** Plays a game with no window and no clock. Actions have their default bindings. */
export class Driver<State> {
  /** The last 1,000 tones and samples that the game played. */
  readonly sounds: PlayedSound[] = [];
  /** @internal */
  readonly simulation: Simulation;
  /** @internal */
  onTick: ((record: TickRecord) => void) | undefined;
  private readonly queue = new InputQueue();
  private readonly keys = new KeyTracker((event) => this.queue.push(event));
  private next: TickRecord = {};
  private quit = false;

  /** @internal */
  constructor(
    load: () => LoadedGame,
    { seed = 0, saved = {} }: DriveOptions,
    private readonly explain: (error: unknown) => unknown = (error) => error,
  ) {
    const entries = Object.entries(saved).map(([key, value]): [string, string] => [
      key,
      JSON.stringify(value),
    ]);
    this.simulation = this.explained(() => Simulation.start(load(), seed, entries));
    this.note(this.simulation.effects);
  }

  /** The game's state. A test may change it to set a scene. */
  get state(): State {
    return this.simulation.world.state as State;
  }

  /** How many ticks have run. */
  get tick(): number {
    return this.simulation.world.tick;
  }

  /** Draws the state, and returns the screen. */
  get screen(): Screen {
    return this.explained(() => this.simulation.draw());
  }

  /** What the game has saved. */
  get saved(): Record<string, unknown> {
    const entries = [...this.simulation.world.saved];
    return Object.fromEntries(entries.map(([key, json]) => [key, JSON.parse(json)]));
  }

  /** The text on the panel's tab. */
  get caption(): string {
    return this.simulation.stage.caption;
  }

  /** The text of the open message box. */
  get message(): string | undefined {
    return this.simulation.stage.dialog?.text;
  }

  /** Whether the game has quit. No tick runs after that. */
  get ended(): boolean {
    return this.quit;
  }

  /** Runs ticks. */
  step(ticks: number = 1): this {
    checkWhole("The number of ticks", ticks, 0, Number.MAX_SAFE_INTEGER);
    for (let i = 0; i < ticks && !this.quit; i++) {
      const record = this.next;
      const input = this.queue.take();
      if (input) record.input = input;
      this.next = {};
      this.note(this.explained(() => this.simulation.step(record)));
      this.onTick?.(record);
    }
    return this;
  }

  /** Keeps keys or actions down from the next tick on. */
  hold(...keys: Key[]): this {
    for (const key of keys) this.keys.set(checkKey(key), true);
    return this;
  }

  /** Lets keys or actions go. */
  release(...keys: Key[]): this {
    for (const key of keys) this.keys.set(checkKey(key), false);
    return this;
  }

  /** Runs one tick with the keys down and one with them up. */
  tap(...keys: Key[]): this {
    return this.hold(...keys)
      .step()
      .release(...keys)
      .step();
  }

  /** Puts the pointer on a game pixel from the next tick on. */
  moveMouse(x: number, y: number): this {
    this.queue.push({ type: "move", x, y });
    return this;
  }

  /** Chooses a button of the open message box (null for Escape), and runs a tick. */
  answer(button: string | null): this {
    const { dialog } = this.simulation.stage;
    if (!dialog) throw new Error("No message box is open.");
    checkChoice("The answer", button, [...dialog.buttons, null]);
    this.next.answer = { id: dialog.id, button };
    return this.step();
  }

  /** Runs a tick with a close request, as Stop Game does. */
  requestClose(): this {
    this.next.close = true;
    return this.step();
  }

  private explained<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (error) {
      throw this.explain(error);
    }
  }

  private note({ sounds, quit }: Effects): void {
    this.sounds.push(...sounds);
    if (this.sounds.length > SOUNDS_KEPT) this.sounds.splice(0, this.sounds.length - SOUNDS_KEPT);
    this.quit = quit;
  }
}
