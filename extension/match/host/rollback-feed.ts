import { strToU8 } from "fflate";
import { MAX_SENT_STATE_BYTES, MB } from "../../protocol/limits";
import type { SavedEntries, TickRecord } from "../../protocol/record";
import type { Session } from "../../simulation/session";
import type { Simulation } from "../../simulation/simulation";
import {
  driftHash,
  packRecord,
  recordStride,
  ROLLBACK_PACKET,
  type GuestRecord,
} from "../packets/rollback-packet";
import type { CodeSeat } from "./code-seat";
import type { FeedTools, Turn } from "./feed";

/** Packing the state is the one thing that a guest can make the host spend much time on. */
const LEAST_START_GAP_MS = 500;
/** A guest waits this long for a state that can be sent, before all get frames. What stands in the way may soon be gone. */
const MAX_WAIT_MS = 3000;
/** The lines of a stack in JSON. A game may keep an error's stack, and they hold the host's paths. */
const STACK_LINES = /\\n {4}at (?:[^"\\]|\\.)*/g;

/** Why a state cannot be sent, in words that follow a colon. */
export class CannotSend extends Error {}

/** Sends each guest the state once, and then the record of every tick. It serves one load of a game's code. */
export class RollbackFeed {
  /** How many of the game's reads of saved data the guests know of. */
  private revealed = 0;
  /** Set while the state cannot be sent. */
  private refused: { firstMs: number; lastMs: number } | undefined;

  constructor(private readonly tools: FeedTools) {}

  /** Call it after each tick. */
  noteTick(
    seats: [number, CodeSeat][],
    { simulation, recorder }: Session,
    record: TickRecord,
  ): void {
    const shared = this.forGuests(record, simulation);
    if (seats.length === 0) return;
    const packed = packRecord(
      shared,
      driftHash(simulation, () => recorder.sortChanges(simulation)),
    );
    for (const [, seat] of seats) {
      // One who is away would have too much to catch up with.
      if (seat.away) seat.reset();
      else if (seat.isStarted) seat.records.push(packed);
    }
  }

  /** Throws `CannotSend` if a guest needs the state, and cannot have it. */
  send(seats: [number, CodeSeat][], { session, stage, clocks, isDue }: Turn): void {
    const { outbox, platform } = this.tools;
    const { game } = session.simulation;
    const nowMs = platform.nowMs();
    let state: Uint8Array[] | undefined;
    for (const [connection, seat] of seats) {
      const { viewer, jitterBuffer } = seat;
      if (isDue(connection, stage.fps)) this.findReads(session.simulation, viewer);
      if (!seat.isStarted) {
        // A guest says nothing before its first start, however long that takes.
        const isAway = seat.away && seat.startedMs > -Infinity;
        if (isAway || seat.congested || nowMs - seat.startedMs < LEAST_START_GAP_MS) continue;
        if (!(state ??= this.packOrWait(session, nowMs))) continue;
        outbox.news(connection, {
          type: "start",
          origin: game.origin,
          saveName: stage.game,
          viewer,
          state,
        });
        [seat.isStarted, seat.startedMs] = [true, nowMs];
      } else if (seat.takesPackets && isDue(0, recordStride(stage.fps))) {
        const { offset: inputOffset, played } = jitterBuffer;
        const packet = { ...clocks, inputOffset, played, records: seat.records.splice(0) };
        try {
          outbox.packet(connection, (out) => seat.writePacket(out, ROLLBACK_PACKET, packet));
        } catch {
          // A record with much saved data fits no packet, but the state that follows from it can go.
          seat.reset();
        }
      }
    }
  }

  /** The state with only the saved data that the game has read. */
  packState({ simulation, recorder }: Session): Uint8Array[] {
    const { game, world } = simulation;
    // This may run ticks again, which need all the saved data.
    recorder.sortChanges(simulation);
    const { saved } = world;
    world.saved = new Map([...saved].filter(([key]) => game.savedReads.has(key)));
    try {
      const { json, buffers, obstacle } = simulation.snapshot();
      if (obstacle) throw new CannotSend(`${obstacle}, so the state cannot leave this machine`);
      const parts = [strToU8(json.replace(STACK_LINES, "")), ...buffers].map(
        this.tools.platform.deflate,
      );
      if (parts.reduce((sum, { length }) => sum + length, 0) <= MAX_SENT_STATE_BYTES) return parts;
      throw new CannotSend(
        `the state is larger than the ${MAX_SENT_STATE_BYTES / MB} MB that a guest can be sent`,
      );
    } finally {
      world.saved = saved;
    }
  }

  private packOrWait(session: Session, nowMs: number): Uint8Array[] | undefined {
    const { firstMs = nowMs, lastMs = -Infinity } = this.refused ?? {};
    if (nowMs - lastMs < LEAST_START_GAP_MS) return undefined;
    try {
      this.refused = undefined;
      return this.packState(session);
    } catch (error) {
      if (!(error instanceof CannotSend) || nowMs - firstMs >= MAX_WAIT_MS) throw error;
      this.refused = { firstMs, lastMs: nowMs };
      return undefined;
    }
  }

  private forGuests(record: TickRecord, { game: { savedReads } }: Simulation): GuestRecord {
    const news = savedReads.size > this.revealed ? [...savedReads].slice(this.revealed) : [];
    this.revealed = savedReads.size;
    if (record.saved)
      return { ...record, saved: record.saved.filter(([key]) => savedReads.has(key)) };
    const revealed = news.filter(([, json]) => json !== undefined) as SavedEntries;
    return revealed.length > 0 ? { ...record, revealed } : record;
  }

  /** A guest cannot be trusted to say what its `draw` reads of the saved data, so the host draws that picture too, now and then. An author also learns that way if it throws. */
  private findReads(simulation: Simulation, viewer: number | undefined): void {
    const { world, game } = simulation;
    if (!this.tools.hasAuthor && [...world.saved.keys()].every((key) => game.savedReads.has(key)))
      return;
    try {
      if (viewer === undefined || world.players.has(viewer)) simulation.draw(viewer);
    } catch (error) {
      this.tools.drawThrew(viewer, error);
    }
  }
}
