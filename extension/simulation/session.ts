import type { SessionMessage } from "../protocol/game-messages";
import { MB, STALL_MS } from "../protocol/limits";
import type { Deflate } from "../protocol/picture-codec";
import type { PresenterMessage } from "../protocol/presenter-messages";
import { applyChanges } from "../protocol/record";
import type { Recording, SavedChanges, TickRecord } from "../protocol/record";
import { GameError, repeated } from "./game-call";
import { rerun, type Segment } from "./history";
import type { LoadedGame } from "./loaded-game";
import { SOLO_PLAYER, soloPlayers } from "./players";
import { Reloader } from "./reload/reloader";
import { StateInspector } from "./reload/state-inspector";
import { Seat } from "./seat";
import { Simulation } from "./simulation";
import { packedBytes } from "./state/pack";
import type { Effects } from "./world";

/** All that a session needs from the platform that it runs on. */
export interface Surroundings {
  send(message: SessionMessage): void;
  /** The session stands still from now until its next reload. */
  fail(error: unknown): void;
  nowMs(): number;
  deflate: Deflate;
  /** The saved data as it really is, which a world from the past may disagree with. */
  saved: Map<string, string>;
}

const SNAPSHOT_SECONDS = 0.5;
/** A state that is too large for this rate is snapshotted less often. */
const SNAPSHOT_BYTES_PER_SECOND = MB;
const PROGRESS_SECONDS = 0.25;

/** A running game: it turns pulls into ticks and frames, and survives what the game throws. */
export class Session {
  private readonly seat: Seat;
  private readonly reloader: Reloader;
  private readonly inspector: StateInspector | undefined;
  private segment!: Segment;
  private recordsSent = 0;
  /** What the next tick gets besides input. */
  private next: TickRecord = {};
  /** The record of a tick that threw, which runs again after the fix. */
  private failedRecord: TickRecord | undefined;
  private standing = false;
  private pulledTicks: number[] = [];
  private lastBatchMs = -Infinity;

  private constructor(
    private readonly outside: Surroundings,
    private simulation: Simulation,
    developing: boolean,
  ) {
    this.seat = new Seat(outside.deflate);
    this.reloader = new Reloader(simulation);
    if (developing) this.inspector = new StateInspector(outside.send);
  }

  static start(outside: Surroundings, game: LoadedGame, seed: number, dev: boolean): Session {
    const session = new Session(
      outside,
      Simulation.start(game, seed, [...outside.saved], soloPlayers(game.soloBots)),
      dev,
    );
    session.takeSnapshot();
    session.carryOut(session.simulation.effects);
    return session;
  }

  /** Goes on where a process that died had got to. `reload` must follow. */
  static resume(outside: Surroundings, game: LoadedGame, recording: Recording): Session {
    const simulation = rerun(game, { snapshot: recording.start, records: recording.records });
    const session = new Session(outside, simulation, true);
    session.standing = true;
    session.restate();
    return session;
  }

  /** Swaps the code and keeps the state. If the new code throws, the old state is untouched. */
  reload(game: LoadedGame): void {
    this.simulation = this.reloader.reload(this.simulation, game, this.outside.send);
    this.inspector?.reset();
    this.takeSnapshot();
  }

  /** Shows the game after a start or reload, and sets it going. */
  run(): void {
    this.standing = false;
    this.greet();
  }

  /** Makes the game stand still until it is run again. */
  halt(): void {
    this.standing = true;
  }

  receive(message: PresenterMessage): void {
    if (message.type === "ready") this.greet();
    else if (message.type === "pull") {
      this.seat.accept(message);
      this.pulledTicks.push(message.ticks);
    } else if (message.type === "answer") {
      const { dialog } = this.simulation.stage;
      if (dialog?.id !== message.id) return;
      this.next.answer = { id: dialog.id, button: dialog.buttons[message.button ?? -1] ?? null };
      this.advance(1);
    }
  }

  /** Answers all the pulls received so far with one frame. */
  answerPulls(): void {
    const pulled = this.pulledTicks;
    if (pulled.length === 0) return;
    this.pulledTicks = [];
    const nowMs = this.outside.nowMs();
    const stalled = nowMs - this.lastBatchMs > STALL_MS;
    this.lastBatchMs = nowMs;
    this.advance(stalled ? pulled[0] : pulled.reduce((sum, ticks) => sum + ticks));
  }

