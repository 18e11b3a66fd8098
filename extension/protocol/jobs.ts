// Work that a game process does at full speed, with no presenter.
import type { Clip, Still } from "./frame";
import type { Recording } from "./record";
import type { Failure, Script } from "./script";

/** Keys that are down from one tick to another, both included. */
export interface Hold {
  key: string;
  from: number;
  to: number;
}

/** A recording, with the state's hash after each of its ticks that succeeded. */
export interface CheckedRecording extends Recording {
  hashes: number[];
}

export interface RunJob {
  script: Script;
  ticks: number;
  seed: number;
  holds?: Hold[];
  wantsClip?: boolean;
  wantsRecording?: boolean;
}

/** Runs a recording, as far as its hashes agree. Ticks beyond its hashes are given theirs. */
export interface ReplayJob {
  script: Script;
  recording: CheckedRecording;
}

export interface JobResult {
  title: string;
  /** The game's own, if it has one. */
  id?: string;
  /** What stopped the job early. The recording then ends with the tick that threw. */
  failure?: Failure;
  /** The first tick after which the state was not the recorded one. */
  divergedAt?: number;
  stateJson?: string;
  still?: Still;
  clip?: Clip;
  recording?: CheckedRecording;
}
