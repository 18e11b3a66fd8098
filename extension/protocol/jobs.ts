// Work that a game process does at full speed, with no presenter.
import type { Game } from "../engine";
import type { Clip, Still } from "./frame";
import type { Recording } from "./record";
import type { Report } from "./report";
import type { Failure, Script } from "./script";

/** Keys that are down from one tick to another, both included. */
export interface Hold {
  key: string;
  from: number;
  to: number;
}

/** The hashes of a state's parts, by their paths. */
export type Outline = [path: string, hash: number][];

/** A recording, with the state's hash after each of its ticks that succeeded. */
export interface CheckedRecording extends Recording {
  hashes: number[];
  /** Set for a replay whose hashes cover only the state, as those of formats 1 to 4 do. */
  hasOldHashes?: boolean;
  /** After some of the ticks, by their number from 0. */
  outlines: [index: number, outline: Outline][];
  /** Set for the replay of a match: the player as whom it is watched at first, or null for a watcher. */
  viewer?: number | null;
  /** Set if it comes from an exported page or a test. It has no hashes then. */
  report?: Report;
}

export interface RunJob {
  script: Script;
  ticks: number;
  seed: number;
  holds?: Hold[];
  /** In place of the game's `soloBots`. */
  bots?: number;
  wantsClip?: boolean;
  wantsRecording?: boolean;
}

/** Runs a recording, as far as its hashes agree. Ticks beyond its hashes are given theirs. */
export interface ReplayJob {
  script: Script;
  recording: CheckedRecording;
  /** Goes on to the end after a divergence. */
  playsOn?: boolean;
  /** Asks for the hash of the state alone, after this many ticks. */
  stateHashAfter?: number;
  /** Runs only this many of the ticks. */
  ticks?: number;
  /** Asks for the last picture that can be drawn, or for the last seconds too. */
  wants?: "still" | "clip";
}

/** The first tick after which the state was not the recorded one, and a part that differed by some tick. */
export interface Divergence {
  tick: number;
  part?: { path: string; tick: number };
}

export interface JobResult {
  title: string;
  description?: string;
  /** How many the game takes. */
  players?: number;
  online?: Game["online"];
  /** The game's own, if it has one. */
  id?: string;
  /** What stopped the job early. The recording then ends with the tick that threw. */
  failure?: Failure;
  divergence?: Divergence;
  /** Set if a report does not arrive at the state that it names. */
  missesCheck?: boolean;
  /** How many ticks of a replay have run to their end. */
  ticks?: number;
  stateHash?: number;
  /** What the editor would tell the author of the last state. */
  notices?: string[];
  stateJson?: string;
  still?: Still;
  clip?: Clip;
  recording?: CheckedRecording;
}
