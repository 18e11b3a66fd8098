import { clamp, type Screen } from "../engine";
import { STALL_MS } from "../protocol/limits";
import type { Opening, PlayerInfo, Recording, TickRecord } from "../protocol/record";
import type { PlayedSound } from "../protocol/sounds";
import { asRerun } from "./game-call";
import { GameError } from "./game-error";
import { Recorder, type RecorderOptions } from "./history/recorder";
import { extend, momentAt, rerun, type Moment } from "./history/rewind";
import type { Checkpoint, Timeline, Version } from "./history/timeline";
import type { LoadedGame } from "./loaded-game";
import { applyChanges } from "./saved-changes";
import { Simulation } from "./simulation";
import { restoreFromFile } from "./state/restore-from-file";
import type { Snapshot } from "./state/snapshot";
import type { Effects } from "./world";

/** Hears of a run's input before the game does, so that it is known even if the game then throws or hangs. */
export interface InputListener {
  onStart(opening: Opening): void;
  /** What was known of this tick, and of later ones, no longer holds. */
  onTick(tick: number, record: TickRecord): void;
}

/** What a session is given by the runtime. */
export interface SessionOptions extends RecorderOptions {
  /** Reports what the game threw. */
  fail(error: unknown): void;
  /** The saved data as it really is, which a world from the past may disagree with. */
  saved: Map<string, string>;
  inputListener?: InputListener;
}

/**
 * Ticks run only while a session is "running". It has "failed" when the game threw, and may be tried
 * again. It is "suspended" while there is no code that it could go on with, and "ended" once the game
 * has quit. A reload makes it run again from any of these.
 */
export type SessionStatus = "running" | "failed" | "suspended" | "ended";

/** Adds the players' input to a tick's record. `inFull` asks for all that is down, not only for changes. */
export type FillRecord = (record: TickRecord, inFull: boolean) => void;

/** One run of a game: it runs and records ticks, goes through its past, swaps code, and survives errors. */
export class Session {
  readonly recorder: Recorder;
  readonly timeline: Timeline;
  /** A replay has all its records from the start, and takes no input. */
  readonly isReplay: boolean;
  /** Hears how long each tick took that was played, or stepped through. */
  onTimed: ((tick: number, ms: number) => void) | undefined;
  private state: SessionStatus = "running";
  /** What is shown. Before a reload, that has older code than `newest`. */
  private moment: Moment;
  private newest: Version;
  /** What the next tick gets besides the players' input. */
  private next: TickRecord = {};
  /** The record of the tick at the timeline's end, if that threw. It runs again after the fix. */
  private failedRecord: TickRecord | undefined;
  /** Set while the world may have other keys down than the players have, as after going back. */
  private needsFullInput = true;

  private constructor(
    private readonly options: SessionOptions,
    moment: Moment,
    opening?: Opening,
    replayed?: TickRecord[],
    future?: TickRecord[],
  ) {
    this.moment = moment;
    this.newest = moment.version;
    this.recorder = new Recorder(options, moment, opening, replayed, future);
    this.timeline = this.recorder.timeline;
    this.isReplay = replayed !== undefined;
  }

  static start(options: SessionOptions, game: LoadedGame, players: PlayerInfo[]): Session {
    const opening = { saved: [...options.saved], players };
    options.inputListener?.onStart(opening);
    const session = new Session(options, begin(game, opening, options), opening);
    session.recorder.report(session.simulation);
    session.carryOut(session.simulation.effects);
    return session;
  }

  /** Starts a run again, with its input as a future that is yet to be worked out. Nothing is saved on the way there. */
  static again(options: SessionOptions, game: LoadedGame, { start, records }: Recording): Session {
    const moment = asRerun(() => begin(game, start as Opening, options));
    const session = new Session(options, moment, start as Opening, undefined, records);
    session.savedChanged();
    return session;
  }

  /** Goes on where a process that died had got to. `reload` must follow. */
  static resume(options: SessionOptions, game: LoadedGame, { start, records }: Recording): Session {
    if ("obstacle" in start)
      throw new Error(
        `Its state could not leave the process that was ended, since ${start.obstacle}.`,
      );
    return new Session(options, withVersion(rerun(game, start as Snapshot, records), options));
  }

