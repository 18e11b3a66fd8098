import { clamp, type Schema } from "../../engine";
import { partOf } from "../../engine/views/schema";
import type { ViewPacket } from "../view-packet";

/** The lateness of this many views decides how far behind the picture runs. */
const VIEWS_KEPT = 30;
/** The picture's time may stray a tick from its aim, and a view may be later than all before it. */
const SPARE_TICKS = 1.5;
/** The picture's time runs at most this much fast or slow to get where it should be. */
const MAX_SLEW = 0.1;
/** Further off than this many strides, it jumps instead. */
const MAX_SLEWED_STRIDES = 6;

/** Shows a moment between two views, late enough that the second has nearly always arrived. */
export class Interpolator {
  private readonly packets: ViewPacket[] = [];
  /** For each packet, the guest's tick at its arrival less its beat. */
  private readonly lags: number[] = [];
  private beat = -Infinity;

  constructor(
    private readonly schema: Schema<object>,
    private readonly stride: number,
  ) {}

  add(packet: ViewPacket, arrivalTick: number): void {
    this.lags.push(arrivalTick - packet.beat);
    if (this.packets.push(packet) <= VIEWS_KEPT) return;
    this.packets.shift();
    this.lags.shift();
  }

  /** Moves on by some ticks, and returns the view and the game's tick at that moment. */
  advance(ticks: number, nowTick: number): { view: object; tick: number } | undefined {
    const { packets, lags, stride } = this;
    if (packets.length === 0) return undefined;
    // One view that was held up for long is no reason to stay behind.
    const lag = Math.min(Math.max(...lags), Math.min(...lags) + 2 * stride);
    const aim = nowTick - lag - stride - SPARE_TICKS;
    const off = aim - (this.beat + ticks);
    if (Math.abs(off) > MAX_SLEWED_STRIDES * stride) this.beat = Math.round(aim);
    else
      this.beat +=
        ticks + (Math.abs(off) < 1 ? 0 : clamp(off, -MAX_SLEW * ticks, MAX_SLEW * ticks));

    const index = Math.max(
      0,
      packets.findLastIndex(({ beat }) => beat <= this.beat),
    );
    const [from, to] = [packets[index], packets[index + 1]];
    const { mix } = partOf(this.schema);
    const passed = to ? clamp(this.beat - from.beat, 0, to.beat - from.beat) : 0;
    const tick = Math.floor(from.beat + passed) + from.tickShift;
    if (!mix || !(passed > 0)) return { view: from.view, tick };
    const share = passed / (to.beat - from.beat);
    const view = mix(from.view, to.view, (value, next = value, maxJump) =>
      Math.abs(next - value) > maxJump ? value : value + (next - value) * share,
    );
    return { view, tick };
  }
}
