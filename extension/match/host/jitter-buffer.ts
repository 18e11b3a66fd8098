import type { InputChange } from "../../protocol/input-schemas";

/** The delays of this many messages decide the present one. */
const DELAYS_KEPT = 12;
/** Waiting longer than this for stragglers would cost more than it smooths. */
const MAX_WAIT_TICKS = 6;
const MAX_WAITING = 32;

/**
 * Plays a view guest's input with the timing that it had there, whatever the link's jitter, so that
 * the host computes what the guest has predicted. At most one change is played in a tick.
 */
export class InputSchedule {
  /** The host's beat, less the guest's tick that is played in it. */
  shift = 0;
  private readonly delays: number[] = [];
  private readonly waiting: { at: number; change: InputChange }[] = [];

  /** `beat` is the next one that the host will run. */
  push(at: number, change: InputChange, beat: number): void {
    const { delays, waiting } = this;
    if (delays.push(beat - at) > DELAYS_KEPT) delays.shift();
    const wanted = Math.min(Math.max(...delays), Math.min(...delays) + MAX_WAIT_TICKS);
    // Each change of the shift lengthens or shortens a key press, so it is kept while it will do.
    if (delays.length === 1 || wanted > this.shift || wanted < this.shift - 2)
      this.shift = wanted + 1;
    if (waiting.push({ at, change }) <= MAX_WAITING) return;
    // A change of the pointer or the sticks alone can join the next with no tap lost or out of order.
    const spare = waiting.findIndex((each, index) => index < MAX_WAITING && !each.change.keys);
    const index = Math.max(spare, 0);
    const [merged] = waiting.splice(index, 1);
    waiting[index].change = { ...merged.change, ...waiting[index].change };
  }

  take(beat: number): InputChange | undefined {
    const due = this.waiting.length > 0 && this.waiting[0].at + this.shift <= beat;
    return due ? this.waiting.shift()!.change : undefined;
  }
}
