import { Screen, type Rect, type UpdateContext } from "../engine";
import type { Stage } from "../protocol/frame";
import type { Opening, PlayerInfo, SavedEntries, TickRecord } from "../protocol/record";
import { CONTEXT, notePlayersChanged, setRunning } from "./context/context";
import { namingFor } from "./context/key-names";
import { readOnlySavedData } from "./context/saved-data";
import { callGame } from "./game-call";
import type { GamePart } from "./game-error";
import { createStream, drawStream, type RandomStream } from "./globals/seeded-random";
import type { LoadedGame } from "./loaded-game";
import { Players, SOLO_PLAYER } from "./players";
import type { Changes } from "./scope/change";
import { Cursor } from "./scope/generators";
import { hashChanges, hasher } from "./state/hash";
import { combine } from "./state/hash-bytes";
import { pack, type PackOptions } from "./state/pack";
import type { Snapshot } from "./state/snapshot";
import { unpack } from "./state/unpack";
import { noEffects, playedMs, type Effects, type TickScope, type World } from "./world";

/** What a snapshot holds: a world, and how its game's module scope has changed. */
export interface WorldAndChanges extends World {
  changes: Changes;
}

/**
 * A game's code and its world. It knows nothing of time, and does nothing to the outside.
 *
 * The code's module scope is part of it, and there is only one of that. So starting or restoring a simulation
 * ends any other one of the same game, unless that is done within the other's `aside`. One that has been ended throws.
 */
export class Simulation implements TickScope {
  record: TickRecord = {};
  /** The effects of the last tick, or of `init`. */
  effects: Effects = noEffects();
  inputTick: number;
  /** Whether it has been drawn since the session last sorted what `draw` changes from what ticks do. */
  hasDrawn = false;
  private readonly players: Players;
  /** The game's views of the state as it is now. */
  private viewOf: ((viewer: number | undefined) => object) | undefined;
  private screen: Screen | undefined;

  private constructor(
    readonly game: LoadedGame,
    readonly world: World,
  ) {
    this.players = new Players(world);
    this.inputTick = world.tick - 1;
    game.scope.turn.holder = this;
  }

  /** Runs `init`, and lets the first players join. */
  static start(game: LoadedGame, { saved, players }: Opening): Simulation {
    return Simulation.init(game, game.origin.seed, saved).join(players);
  }

  /** Runs `init`, with the module scope as the script left it. */
  static init(game: LoadedGame, seed: number, saved: SavedEntries): Simulation {
    const simulation = new Simulation(game, {
      tick: 0,
      seed,
      random: createStream(seed),
      clock: { tick: 0, playedMs: 0, fps: game.fps },
      players: new Map(),
      saved: new Map(saved),
      size: null,
      caption: "",
      dialogs: [],
      dialogsShown: 0,
      music: null,
      loops: [],
      state: {},
    });
    workOn(game, () => game.scope.reset());
    simulation.world.state = simulation.call("init", () => {
      const state: unknown = game.code.init({ ...CONTEXT });
      if (typeof state === "object" && state !== null) return state;
      throw new TypeError(
        `init returned ${String(state)}, but the state is an object: init: () => ({ x: 0 })`,
      );
    });
    return simulation;
  }

  /** Goes on from a snapshot, which other code may have made. */
  static restore(game: LoadedGame, snapshot: Snapshot): Simulation {
    return Simulation.of(
      game,
      workOn(game, () => unpackWorld(game, snapshot)),
    );
  }

  /** Goes on from a world that has been unpacked. */
  static of(game: LoadedGame, { changes, ...world }: WorldAndChanges): Simulation {
    workOn(game, () => applyChanges(game, changes));
    game.scope.caches.noteState(changes);
    // The size of the saved data is kept for each Map, and a restore has changed this one.
    return new Simulation(game, { ...world, saved: new Map(world.saved) });
  }

  get stage(): Stage {
    return stageOf(this.game, this.world);
  }

  /** By the id of its file, the part of each imported map that was drawn last. */
  get mapsInView(): Record<string, Rect> {
    return Object.fromEntries(
      this.game.assets.imports.flatMap(({ file, value }) => {
        const area = this.screen?.mapsInView.get(value);
        return area ? [[file, area]] : [];
      }),
    );
  }