  /** Goes on from the game of a match's last host. The saved data is what that host had shared. */
  static inherit(options: SessionOptions, game: LoadedGame, from: Recording): Session {
    const session = Session.resume(options, game, from);
    for (const [key, json] of session.simulation.world.saved) {
      options.saved.set(key, json);
      game.savedReads.set(key, json);
    }
    return session;
  }

  static replay(options: SessionOptions, game: LoadedGame, from: Recording): Session {
    return new Session(
      options,
      withVersion(restoreFromFile(game, from.start), options),
      undefined,
      from.records,
    );
  }

  get status(): SessionStatus {
    return this.state;
  }

  get isRunning(): boolean {
    return this.state === "running";
  }

  get simulation(): Simulation {
    return this.moment.simulation;
  }

  get tick(): number {
    return this.simulation.world.tick;
  }

  /** The newest code that has loaded. */
  get version(): Version {
    return this.newest;
  }

  /** The record that the tick at the timeline's end will have, as far as it is known. */
  get upcoming(): TickRecord {
    return this.failedRecord ?? this.next;
  }

  /** The records from a tick on, with that of a tick that threw. */
  recordsSince(tick: number): TickRecord[] {
    return [...this.timeline.slice(tick), ...(this.failedRecord ? [this.failedRecord] : [])];
  }

  /** Runs new ticks, and returns their sounds and the time that one took. `onRun` gets the record of each that has succeeded. */
  advance(
    ticks: number,
    fill: FillRecord,
    onRun?: (record: TickRecord) => void,
  ): { sounds: PlayedSound[]; updateMs: number } {
    const { nowMs } = this.options;
    const startMs = nowMs();
    const sounds: PlayedSound[] = [];
    let ran = 0;
    try {
      while (ran < ticks && this.isRunning) {
        for (const sound of this.runTick(fill, onRun).sounds) sounds.push(sound);
        ran++;
        // A slow game plays slowly. Catching up would starve it of frames and input.
        if (nowMs() - startMs > STALL_MS) break;
      }
    } catch (error) {
      this.fail(error);
    }
    return { sounds, updateMs: ran && (nowMs() - startMs) / ran };
  }

  /** Undefined if the game's `draw` throws. With `again`, it neither logs nor stops at breakpoints. */
  draw(viewer: number | undefined, again: boolean = false): Screen | undefined {
    const { simulation, isRunning } = this;
    const { plainCopy } = simulation.game;
    try {
      if (again && plainCopy) {
        const snapshot = simulation.snapshot();
        return simulation.aside(() =>
          asRerun(() => Simulation.restore(plainCopy, snapshot).draw(viewer)),
        );
      }
      return again || !isRunning ? asRerun(() => simulation.draw(viewer)) : simulation.draw(viewer);
    } catch (error) {
      if (isRunning) this.fail(error);
      return undefined;
    }
  }

  /** Gives the next tick the answer to the open message box. False if that box is gone. */
  answer(id: number, button: number | null): boolean {
    const { dialog } = this.simulation.stage;
    if (dialog?.id !== id) return false;
    this.next.answer = { id, button: dialog.buttons[button ?? -1] ?? null };
    return true;
  }

  /** Tells the next tick that the player wants to close the game. */
  requestClose(): void {
    this.next.close = true;
  }

  /** The saved data is not what the world holds, as when another window has changed it. */
  savedChanged(): void {
    this.next.saved = [...this.options.saved];
    if (this.failedRecord) this.failedRecord.saved = this.next.saved;
  }

