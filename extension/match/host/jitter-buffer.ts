import { mergeChanges } from "../../protocol/input-changes";
import type { InputChange } from "../../protocol/input-schemas";

/** The offset is chosen from how late the last so many messages were. */
const DELAYS_KEPT = 12;
/** Waiting longer than this for stragglers would cost more than it smooths. */
const MAX_WAIT_TICKS = 6;
const MAX_WAITING = 32;

/**
 * Plays a guest's input with the timing that it had there, whatever the link's jitter, so that
 * the host computes what the guest has predicted. At most one change is played in a tick.
 */
export class JitterBuffer {
  /** Add this to a guest's tick to get the match tick in which its input is played. */
  offset = 0;
  /** The guest's tick of the last change that has been played. */
  played = -1;
  private readonly delays: number[] = [];
  private readonly waiting: { at: number; change: InputChange }[] = [];

  /** Whether `offset` is known. */
  get hasHeard(): boolean {
    return this.delays.length > 0;
  }

  /** `at` is the guest's tick, and `matchTick` the next one that the host will run. */
  push(at: number, change: InputChange, matchTick: number): void {
    const { delays, waiting } = this;
    if (delays.push(matchTick - at) > DELAYS_KEPT) delays.shift();
    const wanted = Math.min(Math.max(...delays), Math.min(...delays) + MAX_WAIT_TICKS);
    // Each change of the offset lengthens or shortens a key press, so it stays while it is close enough.
    if (delays.length === 1 || wanted > this.offset || wanted < this.offset - 2)
      this.offset = wanted + 1;
    if (Object.keys(change).length === 0 || waiting.push({ at, change }) <= MAX_WAITING) return;
    // A change of the pointer or the sticks alone can join the next with no tap lost or out of order.
    const spare = waiting.findIndex(
      (each, index) => index < MAX_WAITING && !each.change.keys && !each.change.text,
    );
    const index = Math.max(spare, 0);
    const [merged] = waiting.splice(index, 1);
    waiting[index].change = mergeChanges(merged.change, waiting[index].change);
  }

  take(matchTick: number): InputChange | undefined {
    const { waiting } = this;
    if (waiting.length === 0 || waiting[0].at + this.offset > matchTick) return undefined;
    this.played = waiting[0].at;
    return waiting.shift()!.change;
  }
}
