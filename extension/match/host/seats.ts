import type { Compression } from "../../assets/picture-codec";
import { releaseAll } from "../../protocol/input-changes";
import type { InputChange, Pull } from "../../protocol/input-schemas";
import type { PlayedSound } from "../../protocol/sounds";
import { Seat } from "../../runtime/seat";

/** The tick that input is taken for. With `inFull`, all that is down is wanted, not only what has changed. */
export interface TickInfo {
  nowMs: number;
  matchTick: number;
  inFull: boolean;
}

/** A presenter's place at a match. One that has gone quiet, as when it is hidden, holds no keys. */
export abstract class MatchSeat extends Seat {
  congested = false;
  /** Set while the relay hears nothing from the guest, not even an answer to its ping. */
  isSilent = false;
  protected abstract readonly awayMs: number;
  protected heardMs = -Infinity;
  away = true;
  /** The world may hold keys that this player had down on an earlier connection. */
  private isNew = true;

  /** `viewer` is the player's id, and undefined for a watcher. */
  constructor(
    compression: Compression,
    readonly viewer: number | undefined,
  ) {
    super(compression);
  }

  takeInput({ nowMs, matchTick, inFull }: TickInfo): InputChange | undefined {
    const wasAway = this.away;
    this.away = this.isSilent || nowMs - this.heardMs > this.awayMs;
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
    if ((!this.away && !this.congested) || sound.type === "stop") super.queueSound(sound);
  }

  protected takeChange(inFull: boolean): InputChange | undefined {
    return this.input.take(inFull);
  }
}