  /** A hash of the state, of the random stream and of what the bots remember. */
  get stateHash(): number {
    const { state, random, players } = this.world;
    const memories = Array.from(players.values(), ({ memory }) => memory);
    return (
      combine(
        this.inTurn(() => hasher(this.game.scope)([state, memories])),
        random.position,
      ) >>> 0
    );
  }

  /**
   * A hash of what ticks have changed in the module scope: in all of it, in what is the game's own, or in the light part of
   * that. Looking through bulk data and the packages takes too long for every tick.
   */
  scopeHash(part: "all" | "game" | "light"): number {
    const { scope } = this.game;
    return this.inTurn(() => {
      const changes = scope.caches.leaveOut(
        part === "light" ? scope.changesOf(scope.own.light) : scope.changes(),
      );
      const counted = [...changes].filter(
        ([object]) => part !== "game" || scope.nameOf(object)!.owner === "game",
      );
      return hashChanges(new Map(counted), scope, hasher(scope)) >>> 0;
    });
  }

  /** `changes` are all those of the module scope, if they have just been looked for. */
  snapshot(options: PackOptions = {}, changes?: Changes): Snapshot {
    const { scope } = this.game;
    return this.inTurn(() => {
      changes ??= scope.changes();
      const keepsCaches = options.isTemporary || scope.caches.areKept;
      return pack(
        { ...this.world, changes: keepsCaches ? changes : scope.caches.leaveOut(changes) },
        scope,
        options,
      );
    });
  }

  /** Does work that starts or restores other simulations, and then makes this one as it was. */
  aside<Result>(work: () => Result): Result {
    const { game } = this;
    const snapshot = this.snapshot({ isTemporary: true });
    try {
      return work();
    } finally {
      workOn(game, () => {
        const { changes, ...world } = unpackWorld(game, snapshot);
        applyChanges(game, changes);
        Object.assign(this.world, world, { saved: new Map(world.saved) });
      });
      game.scope.turn.holder = this;
      this.viewOf = undefined;
    }
  }

  /** Lets the players in who are there before the first tick. */
  join(players: PlayerInfo[]): this {
    this.call("init", () => this.admit(players));
    return this;
  }

  /** Runs one tick. If it throws, the world is half changed and must be restored. */
  step(record: TickRecord): Effects {
    const { world } = this;
    this.record = record;
    this.effects = noEffects();
    this.viewOf = undefined;
    this.inputTick = world.tick;
    const { fps, scope } = this.game;
    if (world.clock.fps !== fps) world.clock = { tick: world.tick, playedMs: playedMs(world), fps };
    if (record.saved) world.saved = new Map(record.saved);
    if (record.answer) world.dialogs = world.dialogs.filter(({ id }) => id !== record.answer?.id);
    const run = (): void => {
      const { code, setValues } = this.game;
      if (record.sets) setValues?.(world.state, record.sets);
      for (const id of record.leaves ?? []) {
        const player = this.players.remove(id);
        if (player) code.leave?.(world.state, player, this.updateContext());
        world.loops = world.loops.filter(({ to }) => to !== id);
      }
      this.admit(record.joins ?? []);
      for (const [id, change] of record.inputs ?? []) this.players.change(id, change);
      this.players.playBots(this.game);
      code.update(world.state, this.updateContext());
    };
    if (!record.skip) this.call("update", () => scope.caches.watchTick(run));
    if (record.close && !this.effects.refusedClose) this.effects.quit = true;
    world.tick++;
    return this.effects;
  }

  /** Draws for a player, or for a watcher. The returned screen is drawn over by the next call. `disguise` gives what the game gets in its place. */
  draw(viewer: number | undefined, disguise?: (screen: Screen) => Screen): Screen {
    const screen = (this.screen = blankScreen(
      this.world.size ?? this.game,
      this.screen,
      playedMs(this.world),
    ));
    const { tick } = this.world;
    const players = this.players.list;
    const context = {
      tick,
      viewer,
      players,
      saved: readOnlySavedData(this),
      ...namingFor(this.game.actions, viewer, this.game.code.view ? undefined : this.world.players),
    };
    this.look((viewOf) =>
      this.game.code.draw(viewOf(viewer), disguise?.(screen) ?? screen, context),
    );
    return screen;
  }