  requestClose(): void {
    this.next.close = true;
    this.advance(1);
  }

  /** Another window has changed the saved data. */
  savedChanged(): void {
    this.next.saved = [...this.outside.saved];
  }

  private greet(): void {
    this.seat.reset();
    this.pulledTicks = [];
    this.outside.send({ type: "reset" });
    this.present(0);
  }

  private advance(ticks: number): void {
    if (this.standing) return;
    const startMs = this.outside.nowMs();
    let ran = 0;
    try {
      while (ran < ticks && !this.standing) {
        this.tick();
        ran++;
        // A slow game plays slowly. Catching up would starve it of frames and input.
        if (this.outside.nowMs() - startMs > STALL_MS) break;
      }
    } catch (error) {
      this.fail(error);
    }
    this.present(ran && (this.outside.nowMs() - startMs) / ran);
  }

  private tick(): void {
    const record = this.failedRecord ?? this.takeRecord();
    this.failedRecord = record;
    const effects = this.simulation.step(record);
    this.failedRecord = undefined;
    const { snapshot, records } = this.segment;
    records.push(record);
    this.carryOut(effects);

    const { fps } = this.simulation.game;
    const seconds = Math.max(SNAPSHOT_SECONDS, packedBytes(snapshot) / SNAPSHOT_BYTES_PER_SECOND);
    if (records.length >= seconds * fps) this.takeSnapshot();
    else if (records.length - this.recordsSent >= PROGRESS_SECONDS * fps) {
      this.outside.send({ type: "progress", records: records.slice(this.recordsSent) });
      this.recordsSent = records.length;
    }
  }

  private takeRecord(): TickRecord {
    const record = this.next;
    this.next = {};
    const input = this.seat.input.take();
    if (input) record.inputs = [[SOLO_PLAYER.id, input]];
    return record;
  }

  private carryOut({ sounds, saves, quit }: Effects): void {
    for (const sound of sounds) this.seat.hear(sound);
    if (saves.length > 0) this.save(saves);
    if (quit) {
      this.standing = true;
      this.outside.send({ type: "quit" });
    }
  }

  private save(changes: SavedChanges): void {
    applyChanges(this.outside.saved, changes);
    if (this.next.saved) this.savedChanged();
    this.outside.send({ type: "save", changes });
  }

  private takeSnapshot(): void {
    const snapshot = this.simulation.snapshot();
    this.inspector?.inspect(this.simulation, snapshot, this.segment);
    this.segment = { snapshot, records: [] };
    this.recordsSent = 0;
    const { json, buffers } = snapshot;
    this.outside.send({ type: "progress", start: { json, buffers }, records: [] });
  }

  private fail(error: unknown): void {
    this.standing = true;
    this.outside.fail(error);
    if (!(error instanceof GameError) || error.part === "draw") return;
    const { game } = this.simulation;
    try {
      // A state too large to snapshot cannot be reloaded, so that failure goes back further.
      this.simulation = rerun(game, this.segment, error.part === "update" ? undefined : 0);
      if (error.part === "update") return;
    } catch {
      // The game is not deterministic, and ticks that once succeeded now throw.
      this.simulation = rerun(game, this.segment, 0);
    }
    this.segment.records = [];
    this.failedRecord = undefined;
    this.restate();
  }

  /** Brings a world from the past up to date with the keys and the saved data. */
  private restate(): void {
    this.seat.input.restate();
    this.savedChanged();
  }

  private present(updateMs: number): void {
    const { simulation, outside } = this;
    const startMs = outside.nowMs();
    let screen;
    try {
      screen = this.standing ? repeated(() => simulation.draw(1)) : simulation.draw(1);
    } catch (error) {
      if (!this.standing) this.fail(error);
    }
    const measures = { tick: simulation.world.tick, updateMs, drawMs: outside.nowMs() - startMs };
    outside.send(this.seat.frame(screen, simulation.stage, measures));
  }
}
