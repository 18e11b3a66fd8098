import { clamp } from "../../engine";
import type { GuestInput } from "../../protocol/guest-messages";
import { releaseAll } from "../../protocol/input-changes";
import type { InputChange, Pull } from "../../protocol/input-schemas";
import type { InputQueue } from "../../simulation/input/input-queue";
import type { GuestTime } from "./netcode";

/** The guest's clock follows the display, but never differs from real time by more than this. */
const MAX_CLOCK_DRIFT_TICKS = 2;
/** Input that piles up in a stalled link must not look like a flood when it arrives. */
const MAX_UNANSWERED_INPUTS = 100;

/** Keeps a guest's own clock, and sends each change of its input with the tick in which it was made. */
export class InputSender {
  /** Whether the page has stopped pulling, as when it is hidden. */
  isHidden = false;
  private readonly startMs: number;
  /** The next tick of the guest's own clock. */
  private tick = 0;
  private lastSentTick = -Infinity;
  private owesAll = true;
  private seen = 0;
  private unanswered = 0;
  /** The further gamepads, with the events that have not been sent. The host plays those as they come. */
  private pads: Required<Pull>["pads"] = [];

  constructor(
    private readonly queue: InputQueue,
    private readonly fps: number,
    private readonly nowMs: () => number,
    private readonly send: (input: GuestInput) => void,
  ) {
    this.startMs = nowMs();
  }

  get realTick(): number {
    return ((this.nowMs() - this.startMs) * this.fps) / 1000;
  }

  /** The host has begun anew, and may know nothing of what is held. */
  restart(): void {
    this.owesAll = true;
    this.seen = this.unanswered = 0;
  }

  notePacket(): void {
    this.seen++;
    this.unanswered = 0;
    if (this.isHidden || this.realTick - this.tick <= this.fps / 2) return;
    // A page that has stopped pulling holds no keys.
    this.isHidden = this.owesAll = true;
    this.tick = Math.floor(this.realTick);
    // Its gamepads count as unplugged. A shared keyboard stays listed, or its player would leave at once.
    this.pads = this.pads
      .filter(([, , isKeyboard]) => isKeyboard)
      .map(([number]) => [number, [{ type: "held", keys: [] }], true]);
    this.post(this.tick - 1, releaseAll());
  }

  notePads(pads: Pull["pads"] = []): void {
    const hasNews =
      pads.length !== this.pads.length || pads.some(([, events]) => events.length > 0);
    this.pads = pads;
    if (hasNews) this.post(this.tick, {});
  }

  /** Moves on by about the ticks that were pulled, and sends their input. */
  advance(pulledTicks: number): GuestTime {
    const real = Math.round(this.realTick);
    const pulled = this.tick + pulledTicks;
    const stalled = real - pulled > 4 * MAX_CLOCK_DRIFT_TICKS;
    const target = stalled
      ? real
      : clamp(pulled, real - MAX_CLOCK_DRIFT_TICKS, real + MAX_CLOCK_DRIFT_TICKS);
    const ticksPassed = Math.max(0, target - this.tick);
    // After a stall the clock jumps. Only the ticks that were pulled take input.
    this.tick = Math.max(this.tick, target - Math.min(pulledTicks, this.fps));
    this.isHidden = false;
    while (this.tick < target) this.takeInput(this.tick++);
    return { tick: this.tick, ticksPassed, realTick: this.realTick };
  }

  private takeInput(at: number): void {
    // The host hears something each second, which shows it that the guest is there, and how late its messages are.
    const isDue = at - this.lastSentTick >= this.fps;
    if (!isDue && !this.owesAll && this.unanswered >= MAX_UNANSWERED_INPUTS) return;
    const change = this.queue.take(this.owesAll);
    this.owesAll = false;
    if (change || isDue) this.post(at, change ?? {});
  }

  private post(at: number, change: InputChange): void {
    const { seen, pads } = this;
    this.lastSentTick = at;
    this.unanswered++;
    this.pads = pads.map(([number, , isKeyboard]) => [number, [], isKeyboard === true]);
    this.send({ type: "input", at, seen, change, ...(pads.length > 0 && { pads }) });
  }
}
