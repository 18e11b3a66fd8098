import { clamp, type Schema } from "../../engine";
import { partOf } from "../../engine/views/schema";
import type { ViewPacket } from "../packets/view-packet";

/** The lateness of this many views decides how far behind the picture runs. */
const VIEWS_KEPT = 30;
/** The moment that is shown may be a tick off its target, and a view may be later than any before it. */
const SPARE_TICKS = 1.5;
/** To reach its target unnoticed, the moment that is shown runs at most this much fast or slow. */
const MAX_SLEW = 0.1;
/** If it is more than this many views off its target, it jumps there instead. */
const MAX_SLEWED_STRIDES = 6;

/** Shows a moment between two views, late enough that the second has nearly always arrived. */
export class Interpolator {
  private readonly packets: ViewPacket[] = [];
  /** For each packet, the guest's tick when it arrived minus its match tick. A late packet has a large one. */
  private readonly lags: number[] = [];
  /** The match tick that is shown. It has a fraction between two views. */
  private shownTick = -Infinity;

  constructor(
    private readonly schema: Schema<object>,
    private readonly stride: number,
  ) {}

  add(packet: ViewPacket, arrivalTick: number): void {
    this.lags.push(arrivalTick - packet.matchTick);
    if (this.packets.push(packet) <= VIEWS_KEPT) return;
    this.packets.shift();
    this.lags.shift();
  }

  /** Moves on by some ticks, and returns the view and the game's tick at that moment. */
  advance(ticks: number, nowTick: number): { view: object; tick: number } | undefined {
    const { packets, lags, stride } = this;
    if (packets.length === 0) return undefined;
    // The worst recent lag counts, but is capped, so that one very late view does not keep the picture behind.
    const lag = Math.min(Math.max(...lags), Math.min(...lags) + 2 * stride);
    const target = nowTick - lag - stride - SPARE_TICKS;
    const off = target - (this.shownTick + ticks);
    if (Math.abs(off) > MAX_SLEWED_STRIDES * stride) this.shownTick = Math.round(target);
    else
      this.shownTick +=
        ticks + (Math.abs(off) < 1 ? 0 : clamp(off, -MAX_SLEW * ticks, MAX_SLEW * ticks));

    const index = Math.max(
      0,
      packets.findLastIndex(({ matchTick }) => matchTick <= this.shownTick),
    );
    const [from, to] = [packets[index], packets[index + 1]];
    const { mix } = partOf(this.schema);
    const passed = to
      ? clamp(this.shownTick - from.matchTick, 0, to.matchTick - from.matchTick)
      : 0;
    const tick = Math.floor(from.matchTick + passed) + from.gameTickOffset;
    if (!mix || !(passed > 0)) return { view: from.view, tick };
    const share = passed / (to.matchTick - from.matchTick);
    const view = mix(from.view, to.view, (value, next = value, maxJump) =>
      Math.abs(next - value) > maxJump ? value : value + (next - value) * share,
    );
    return { view, tick };
  }
}
