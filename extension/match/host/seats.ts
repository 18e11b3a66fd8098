import { ViewEncoder, type Schema } from "../../engine";
import type { ByteWriter } from "../../engine/views/bytes";
import type { InputChange, Pull } from "../../protocol/input-schemas";
import { MAX_SOUNDS_PER_TICK } from "../../protocol/limits";
import type { Steer } from "../../protocol/guest-messages";
import { VIEW_TAG } from "../wire";
import type { Deflate } from "../../assets/picture-codec";
import { Seat } from "../../runtime/seat";
import type { PlayedSound } from "../../simulation/played-sound";
import { InputSchedule } from "./jitter-buffer";
import { packetSchema, packTone, type PackedTone, type ViewPacket } from "../view-packet";

/** A presenter's place at a match. One that has gone quiet, as when it is hidden, holds no keys. */
abstract class MatchSeat extends Seat {
  congested = false;
  protected abstract readonly awayMs: number;
  protected heardMs = -Infinity;
  away = true;
  /** Set while the world may hold other input for this player than the seat does. */
  private stale = true;

  /** `viewer` is the player's id, and undefined for a watcher. */
  constructor(
    deflate: Deflate,
    readonly viewer: number | undefined,
  ) {
    super(deflate);
  }

  takeInput(nowMs: number, beat: number): InputChange | undefined {
    const wasAway = this.away;
    this.away = nowMs - this.heardMs > this.awayMs;
    const inFull = this.stale || this.away !== wasAway;
    this.stale = false;
    if (this.away) return inFull ? { keys: [], sticks: null } : undefined;
    return this.takeChange(inFull, beat);
  }

  /** Makes the next input state everything. */
  restate(): void {
    this.stale = true;
  }

  protected abstract takeChange(inFull: boolean, beat: number): InputChange | undefined;
}

/** Pulls that may be banked. One spare absorbs the jitter between the pulls and the ticks. */
const MAX_CREDIT = 2;

/** The host's own panel, or a guest whose pictures the host draws. */
export class FrameSeat extends MatchSeat {
  /** The slowest game is pulled once a second. */
  protected readonly awayMs = 1250;
  /** How many frames may be sent. */
  credit = 1;

  pulled(pull: Pull, nowMs: number): void {
    this.accept(pull, nowMs);
    this.heardMs = nowMs;
    this.credit = Math.min(this.credit + 1, MAX_CREDIT);
  }

  override reset(): void {
    super.reset();
    this.credit = 1;
  }

  override hear(sound: PlayedSound): void {
    if (!this.away && !this.congested) super.hear(sound);
  }

  protected takeChange(inFull: boolean): InputChange | undefined {
    if (inFull) this.input.restate();
    return this.input.take();
  }
}

/** A guest that has not confirmed this many views is sent no more until it has. */
const MAX_UNSEEN_VIEWS = 40;

/** A guest that draws for itself. It gets frames only for the stage and for samples. */
export class ViewSeat extends MatchSeat {
  protected readonly awayMs = 2500;
  /** Set while a frame without a picture is owed. */
  needsFrame = true;
  private readonly schedule = new InputSchedule();
  /** The sum of the changes that have been played. */
  private readonly held: InputChange = {};
  private views: ViewEncoder<ViewPacket> | undefined;
  private tones: PackedTone[] = [];
  private sent = 0;
  private seen = 0;

  get wantsView(): boolean {
    return !this.away && !this.congested && this.sent - this.seen < MAX_UNSEEN_VIEWS;
  }

  steered({ at, seen, change }: Steer, nowMs: number, beat: number): void {
    this.heardMs = nowMs;
    this.seen = Math.min(seen, this.sent);
    this.schedule.push(at, change, beat);
  }

  override reset(): void {
    super.reset();
    this.needsFrame = true;
    this.views = undefined;
    this.sent = this.seen = 0;
  }

  override hear(sound: PlayedSound): void {
    if (!this.wantsView) return;
    if (sound.type === "samples") {
      super.hear(sound);
      this.needsFrame = true;
    } else if (this.tones.length < MAX_SOUNDS_PER_TICK) this.tones.push(packTone(sound));
  }

  writeView(out: ByteWriter, schema: Schema<object>, moment: Moment, view: object): void {
    this.views ??= new ViewEncoder(packetSchema(schema));
    out.uint(VIEW_TAG);
    const { beat, tickShift, width, height } = moment;
    const { tones, viewer = 0 } = this;
    const inputShift = this.schedule.shift;
    this.views.write(out, { beat, tickShift, inputShift, viewer, width, height, tones, view });
    this.tones = [];
    this.sent++;
  }

  protected takeChange(inFull: boolean, beat: number): InputChange | undefined {
    const change = this.schedule.take(beat);
    if (change) Object.assign(this.held, change, { wheel: undefined });
    return inFull ? { ...this.held, ...change } : change;
  }
}

/** What all the views of one tick share. */
export type Moment = Pick<ViewPacket, "beat" | "tickShift" | "width" | "height">;
