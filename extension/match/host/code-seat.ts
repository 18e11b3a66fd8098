import type { Compression } from "../../assets/picture-codec";
import { ViewEncoder, type Schema } from "../../engine";
import type { ByteWriter } from "../../engine/views/bytes";
import type { GuestInput } from "../../protocol/guest-messages";
import { lastingPart, mergeChanges } from "../../protocol/input-changes";
import type { InputChange } from "../../protocol/input-schemas";
import { MAX_SOUNDS_PER_TICK } from "../../protocol/limits";
import type { PlayedSound } from "../../protocol/sounds";
import { TICKS_TAG } from "../packets/packet";
import type { PackedRecord } from "../packets/rollback-packet";
import { packTone, type PackedTone } from "../packets/view-packet";
import { JitterBuffer } from "./jitter-buffer";
import { MatchSeat } from "./seats";

/** A guest that has not confirmed this many views is sent no more until it has. */
const MAX_UNSEEN_VIEWS = 40;
const NO_TONES: PackedTone[] = [];

/** A guest that runs the game's code, and draws for itself. */
export class CodeSeat extends MatchSeat {
  protected readonly awayMs = 2500;
  readonly jitterBuffer = new JitterBuffer();
  /** Whether it has been sent a start, which its packets build on. */
  isStarted = false;
  startedMs = -Infinity;
  /** With views: whether it is owed the stage. */
  needsFrame = true;
  /** With rollback: what it has not been sent. */
  records: PackedRecord[] = [];
  private tones = NO_TONES;
  /** The sum of the changes that have been played. */
  private held: InputChange = {};
  private packets: ViewEncoder<object> | undefined;
  private sent = 0;
  private seen = 0;

  /** `program` is the one that the guest has said that it runs. */
  constructor(
    compression: Compression,
    viewer: number | undefined,
    readonly program: number,
    nowMs: number,
  ) {
    super(compression, viewer);
    this.heardMs = nowMs;
  }

  /** A packet says when the guest's input is played, so none can go before some has come. */
  get takesPackets(): boolean {
    return this.isStarted && this.jitterBuffer.hasHeard && !this.away;
  }

  get wantsView(): boolean {
    return this.takesPackets && !this.congested && this.sent - this.seen < MAX_UNSEEN_VIEWS;
  }

  receiveInput({ at, seen, change, pads }: GuestInput, nowMs: number, matchTick: number): void {
    this.heardMs = nowMs;
    this.seen = Math.min(seen, this.sent);
    this.jitterBuffer.push(at, change, matchTick);
    this.couch.accept(pads, nowMs);
  }

  /** Makes it wait for a start. */
  override reset(): void {
    super.reset();
    this.isStarted = false;
    this.needsFrame = true;
    this.records = [];
    this.packets = undefined;
    this.sent = this.seen = 0;
  }

  /** Only a view guest is sent sounds. */
  override queueSound(sound: PlayedSound): void {
    if (!this.wantsView) return;
    // What follows a sound that travels in a frame does so too, or it could overtake a stop.
    if (sound.type !== "tone" || this.sounds.hasQueued) super.queueSound(sound);
    else if (this.tones === NO_TONES) this.tones = [packTone(sound)];
    else if (this.tones.length < MAX_SOUNDS_PER_TICK) this.tones.push(packTone(sound));
  }

  takeTones(): PackedTone[] {
    const { tones } = this;
    this.tones = NO_TONES;
    return tones;
  }

  /** If this throws, the next packet is encoded as if this one had never been. */
  writePacket<Packet extends object>(
    out: ByteWriter,
    schema: Schema<Packet>,
    packet: Packet,
  ): void {
    out.uint(TICKS_TAG);
    (this.packets ??= new ViewEncoder<object>(schema)).write(out, packet);
    this.sent++;
  }

  protected takeChange(inFull: boolean, matchTick: number): InputChange | undefined {
    const change = this.jitterBuffer.take(matchTick);
    if (change) this.held = lastingPart(mergeChanges(this.held, change));
    return inFull ? { ...this.held, ...change } : change;
  }
}
