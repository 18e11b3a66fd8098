import type { Job, JobResult } from "./jobs";
import type { Frame, Stage } from "./frame";
import type { Notice, Place, Reset } from "./status";
import type { Pull } from "./input-schemas";
import type { Steer } from "./guest-messages";
import type { Member } from "./link-messages";
import type { PresenterMessage } from "./presenter-messages";
import type { Query, Reply } from "./queries";
import type { PackedValue, Recording, SavedChanges, SavedEntries, TickRecord } from "./record";

/** A game's source files as one CommonJS script that needs only `framepull`. */
export interface Bundle {
  code: string;
  /** A source map, whose sources are relative to the entry's folder. Built-in games have none. */
  sourceMap?: { json: string; entry: string };
}

/** A bundle as the game process gets it. Stack traces name it by its id. */
export interface Script {
  id: number;
  code: string;
  /** Set while a debugger is attached: the comment that holds the source map. */
  inlineMap?: string;
}

/** What makes a game process serve a match. */
export interface MatchPlan {
  /** Where the relay waits for it. */
  linkPath: string;
  /** The person at the host's own panel, if there is one. */
  host?: Member;
  /** Of a built-in game with views, which guests may have too. */
  fingerprint?: string;
}

/** What a view guest's game process gets, from the host and from the presenter. */
export type GuestOrder =
  | { type: "view"; bytes: Uint8Array }
  | { type: "stage"; stage: Stage }
  | Reset
  | { type: "ready" }
  | Pull;

/** What the supervisor sends to the game process. */
export type SupervisorMessage =
  | {
      /** Swaps the code of the running game, or starts one. */
      type: "load";
      script: Script;
      restart: boolean;
      /** Used if the game starts anew. */
      seed: number;
      /** Whether there is an author to tell about oddities in the state. */
      developing: boolean;
      /** Where a process that died had got to. */
      resume?: Recording & { script: Script };
      /** What to show, if the game starts anew, in place of playing it. */
      replay?: Recording;
    }
  | { type: "presenter"; message: PresenterMessage }
  /** The answer to `openSaves`: all that the game with this id has saved. */
  | { type: "savesOpened"; id: string | undefined; entries: SavedEntries }
  | { type: "saved"; changes: SavedChanges }
  | { type: "match"; plan: MatchPlan }
  | { type: "guest"; script: Script }
  | { type: "order"; order: GuestOrder }
  | { type: "close" }
  | { type: "inspect"; open: boolean }
  | Query
  | Job;

/** A failure as the game process sees it. Its places are in scripts, not yet in source files. */
export interface Failure {
  type: "failure";
  heading: string;
  message: string;
  places: Place[];
  /** The field of the game's definition to point at, if none of the places is in the game's own code. */
  field?: string;
}

/** What a running game tells its surroundings. */
export type SessionMessage =
  | Frame
  | Reset
  | { type: "save"; changes: SavedChanges }
  | { type: "quit" }
  /** The game goes on after a failure, with the same code. */
  | { type: "recovered" }
  | { type: "notice"; notice: Notice }
  | { type: "withdraw"; kind: string }
  /** With `start`, begins a new recording. Without, continues the last. */
  | { type: "progress"; start?: PackedValue; records: TickRecord[] };

/** What the game process sends to the supervisor. */
export type GameMessage =
  | SessionMessage
  | Failure
  | JobResult
  | Reply
  | Steer
  | { type: "loading"; id: number }
  /** Progress from here on belongs to this script. */
  | { type: "running"; id: number }
  /** Only the game's code can tell its id. `isOtherGame` is set if it has ended the run of another. */
  | { type: "openSaves"; id: string | undefined; isOtherGame: boolean }
  | { type: "log"; text: string }
  | { type: "inspecting"; port: number };