  /**
   * Swaps the code and keeps the state. If the new code throws, the state is untouched. In the past,
   * the records of the future stay, to be run by the new code.
   */
  reload(game: LoadedGame, isDraft: boolean = false): void {
    const { timeline, tick, options } = this;
    const { simulation: old, version: oldVersion } = this.moment;
    const before = this.recorder.snapshot(old);
    const saved = [...(this.isReplay ? old.world.saved : options.saved)];
    let carried: Moment & { snapshot: Snapshot };
    try {
      carried = options.reloader!.carryOver(this.moment, before, game, saved);
    } catch (error) {
      this.moment = {
        simulation: Simulation.restore(oldVersion.game, before),
        version: oldVersion,
      };
      throw error;
    }
    const { simulation, version, snapshot } = carried;
    version.isDraft = isDraft;
    this.moment = { simulation, version };
    this.newest = version;
    this.state = "running";
    this.recorder.markReload(
      { tick, snapshot: before, version: oldVersion },
      { tick, snapshot, version },
      simulation,
    );
    // The future that the new code works out saves nothing, and will disagree with what is saved.
    if (tick < timeline.end) this.savedChanged();
  }

  suspend(): void {
    this.state = "suspended";
  }

  /** Lets a game that has failed try again, with the same code. */
  recover(): void {
    if (this.state !== "failed") return;
    this.state = "running";
    this.options.send({ type: "recovered" });
  }

  /** Lets a game that has failed go on without the tick that threw, which might throw every time. */
  skipFailure(): void {
    if (this.state !== "failed") return;
    if (this.failedRecord) {
      this.cutAt(this.tick);
      this.failedRecord = { skip: true };
    }
    this.recover();
  }

  /** Stops the game, on the last state that is known to be whole. */
  fail(error: unknown): void {
    this.reportFailure(error);
    if (!(error instanceof GameError) || error.part === "draw") return;
    const { timeline } = this;
    const { latest, end } = timeline;
    // A state that is too large for a snapshot could not be reloaded, so that failure goes back further.
    if (error.part === "update" && this.tryToShow(latest, end)) return;
    this.moment = momentAt(timeline, latest);
    this.cutAt(latest.tick);
    this.recorder.report(this.simulation);
  }

  /** Goes to a recorded tick. Where ticks do not repeat exactly it goes to a checkpoint, which is the true past. */
  seek(wanted: number): void {
    const { timeline } = this;
    this.markPresent();
    const tick = clamp(wanted, timeline.first, timeline.end);
    if (tick === this.tick) return;
    try {
      while (timeline.nextDue <= tick) extend(timeline);
      const from = timeline.before(tick);
      this.moment =
        tick === from.tick || this.recorder.determinism.seemsToRepeatAt(tick)
          ? momentAt(timeline, from, tick)
          : momentAt(timeline, tick > this.tick ? timeline.after(tick)! : from);
    } catch (error) {
      this.failInPast(error);
    }
  }

  /** Runs the next recorded tick as if it were new, so that it logs and stops at breakpoints. It saves nothing. */
  stepRecorded(): PlayedSound[] {
    const { timeline, tick } = this;
    try {
      if (!this.recorder.determinism.repeatsAt(tick, this.simulation)) {
        this.moment = momentAt(timeline, timeline.after(tick)!);
        return [];
      }
      const startMs = this.options.nowMs();
      const { sounds } = this.simulation.step(timeline.record(tick));
      this.onTimed?.(tick, this.options.nowMs() - startMs);
      const reached = timeline.before(tick + 1);
      if (reached.version !== this.moment.version || timeline.isEditedAt(tick + 1))
        this.moment = momentAt(timeline, reached, tick + 1);
      else if (tick + 1 >= timeline.nextDue) this.recorder.mark(this.moment);
      return sounds;
    } catch (error) {
      this.failInPast(error);
      return [];
    }
  }

  /** Makes the moment that is shown the present, under the newest code. */
  dropFuture(): void {
    if (this.tick === this.timeline.end) return;
    // No game goes on from a moment that never was without its author being told.
    if (this.tick > this.timeline.before(this.tick).tick)
      this.recorder.determinism.repeatsAt(this.tick, this.simulation);
    this.cutAt(this.tick);
    if (this.moment.version === this.newest) this.recorder.mark(this.moment);
    else this.reload(this.newest.game);
  }

  /** Goes back to just before a NaN appeared, and makes that the present under the newest code. */
  undoNan(): void {
    const { timeline } = this;
    const tick = this.recorder.inspector?.nanTick;
    const from = timeline.checkpoints.findLast((each) => each.tick <= tick! && !each.snapshot.nan);
    if (!from || this.state === "suspended" || !this.tryToShow(from, tick!)) return;
    timeline.checkpoints.length = timeline.checkpoints.indexOf(from) + 1;
    this.cutAt(tick!);
    this.reload(this.newest.game);
  }

