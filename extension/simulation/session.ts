import type { Screen } from "../engine";
import type { SessionMessage } from "../protocol/runtime-messages";
import { STALL_MS } from "../protocol/limits";
import type { Deflate } from "../assets/picture-codec";
import { applyChanges } from "../protocol/record";
import type { PlayerInfo, Recording, TickRecord } from "../protocol/record";
import { GameError, repeated } from "./game-call";
import type { LoadedGame } from "./loaded-game";
import { carryOver, firstVersion } from "./reload/carry-over";
import { StateInspector } from "./reload/state-inspector";
import { Simulation } from "./simulation";
import { restoreFromFile } from "./state/restore-from-file";
import { rerun, Timeline, type Version } from "./history/timeline";
import type { PlayedSound } from "./played-sound";
import type { Effects } from "./world";

/** All that a session needs from the platform that it runs on. */
export interface Surroundings {
  send(message: SessionMessage): void;
  /** The session stands still from now until it is run again. */
  fail(error: unknown): void;
  nowMs(): number;
  /** Calls back after the messages that are waiting. */
  soon(call: () => void): void;
  deflate: Deflate;
  /** The saved data as it really is, which a world from the past may disagree with. */
  saved: Map<string, string>;
  /** Whether the game has an author, and can be reloaded. */
  developing: boolean;
}

/** Whoever plays a session: one person, or a match. */
export interface Audience {
  /** How far back the game can go. Absent if it never does. */
  readonly historySeconds?: number;
  /** Who is there when the game starts. */
  firstPlayers(game: LoadedGame): PlayerInfo[];
  /** Adds the players' part to the next tick's record. */
  fillRecord(record: TickRecord): void;
  hear(sound: PlayedSound): void;
  /** The world is new or has gone back, so the next record must say how things stand. */
  restate(): void;
}

const PROGRESS_SECONDS = 0.25;
/** With no history and no reload, a snapshot serves only to undo a tick that threw. */
const RARE_SNAPSHOT_SECONDS = 5;

/** A running game: it runs and records ticks, swaps code, and survives what the game throws. */
export class Session {
  readonly timeline: Timeline;
  /** The newest code that has loaded. */
  version: Version;
  /** The code of `simulation`, which is older while a moment before a reload is shown. */
  shown: Version;
  /** Set until the session is run, and after a failure or the game's end. */
  standing = true;
  /** What the next tick gets besides the players' part. */
  next: TickRecord = {};
  /** The record of the tick at the timeline's end, if that threw. It runs again after the fix. */
  failedRecord: TickRecord | undefined;
  /** A replay has all its records from the start, and takes no input. */
  readonly isReplay: boolean;
  private readonly inspector: StateInspector | undefined;
  private reportedTick = 0;

  private constructor(
    private readonly outside: Surroundings,
    private readonly audience: Audience,
    public simulation: Simulation,
    replayed?: TickRecord[],
  ) {
    const { developing } = outside;
    const snapshot = simulation.snapshot();
    const version = developing ? firstVersion(simulation, snapshot) : { game: simulation.game };
    const leastSeconds = developing || audience.historySeconds ? undefined : RARE_SNAPSHOT_SECONDS;
    this.version = this.shown = version;
    this.timeline = new Timeline({ tick: this.tick, snapshot, version }, replayed, leastSeconds);
    this.isReplay = replayed !== undefined;
    if (developing) this.inspector = new StateInspector(outside.send);
    audience.restate();
  }

  static start(outside: Surroundings, audience: Audience, game: LoadedGame, seed: number): Session {
    const simulation = Simulation.start(
      game,
      seed,
      [...outside.saved],
      audience.firstPlayers(game),
    );
    const session = new Session(outside, audience, simulation);
    session.reportCheckpoint();
    session.carryOut(simulation.effects);
    return session;
  }

  /** Goes on where a process that died had got to. `reload` must follow. */
  static resume(
    outside: Surroundings,
    audience: Audience,
    game: LoadedGame,
    from: Recording,
  ): Session {
    const session = new Session(outside, audience, rerun(game, from.start, from.records));
    session.savedChanged();
    return session;
  }

  static replay(
    outside: Surroundings,
    audience: Audience,
    game: LoadedGame,
    from: Recording,
  ): Session {
    return new Session(outside, audience, restoreFromFile(game, from.start), from.records);
  }

  get tick(): number {
    return this.simulation.world.tick;
  }

  /**
   * Swaps the code and keeps the state. If the new code throws, the state is untouched. In the past,
   * the records of the future stay, to be run by the new code.
   */
  reload(game: LoadedGame): void {
    const { timeline, tick, shown } = this;
    const before = this.simulation.snapshot();
    const { seed, saved } = this.simulation.world;
    const now = { seed, saved: this.isReplay ? saved : this.outside.saved };
    const { simulation, version } = carryOver(before, now, shown, game);
    const snapshot = simulation.snapshot();
    const text = version.restartReason;
    this.outside.send(
      text
        ? { type: "notice", notice: { kind: "init", text, offersRestart: true } }
        : { type: "withdraw", kind: "init" },
    );
    this.simulation = simulation;
    this.version = this.shown = version;
    this.inspector?.reset();
    timeline.mark({ tick, snapshot: before, version: shown });
    timeline.mark({ tick, snapshot, version });
    timeline.forgetPictures(tick);
    // The future that the new code works out saves nothing, and will disagree with what is saved.
    if (tick < timeline.end) this.savedChanged();
    this.reportCheckpoint();
  }

