import type { Deflate } from "../../assets/picture-codec";
import { ViewEncoder, type Schema } from "../../engine";
import type { ByteWriter } from "../../engine/views/bytes";
import type { GuestInput } from "../../protocol/guest-messages";
import { releaseAll } from "../../protocol/input-events";
import type { InputChange, Pull } from "../../protocol/input-schemas";
import { MAX_SOUNDS_PER_TICK } from "../../protocol/limits";
import type { PlayedSound } from "../../protocol/sounds";
import { Seat } from "../../runtime/seat";
import { packetSchema, packTone, type PackedTone, type ViewPacket } from "../view-packet";
import { VIEW_TAG } from "../wire";
import { JitterBuffer } from "./jitter-buffer";

/** The tick that input is taken for. With `inFull`, all that is down is wanted, not only what has changed. */
export interface TickInfo {
  nowMs: number;
  matchTick: number;
  inFull: boolean;
}

/** A presenter's place at a match. One that has gone quiet, as when it is hidden, holds no keys. */
abstract class MatchSeat extends Seat {
  congested = false;
  protected abstract readonly awayMs: number;
  protected heardMs = -Infinity;
  away = true;
  /** The world may hold keys that this player had down on an earlier connection. */
  private isNew = true;

  /** `viewer` is the player's id, and undefined for a watcher. */
  constructor(
    deflate: Deflate,
    readonly viewer: number | undefined,
  ) {
    super(deflate);
  }

  takeInput({ nowMs, matchTick, inFull }: TickInfo): InputChange | undefined {
    const wasAway = this.away;
    this.away = nowMs - this.heardMs > this.awayMs;
    inFull ||= this.isNew || this.away !== wasAway;
    this.isNew = false;
    if (this.away) return inFull ? releaseAll() : undefined;
    return this.takeChange(inFull, matchTick);
  }

  protected abstract takeChange(inFull: boolean, matchTick: number): InputChange | undefined;
}

/** Each pull earns one frame. One more may be saved up, since pulls and ticks do not arrive in step. */
const MAX_CREDIT = 2;

/** The host's own panel, or a guest whose pictures the host draws. */
export class FrameSeat extends MatchSeat {
  /** The slowest game is pulled once a second. */
  protected readonly awayMs = 1250;
  /** How many frames may be sent. */
  credit = 1;

  takePull(pull: Pull, nowMs: number): void {
    this.accept(pull, nowMs);
    this.heardMs = nowMs;
    this.credit = Math.min(this.credit + 1, MAX_CREDIT);
  }

  override reset(): void {
    super.reset();
    this.credit = 1;
  }

  override queueSound(sound: PlayedSound): void {
    if (!this.away && !this.congested) super.queueSound(sound);
  }

  protected takeChange(inFull: boolean): InputChange | undefined {
    return this.input.take(inFull);
  }
}

/** A guest that has not confirmed this many views is sent no more until it has. */
const MAX_UNSEEN_VIEWS = 40;

/** A guest that draws for itself. It gets frames only for the stage and for samples. */
export class ViewSeat extends MatchSeat {
  protected readonly awayMs = 2500;
  /** Set while a frame without a picture is owed. */
  needsFrame = true;
  private readonly jitterBuffer = new JitterBuffer();
  /** The sum of the changes that have been played. */
  private readonly held: InputChange = {};
  private views: ViewEncoder<ViewPacket> | undefined;
  private tones: PackedTone[] = [];
  private sent = 0;
  private seen = 0;

  get wantsView(): boolean {
    return !this.away && !this.congested && this.sent - this.seen < MAX_UNSEEN_VIEWS;
  }

  receiveInput({ at, seen, change }: GuestInput, nowMs: number, matchTick: number): void {
    this.heardMs = nowMs;
    this.seen = Math.min(seen, this.sent);
    this.jitterBuffer.push(at, change, matchTick);
  }

  override reset(): void {
    super.reset();
    this.needsFrame = true;
    this.views = undefined;
    this.sent = this.seen = 0;
  }

  override queueSound(sound: PlayedSound): void {
    if (!this.wantsView) return;
    if (sound.type === "samples") {
      super.queueSound(sound);
      this.needsFrame = true;
    } else if (this.tones.length < MAX_SOUNDS_PER_TICK) this.tones.push(packTone(sound));
  }

  writeView(out: ByteWriter, schema: Schema<object>, header: ViewHeader, view: object): void {
    this.views ??= new ViewEncoder(packetSchema(schema));
    out.uint(VIEW_TAG);
    const { tones, viewer = 0, jitterBuffer } = this;
    this.views.write(out, { ...header, inputOffset: jitterBuffer.offset, viewer, tones, view });
    this.tones = [];
    this.sent++;
  }

  protected takeChange(inFull: boolean, matchTick: number): InputChange | undefined {
    const change = this.jitterBuffer.take(matchTick);
    if (change) Object.assign(this.held, change, { wheel: undefined, text: undefined });
    return inFull ? { ...this.held, ...change } : change;
  }
}

/** What all the views of one tick share. */
export type ViewHeader = Pick<ViewPacket, "matchTick" | "gameTickOffset" | "width" | "height">;
