// What a host sends to the runtime in a guest's sandbox. It has sent that runtime too, so these need no version.
import { schema } from "../../engine";
import type { Frame } from "../../protocol/frame";
import type { Origin } from "../../protocol/record";

/** The first byte of a packet that has the news of some ticks. Any other is a `GuestNews` in the wire's packed form. */
export const TICKS_TAG = 0;

export type GuestNews =
  /** The packets that follow build on nothing before this. A rollback guest gets the state, as JSON and buffers, each deflated. */
  | { type: "start"; origin: Origin; saveName: string; viewer?: number; state?: Uint8Array[] }
  /** For a view guest: the stage, the loops, and all sounds but tones. */
  | Frame;

/** `MatchHost` explains these clocks. */
export interface Clocks {
  /** Unlike the game's tick, this never stops or goes back. */
  matchTick: number;
  /** Add this to the match tick to get the game's tick. */
  gameTickOffset: number;
  /** Add this to a guest's tick to get the match tick in which its input is played. */
  inputOffset: number;
}

export const CLOCKS = {
  matchTick: schema.int,
  gameTickOffset: schema.int,
  inputOffset: schema.int,
};