  /** Lends out what each viewer sees: their view if the game has views, or else the state. */
  look<Result>(use: (viewOf: (viewer: number | undefined) => object) => Result): Result {
    const { tick, state } = this.world;
    this.hasDrawn = true;
    const look = (): Result =>
      use((this.viewOf ??= this.game.code.view?.see(state) ?? (() => state)));
    return this.call("draw", () => this.game.scope.caches.watchDraw(look), drawStream(tick));
  }

  /** For when something other than a tick has changed the state. */
  forgetViews(): void {
    this.viewOf = undefined;
  }

  private call<Result>(
    part: GamePart,
    call: () => Result,
    random: RandomStream = this.world.random,
  ): Result {
    const { game, world } = this;
    this.checkTurn();
    setRunning(this);
    const surroundings = { origin: game.origin, random, playedMs: playedMs(world) };
    return callGame(part, surroundings, call, part === "update" ? world.tick : undefined);
  }

  private inTurn<Result>(work: () => Result): Result {
    this.checkTurn();
    return workOn(this.game, work);
  }

  private checkTurn(): void {
    if (this.game.scope.turn.holder !== this)
      throw new Error(
        "This simulation is stale: another one of its game has been started or restored since.",
      );
  }

  private admit(players: PlayerInfo[]): void {
    for (const info of players) {
      const player = this.players.admit(info);
      if (player) this.game.code.join?.(this.world.state, player, this.updateContext());
    }
  }

  private updateContext(): UpdateContext {
    const { list, firstInput } = this.players;
    return { ...CONTEXT, input: firstInput, players: list, tick: this.world.tick };
  }
}

/** Runs the engine's own work on a game's state, which does not count against the game's time. */
export function workOn<Result>({ origin }: LoadedGame, work: () => Result): Result {
  return callGame("snapshot", { origin, random: createStream(0), playedMs: 0 }, work);
}

/** Resets the module scope, and unpacks a snapshot without yet making its changes there. */
export function unpackWorld({ scope }: LoadedGame, snapshot: Snapshot): WorldAndChanges {
  scope.turn.holder = undefined;
  scope.reset();
  const { objects, lock } = unpack(snapshot, scope);
  lock();
  notePlayersChanged();
  return objects[0] as WorldAndChanges;
}

function applyChanges({ scope }: LoadedGame, changes: Changes): void {
  scope.apply(changes);
  Cursor.openAll();
}

/** A copy of a snapshot's world to look at. It disturbs no simulation. */
export function readWorld(game: LoadedGame, snapshot: Snapshot): WorldAndChanges {
  return workOn(
    game,
    () => unpack(snapshot, game.scope, { asCopy: true }).objects[0] as WorldAndChanges,
  );
}

/** The stage for the first player. Without a world, it is that of a game that has not begun. The caller knows the name of its saves, and fills in `game`. */
export function stageOf(game: LoadedGame, world?: World): Stage {
  const { title, controls, fps, actions, namedKeys, touchPad, inputUse, players } = game;
  return {
    caption: world?.caption || title,
    controls,
    fps,
    dialog: world?.dialogs[0] ?? null,
    music: world?.music ?? null,
    game: "",
    actions,
    namedKeys,
    usedKeys: [...inputUse.keys],
    touchPad,
    typing: inputUse.typingOf(SOLO_PLAYER.id, world?.tick ?? 0),
    seatsPads: players > 1,
    isFull: (world?.players.size ?? 0) >= players,
  };
}

/** A screen to draw a picture on. It is the last one, reset, if that has the size. */
export function blankScreen(
  { width, height }: Pick<Screen, "width" | "height">,
  last?: Screen,
  timeMs: number = 0,
): Screen {
  const screen = last?.width === width && last.height === height ? last : new Screen(width, height);
  screen.reset(timeMs);
  return screen;
}