  /** Makes the moment that is shown the present, under the newest code. */
  dropFuture(): void {
    const { timeline, tick } = this;
    if (tick === timeline.end) return;
    timeline.cut(tick);
    this.failedRecord = undefined;
    this.audience.restate();
    this.savedChanged();
    if (this.shown === this.version) this.markCheckpoint();
    else this.reload(this.version.game);
  }

  /** Takes a checkpoint of the present, which is what ticks that run again are checked against. */
  markPresent(): void {
    const { tick, timeline } = this;
    try {
      if (tick === timeline.end && tick > timeline.latest.tick) this.markCheckpoint();
    } catch (error) {
      this.fail(error);
    }
  }

  markCheckpoint(): void {
    this.timeline.mark({
      tick: this.tick,
      snapshot: this.simulation.snapshot(),
      version: this.shown,
    });
    this.reportCheckpoint();
  }

  /** Runs ticks, and returns the time that one took. */
  advance(ticks: number): number {
    const startMs = this.outside.nowMs();
    let ran = 0;
    try {
      while (ran < ticks && !this.standing) {
        this.runTick();
        ran++;
        // A slow game plays slowly. Catching up would starve it of frames and input.
        if (this.outside.nowMs() - startMs > STALL_MS) break;
      }
    } catch (error) {
      this.fail(error);
    }
    return ran && (this.outside.nowMs() - startMs) / ran;
  }

  /** Undefined if the game's `draw` throws. With `again`, it neither logs nor stops at breakpoints. */
  draw(viewer: number | undefined, again: boolean = false): Screen | undefined {
    const { simulation } = this;
    const { twin } = simulation.game;
    try {
      const drawn = again && twin ? Simulation.restore(twin, simulation.snapshot()) : simulation;
      return again || this.standing ? repeated(() => drawn.draw(viewer)) : drawn.draw(viewer);
    } catch (error) {
      if (!this.standing) this.fail(error);
      return undefined;
    }
  }

  /** The saved data is not what the world holds, as when another window has changed it. */
  savedChanged(): void {
    this.next.saved = [...this.outside.saved];
    if (this.failedRecord) this.failedRecord.saved = this.next.saved;
  }

  /** Stops the game, on the last state that is known to be whole. */
  fail(error: unknown): void {
    this.standing = true;
    this.outside.fail(error);
    if (!(error instanceof GameError) || error.part === "draw") return;
    const { timeline } = this;
    const { tick, snapshot, version } = timeline.latest;
    try {
      // A state too large to snapshot could not be reloaded, so that failure goes back further.
      if (error.part === "update") {
        this.simulation = rerun(version.game, snapshot, timeline.slice(tick));
        return;
      }
    } catch {
      // The game is not deterministic, and ticks that once succeeded now throw.
    }
    this.simulation = rerun(version.game, snapshot, []);
    timeline.cut(tick);
    this.failedRecord = undefined;
    this.audience.restate();
    this.savedChanged();
    this.reportCheckpoint();
  }

  private runTick(): void {
    const record = (this.failedRecord ??= this.takeRecord());
    const effects = this.simulation.step(record);
    this.failedRecord = undefined;
    const { timeline } = this;
    timeline.append(record);
    this.carryOut(effects);

    const { tick, outside } = this;
    if (tick >= timeline.nextDue) this.markCheckpoint();
    else if (
      outside.developing &&
      tick - this.reportedTick >= PROGRESS_SECONDS * this.simulation.game.fps
    ) {
      outside.send({ type: "progress", records: timeline.slice(this.reportedTick) });
      this.reportedTick = tick;
    }
  }

  private takeRecord(): TickRecord {
    const record = this.next;
    this.next = {};
    this.audience.fillRecord(record);
    return record;
  }

  private carryOut({ sounds, saves, quit }: Effects): void {
    for (const sound of sounds) this.audience.hear(sound);
    if (saves.length > 0) {
      applyChanges(this.outside.saved, saves);
      if (this.next.saved) this.savedChanged();
      this.outside.send({ type: "save", changes: saves });
    }
    if (quit) {
      this.standing = true;
      this.outside.send({ type: "quit" });
    }
  }

  /** The supervisor keeps the latest checkpoint, so that a fix can go on after a hang. */
  private reportCheckpoint(): void {
    const { timeline, outside } = this;
    const { tick, snapshot } = timeline.latest;
    this.reportedTick = tick;
    this.inspector?.inspect(timeline);
    if (this.isReplay) return timeline.thin();
    timeline.trim(this.audience.historySeconds ?? 0);
    const { json, buffers } = snapshot;
    if (outside.developing)
      outside.send({ type: "progress", start: { json, buffers }, records: [] });
  }
}
