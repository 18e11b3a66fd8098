import { Screen, type InitContext, type UpdateContext } from "../engine";
import type { Stage } from "../protocol/frame";
import type { PlayerInfo, SavedEntries, TickRecord } from "../protocol/record";
import { nameKeys } from "./context/key-names";
import { createSavedData, readOnlySavedData } from "./context/saved-data";
import { createSound } from "./context/sound";
import { createWindow } from "./context/window";
import { callGame } from "./game-call";
import type { LoadedGame } from "./loaded-game";
import { Players } from "./players";
import { createStream, drawStream } from "./seeded-random";
import { pack, type Snapshot } from "./state/pack";
import { unpack } from "./state/unpack";
import { noEffects, type Effects, type TickScope, type World } from "./world";

/** A game's code and its world. It knows nothing of time, and does nothing to the outside. */
export class Simulation implements TickScope {
  record: TickRecord = {};
  /** The effects of the last tick, or of `init`. */
  effects: Effects = noEffects();
  private readonly players: Players;
  /** The game's views of the state as it is now. */
  private viewOf: ((viewer: number | undefined) => object) | undefined;
  private screen: Screen | undefined;
  private readonly context: InitContext = {
    sound: createSound(this),
    window: createWindow(this),
    saved: createSavedData(this),
  };

  private constructor(
    readonly game: LoadedGame,
    readonly world: World,
  ) {
    this.players = new Players(world);
  }

  /** Runs `init`, and lets the first players join. */
  static start(
    game: LoadedGame,
    seed: number,
    saved: SavedEntries,
    players: PlayerInfo[],
  ): Simulation {
    const simulation = new Simulation(game, {
      tick: 0,
      seed,
      random: createStream(seed),
      players: new Map(),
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
    callGame("init", world.random, () => simulation.admit(players));
    return simulation;
  }

  /** Goes on from a snapshot, which other code may have made. */
  static restore(game: LoadedGame, snapshot: Snapshot): Simulation {
    const world = callGame("snapshot", createStream(0), () => unpack(snapshot, game.classes));
    return new Simulation(game, world as World);
  }

  get stage(): Stage {
    return stageOf(this.game, this.world);
  }

  snapshot(): Snapshot {
    return callGame("snapshot", createStream(0), () => pack(this.world, this.game.classes));
  }

  /** Runs one tick. If it throws, the world is half changed and must be restored. */
  step(record: TickRecord): Effects {
    const { world } = this;
    this.record = record;
    this.effects = noEffects();
    this.viewOf = undefined;
    this.players.beginTick();
    if (record.saved) world.saved = new Map(record.saved);
    if (record.answer) world.dialogs = world.dialogs.filter(({ id }) => id !== record.answer?.id);
    const run = (): void => {
      const { code } = this.game;
      for (const id of record.leaves ?? []) {
        const player = this.players.remove(id);
        if (player) code.leave?.(world.state, player, this.updateContext());
      }
      this.admit(record.joins ?? []);
      for (const [id, change] of record.inputs ?? []) this.players.change(id, change);
      this.players.playBots(this.game);
      code.update(world.state, this.updateContext());
    };
    callGame("update", world.random, run, world.tick);
    if (record.close && !this.effects.refusedClose) this.effects.quit = true;
    world.tick++;
    return this.effects;
  }

  /** Draws for a player, or for a watcher. The returned screen is drawn over by the next call. */
  draw(viewer: number | undefined): Screen {
    const screen = (this.screen = blankScreen(this.context.window, this.screen));
    const { tick, saved } = this.world;
    const players = this.players.list;
    const context = { tick, viewer, players, saved: readOnlySavedData(saved), nameKeys };
    this.look((viewOf) => this.game.code.draw(viewOf(viewer), screen, context));
    return screen;
  }

  /** Lends out what each viewer sees: their view if the game has views, or else the state. */
  look<Result>(use: (viewOf: (viewer: number | undefined) => object) => Result): Result {
    const { tick, state } = this.world;
    return callGame("draw", drawStream(tick), () => {
      this.viewOf ??= this.game.code.view?.see(state) ?? (() => state);
      return use(this.viewOf);
    });
  }

  /** For when something other than a tick has changed the state. */
  forgetViews(): void {
    this.viewOf = undefined;
  }

  private admit(players: PlayerInfo[]): void {
    for (const info of players) {
      const player = this.players.admit(info);
      if (player) this.game.code.join?.(this.world.state, player, this.updateContext());
    }
  }

  private updateContext(): UpdateContext {
    const { list, firstInput } = this.players;
    return { ...this.context, input: firstInput, players: list, tick: this.world.tick };
  }
}

/** Without a world, it is the stage of a game that has not begun. */
export function stageOf({ title, controls, fps }: LoadedGame, world?: World): Stage {
  const [dialog, music] = [world?.dialogs[0] ?? null, world?.music ?? null];
  return { caption: world?.caption || title, controls, fps, dialog, music };
}

/** A screen to draw a picture on. It is the last one, reset, if that has the size. */
export function blankScreen(
  { width, height }: Pick<Screen, "width" | "height">,
  last?: Screen,
): Screen {
  const screen = last?.width === width && last.height === height ? last : new Screen(width, height);
  screen.reset();
  return screen;
}
