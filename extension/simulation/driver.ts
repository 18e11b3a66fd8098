import type { Screen } from "framepull";
import { withActions } from "../engine/input/bindings";
import type { AnyKey } from "../engine/input/keys";
import { textEvents } from "../protocol/input-events";
import { fixedOrigin, type Opening, type Origin, type TickRecord } from "../protocol/record";
import type { PlayedSound } from "../protocol/sounds";
import { checkChoice, checkWhole } from "./checks";
import { musicTimeIn } from "./context/music";
import { checkKey } from "./input/actions";
import { InputQueue } from "./input/input-queue";
import type { LoadedGame } from "./loaded-game";
import { SOLO_PLAYER, soloPlayers } from "./players";
import { decodeValue } from "./saved/decode";
import { encodeValue } from "./saved/encode";
import { Simulation } from "./simulation";
import type { Effects } from "./world";
import type { GameAssets } from "./game-assets";

/** The imports that a saved value refers to, so that another driver can be started with it. */
const assetsBehind = new WeakMap<object, GameAssets>();

/**
 * How a driven game starts.
 * @example
 * ```ts
 * const game = await driveFile("blocks", { seed: 7, saved: { best: 900 } });
 * game.saved.best; // 900
 * ```
 */
export interface DriveOptions {
  /** Seeds the game's randomness. The default is 0. */
  seed?: number;
  /** The saved data that the game finds. Nothing is read from disk or written to it. */
  saved?: Record<string, unknown>;
  /** How many bots join the first player. The default is the game's `soloBots`. */
  bots?: number;
}

/** One player's input, and the keys that the test holds for them. */
interface DrivenPlayer {
  queue: InputQueue;
  keys: Set<AnyKey>;
}

const SOUNDS_KEPT = 1000;

/** Plays a game with no window and no clock. Actions have their default bindings. */
export class Driver<State> {
  /** The last 1,000 tones, samples and sound files that the game played. */
  readonly sounds: Exclude<PlayedSound, { type: "stop" }>[] = [];
  /** The names of the last 1,000 effects and sound files that it played, such as "coin" or "sounds/door.ogg". */
  readonly effects: string[] = [];
  /** @internal */
  readonly simulation: Simulation;
  /** @internal */
  readonly opening: Opening;
  /** @internal Called before each tick. */
  onTick: ((record: TickRecord) => void) | undefined;
  private readonly players = new Map<number | undefined, DrivenPlayer>();
  /** @internal */
  protected player: number | undefined = SOLO_PLAYER.id;
  private lastId: number;
  private next: TickRecord = {};
  private quit = false;

