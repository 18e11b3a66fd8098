// How a room gets a new host, and never has two. `Lease` is the host's side of this, and `Lookout` a guest's.
//
// A host that leaves in good order names its heir. A host that falls silent may have crashed, or may only be cut off, so
// the two sides follow rules that exclude each other:
//
// - A guest takes over only if more than half of the heirs vote for it. An heir votes after VOTE_MS without a word from
//   the host, and only if for longer than ANSWER_MS a relay has been taking its questions and has brought no answer.
// - The host runs ticks only if half of the heirs have answered it within LEASE_MS, or a relay has taken its word to them
//   within ANSWER_MS. These are the shorter times, so the host has stopped before anyone votes.
import type { Letter } from "../../protocol/room-messages";

/** Both sides look at the time this often, and the host pings its guests. */
export const BEAT_MS = 250;
/** After this long without a word, each side begins to ask for the other through the relays, and asks again this often. */
export const [DOUBT_MS, ASK_MS] = [750, 500];
export const [LEASE_MS, VOTE_MS] = [2000, 2500];
/** For how long a letter that has passed through a relay counts. */
export const ANSWER_MS = 1250;
/** A guest that has not heard the host for the first time votes no more. So after the second, the host can forget it. */
export const [MAY_VOTE_MS, FORGET_MS] = [12_000, 15_000];

/** A page's way to the others in its room. */
export interface Mail {
  readonly address: string;
  /** When the newest of this page's letters that a relay has confirmed was posted. */
  readonly confirmedMs: number;
  /** With no `code`, it is sealed with the room's current one. */
  post(letter: Letter, code?: string): void;
}
