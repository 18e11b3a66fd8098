import type { SavedEntries } from "../../protocol/record";
import type { Script } from "../scope/script";
import type { Snapshot } from "../state/snapshot";
import type { Concern } from "./concern";

/** What one reload leaves for the next. */
export interface ReloadMemory {
  init: InitMemory;
  firstValues?: FirstValues;
  /** Set while some objects lack a new field: the last script without it. The next reload tries again, or finds the edit taken back. */
  unfilledSince?: Script;
  /** The fields that earlier code has given to objects, and that the running ones may still have. */
  retired?: ReadonlySet<string>;
  /** Set while a map or a picture has an edit that the state could not take. */
  hasMapProblem?: boolean;
  /** What the author is told of this version. */
  concerns: Concern[];
}

/** What `init` has given in one run of a game. */
export interface InitMemory {
  /** What the first `init` gave, with the fields added since. */
  initial: Snapshot;
  /** The saved data that it found. */
  saved: SavedEntries;
  /** What the newest code's `init` gives. */
  lastInit: Snapshot;
  /** For a game with `join`: the world once the first players were in. */
  joined?: Snapshot;
  /** How `init` differs from the one that began the run. */
  reasons: Concern[];
}

/** What has become of the first values in the module scope, by the names of variables and fields. */
export interface FirstValues {
  /** What each edited one began the run with. */
  edited: ReadonlyMap<string, string>;
  /** What play had put in each one that the code has lost. */
  lost: ReadonlyMap<string, string>;
}
