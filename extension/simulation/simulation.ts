import { Screen } from "../engine";
import type { InitContext } from "../engine";
import type { Stage } from "../protocol/frame";
import type { SavedEntries, TickRecord } from "../protocol/record";
import { createSavedData } from "./context/saved-data";
import { createSound } from "./context/sound";
import type { TickScope } from "./context/tick-scope";
import { createWindow } from "./context/window";
import { callGame } from "./game-call";
import { advanceInput, createInputState, readInput } from "./input-state";
import type { LoadedGame } from "./loaded-game";
import { createStream } from "./seeded-random";
import { pack, type Snapshot } from "./state/pack";
import { unpack } from "./state/unpack";
import { noEffects, type Effects, type World } from "./world";

/** A game's code and its world. It knows nothing of time, and does nothing to the outside. */
export class Simulation implements TickScope {
  record: TickRecord = {};
  /** The effects of the last tick, or of `init`. */
  effects: Effects = noEffects();
  private screen: Screen | undefined;
  private readonly context: InitContext = {
    sound: createSound(this),
    window: createWindow(this),
    saved: createSavedData(this),
  };

  private constructor(
    readonly game: LoadedGame,
    readonly world: World,
  ) {}

  /** Runs `init`. */
  static start(game: LoadedGame, seed: number, saved: SavedEntries): Simulation {
    const simulation = new Simulation(game, {
      tick: 0,
      seed,
      random: createStream(seed),
      input: createInputState(),
      saved: new Map(saved),
      size: null,
      caption: "",
      dialogs: [],
      dialogsShown: 0,
      music: null,
      state: {},
    });
    const { world, context } = simulation;
    world.state = callGame("init", world.random, () => {
      const state: unknown = game.code.init(context);
      if (typeof state === "object" && state !== null) return state;
      throw new TypeError(
        `init returned ${String(state)}, but the state is an object: init: () => ({ x: 0 })`,
      );
    });
    return simulation;
  }

  /** Goes on from a snapshot, which other code may have made. */
  static restore(game: LoadedGame, snapshot: Snapshot): Simulation {
    const world = callGame("snapshot", createStream(0), () => unpack(snapshot, game.classes));
    return new Simulation(game, world as World);
  }

  get stage(): Stage {
    const { game, world } = this;
    return {
      caption: world.caption || game.title,
      controls: game.controls,
      fps: game.fps,
      dialog: world.dialogs[0] ?? null,
      music: world.music,
    };
  }

  snapshot(): Snapshot {
    return callGame("snapshot", createStream(0), () => pack(this.world, this.game.classes));
  }

  /** Runs one tick. If it throws, the world is half changed and must be restored. */
  step(record: TickRecord): Effects {
    const { world } = this;
    this.record = record;
    this.effects = noEffects();
    advanceInput(world.input, record.input);
    if (record.saved) world.saved = new Map(record.saved);
    if (record.answer) world.dialogs = world.dialogs.filter(({ id }) => id !== record.answer?.id);
    const context = { ...this.context, input: readInput(world.input), tick: world.tick };
    callGame("update", world.random, () => this.game.code.update(world.state, context));
    if (record.close && !this.effects.refusedClose) this.effects.quit = true;
    world.tick++;
    return this.effects;
  }

  /** The returned screen is drawn over by the next call. */
  draw(): Screen {
    const { tick, seed, state } = this.world;
    const { width, height } = this.context.window;
    if (this.screen?.width !== width || this.screen.height !== height) {
      this.screen = new Screen(width, height);
    }
    const screen = this.screen;
    screen.reset();
    // Draws are skipped and repeated, so they must not take from the stream that updates use.
    callGame("draw", createStream(~seed + tick), () =>
      this.game.code.draw(state, screen, { tick }),
    );
    return screen;
  }
}