  /**
   * After a reload in the past, the future has records but no checkpoints. This adds one, so that a seek
   * will not have to, and returns whether there may be more to add.
   */
  prepareFuture(): boolean {
    const { timeline } = this;
    // The last tick is left alone, since that of a bug report may never end.
    if (timeline.nextDue >= timeline.end) return false;
    try {
      this.simulation.aside(() => extend(timeline));
      return true;
    } catch {
      // The error is shown when the author gets there.
      return false;
    }
  }

  /** Takes a checkpoint of the present, which is what ticks that run again are checked against. */
  markPresent(): void {
    const { tick, timeline } = this;
    try {
      if (tick === timeline.end && tick > timeline.latest.tick) this.recorder.mark(this.moment);
    } catch (error) {
      this.fail(error);
    }
  }

  private runTick(fill: FillRecord, onRun?: (record: TickRecord) => void): Effects {
    const { timeline, options } = this;
    if (!this.failedRecord) {
      [this.failedRecord, this.next] = [this.next, {}];
      fill(this.failedRecord, this.needsFullInput);
      this.needsFullInput = false;
    }
    options.inputListener?.onTick(this.tick, this.failedRecord);
    const startMs = options.nowMs();
    const effects = this.simulation.step(this.failedRecord);
    const tickMs = options.nowMs() - startMs;
    this.onTimed?.(timeline.end, tickMs);
    timeline.append(this.failedRecord);
    onRun?.(this.failedRecord);
    this.failedRecord = undefined;
    this.carryOut(effects);
    this.recorder.afterTick(this.moment, tickMs);
    return effects;
  }

  private carryOut({ saves, quit }: Effects): void {
    const { saved, send } = this.options;
    if (saves.length > 0) {
      applyChanges(saved, saves);
      if (this.next.saved) this.savedChanged();
      send({ type: "save", changes: saves });
    }
    if (!quit) return;
    this.state = "ended";
    send({ type: "quit" });
  }

  private reportFailure(error: unknown): void {
    if (this.isRunning) this.state = "failed";
    this.options.fail(error);
  }

  /** A recorded tick has thrown under new code. The game stops just before it. */
  private failInPast(error: unknown): void {
    const { timeline } = this;
    const tick = (error instanceof GameError ? error.tick : undefined) ?? timeline.latest.tick;
    const from = timeline.before(tick);
    if (!this.tryToShow(from, tick)) this.moment = momentAt(timeline, from);
    this.reportFailure(error);
  }

  /** False if the game is not deterministic, and ticks that once succeeded now throw. */
  private tryToShow(from: Checkpoint, tick: number): boolean {
    try {
      this.moment = momentAt(this.timeline, from, tick);
      return true;
    } catch {
      return false;
    }
  }

  private cutAt(tick: number): void {
    // A value that was set at this very moment stays set.
    const { sets } = this.timeline.record(tick) ?? this.upcoming;
    this.next = { ...this.next, sets };
    if (!sets) delete this.next.sets;
    this.recorder.cut(tick);
    this.failedRecord = undefined;
    this.needsFullInput = true;
    this.savedChanged();
  }
}

function begin(
  game: LoadedGame,
  { saved, players }: Opening,
  { reloader }: SessionOptions,
): Moment {
  const simulation = Simulation.init(game, game.origin.seed, saved);
  const version = reloader?.firstVersion(simulation, players) ?? {
    game: simulation.join(players).game,
  };
  return { simulation, version };
}

/** A game that has not just started runs its `init` once more, so that a reload has that to compare with. */
function withVersion(simulation: Simulation, { reloader }: SessionOptions): Moment {
  const { game, world } = simulation;
  const runInit = (): Version =>
    asRerun(() => reloader!.firstVersion(Simulation.init(game, world.seed, [...world.saved]), []));
  return { simulation, version: reloader ? simulation.aside(runInit) : { game } };
}
