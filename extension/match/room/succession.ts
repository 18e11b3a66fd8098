// How a room gets a new host, and never has two. `Lease` is the host's side of this, and `Lookout` a guest's.
//
// A host that leaves in good order names its heir. A host that falls silent may have crashed, or may only be cut off, so
// the two sides follow rules that exclude each other:
//
// - A guest takes over only if more than half of the heirs vote for it. Each votes only after VOTE_MS without a word
//   from the host, by its link or by a relay, and only while a relay shows that its own network is up.
// - The host runs ticks only if, within the last LEASE_MS, half of the heirs have answered it or a relay has taken its
//   word to them. LEASE_MS is the shorter time, so the host has stopped before anyone votes.
import type { Letter } from "../../protocol/room-messages";

/** Both sides look at the time this often, and the host pings its guests. */
export const BEAT_MS = 250;
/** After this long without a word, each side begins to ask for the other through the relays, and asks again this often. */
export const [DOUBT_MS, ASK_MS] = [1000, 500];
export const [LEASE_MS, VOTE_MS] = [2000, 2500];
/** The time that a letter and its answer get to pass through the relays. */
export const ANSWER_MS = 1200;
/** A guest that has not heard the host for the first time votes no more. So after the second, the host can forget it. */
export const [MAY_VOTE_MS, FORGET_MS] = [12_000, 15_000];

/** A page's way to the others in its room. */
export interface Mail {
  readonly address: string;
  /** When the newest of this page's letters that a relay has confirmed was posted. */
  readonly confirmedMs: number;
  post(letter: Letter): void;
}