  /** @internal */
  constructor(
    load: (origin: Origin) => LoadedGame,
    { seed = 0, saved = {}, bots }: DriveOptions,
    private readonly explain: (error: unknown) => unknown = (error) => error,
  ) {
    const game = this.explained(() => load(fixedOrigin(seed)));
    const entries = Object.entries(saved)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]): [string, string] => [
        key,
        encodeValue(key, value, assetsBehind.get(value as object) ?? game.assets),
      ]);
    if (bots && !game.code.bot)
      throw new Error("The game has no bot function, so no bots can join.");
    const count = this.explained(() =>
      checkWhole("The number of bots", bots ?? game.soloBots, 0, game.players - 1),
    );
    this.opening = { saved: entries, players: soloPlayers(count) };
    this.simulation = this.explained(() => Simulation.start(game, this.opening));
    this.lastId = this.simulation.world.players.size;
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
    this.simulation.forgetViews();
    return this.explained(() => this.simulation.draw(this.player));
  }

  /** What the game has saved. */
  get saved(): Record<string, unknown> {
    const { world, game } = this.simulation;
    return Object.fromEntries(
      Array.from(world.saved, ([key, json]) => {
        const { value } = decodeValue(key, json, game.assets);
        if (value instanceof Object) assetsBehind.set(value, game.assets);
        return [key, value];
      }),
    );
  }

  /** The file of the music that is playing, or "song". It is undefined while none is, or that is paused. */
  get music(): string | undefined {
    const { world, game } = this.simulation;
    if (!world.music || world.music.isPaused || musicTimeIn({ world, game }) === undefined)
      return undefined;
    return "file" in world.music ? world.music.file : "song";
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
      for (const [id, { queue }] of this.players) {
        const change = queue.take();
        if (change && id !== undefined) (record.inputs ??= []).push([id, change]);
      }
      this.next = {};
      this.onTick?.(record);
      this.note(this.explained(() => this.simulation.step(record)));
    }
    return this;
  }

  /**
   * Keeps keys or actions down from the next tick on.
   * @example
   * ```ts
   * const game = await driveFile("square");
   * game.hold("ArrowRight", "ArrowUp").step(5).release("ArrowUp").step(5);
   * ```
   */
  hold(...keys: AnyKey[]): this {
    return this.setKeys(keys, true);
  }

  /** Lets keys or actions go. */
  release(...keys: AnyKey[]): this {
    return this.setKeys(keys, false);
  }

  /**
   * Runs one tick with the keys down and one with them up.
   * @example
   * ```ts
   * const game = await driveFile("blocks");
   * game.tap("start").tap("left").tap("left");
   * ```
   */
  tap(...keys: AnyKey[]): this {
    return this.hold(...keys)
      .step()
      .release(...keys)
      .step();
  }

  /** Puts the pointer on a game pixel from the next tick on. */
  moveMouse(x: number, y: number): this {
    this.driven.queue.push({ type: "move", x, y });
    return this;
  }

  /** Puts just these fingers on the picture from the next tick on. The first is also the mouse. */
  touch(...fingers: { x: number; y: number; id?: number }[]): this {
    if (fingers.length > 0) this.moveMouse(fingers[0].x, fingers[0].y);
    const touches = fingers.map(({ x, y, id }, index): [number, number, number] => [
      id ?? index + 1,
      x,
      y,
    ]);
    this.driven.queue.push({ type: "touches", touches });
    return this.setKeys(["MouseLeft"], fingers.length > 0);
  }

  /** Types a text, which arrives in `input.text` from the next tick on. */
  type(text: string): this {
    for (const event of textEvents(text)) this.driven.queue.push(event);
    return this;
  }

  /**
   * Lets a player in at the next tick, and returns their id. Give an `id` to bring one back.
   * @example
   * ```ts
   * const game = await driveFile("paddles", { bots: 0 });
   * const guest = game.join("Guest");
   * game.as(guest).hold("up").step(30);
   * ```
   */
  join(
    name: string,
    { id = ++this.lastId, isBot = false }: { id?: number; isBot?: boolean } = {},
  ): number {
    (this.next.joins ??= []).push({ id, name, isBot, connected: true });
    return id;
  }

  /** Takes a player out at the next tick. */
  leave(id: number): this {
    (this.next.leaves ??= []).push(id);
    this.players.delete(id);
    return this;
  }

  /** Makes later keys, and `screen`, those of another player. With no id, `screen` is a watcher's. */
  as(id?: number): this {
    this.player = id;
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

  private get driven(): DrivenPlayer {
    const driven = this.players.get(this.player) ?? { queue: new InputQueue(), keys: new Set() };
    this.players.set(this.player, driven);
    return driven;
  }

  /** The keys change as one event, so that they land in one tick. */
  private setKeys(keys: AnyKey[], down: boolean): this {
    const { driven } = this;
    const { actions, bindings } = this.simulation.game;
    for (const key of keys.map((name) => checkKey(name, actions)))
      driven.keys[down ? "add" : "delete"](key);
    driven.queue.push({ type: "held", keys: withActions([...driven.keys], bindings) });
    return this;
  }

  private explained<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (error) {
      throw this.explain(error);
    }
  }

  private note({ sounds, played, quit }: Effects): void {
    for (const sound of sounds) if (sound.type !== "stop") this.sounds.push(sound);
    for (const name of played) this.effects.push(name);
    for (const list of [this.sounds, this.effects]) list.splice(0, list.length - SOUNDS_KEPT);
    this.quit = quit;
  }
}
