import type { Frame } from "./frame";
import type { CheckedRecording } from "./jobs";
import type { Member } from "./link-messages";
import type { FromPresenter } from "./presenter-messages";
import type { Query } from "./queries";
import type { Origin, Recording, SavedChanges, SavedEntries, TickRecord } from "./record";
import type { Packet } from "./relay-messages";
import type { Reply } from "./requests";
import type { GameProgram } from "./sandbox-messages";
import type { Failure, Script } from "./script";
import type { Notice, Reset } from "./status";
import type { ToolView } from "./tools";

/** What a game process needs in order to host a match. */
export interface MatchPlan {
  /** Where the relay's process waits for it. An exported page has its relay on its own thread. */
  linkPath?: string;
  /** The person at the host's own panel, if there is one. */
  host?: Member;
  /** Set for a guest that takes over a match: the game as the last host had confirmed it. */
  inherited?: Recording;
}

/** What a game is run for. With no field set, it is for one person to play. */
export interface Role {
  /** Its player cannot rewind it, so it keeps no history. */
  noRewind?: boolean;
  /** It shows this replay. */
  replay?: CheckedRecording;
  /** It hosts this match. */
  match?: MatchPlan;
}

/** Swaps the code of the running game, or starts one. */
export interface Load {
  type: "load";
  script: Script;
  restart: boolean;
  /** With `restart`, the input of the run that ends is played again. */
  replaysInput?: boolean;
  /** Used if the game starts anew. */
  origin: Origin;
  /** Whether the game has source files, and so an author who may save new code and wants advice. */
  reloadable: boolean;
  isDraft?: boolean;
  /** Where a process that died had got to, or with `restart` the bookmark. */
  resume?: Recording & { script: Script };
}

/** What a runtime is sent. `start` comes first. */
export type ToRuntime =
  | { type: "start"; role: Role }
  | Load
  /** The answer to `openSaves`: all that the game with this id has saved, and the name that it is kept under. */
  | { type: "savesOpened"; id: string | undefined; entries: SavedEntries; name?: string }
  /** Another window has changed the saved data. */
  | { type: "saved"; changes: SavedChanges }
  /** Stop Game. */
  | { type: "close" }
  | Query
  | FromPresenter;

/** What a running game has to tell, apart from its frames. */
export type SessionMessage =
  | { type: "save"; changes: SavedChanges }
  | { type: "quit" }
  /** The game goes on after a failure, with the same code. */
  | { type: "recovered" }
  | { type: "notice"; notice: Notice }
  | { type: "withdraw"; kind: string }
  /** With `start`, begins a new recording. Without, continues the last. */
  | ({ type: "progress"; records: TickRecord[] } & Partial<Recording>);

/** What a runtime sends. */
export type FromRuntime =
  | SessionMessage
  | Frame
  | Reset
  | Failure
  | Reply
  | ToolView
  /** These two are for the panel of a large match's host, which draws for itself as a guest does. */
  | { type: "run"; program?: GameProgram }
  | Packet
  /** The runtime has begun to load this script, or the script runs, so that progress belongs to it. */
  | { type: "script"; id: number; state: "loading" | "running" }
  /** Only the game's code can tell its id. `isOtherGame` is set if it has ended the run of another. */
  | { type: "openSaves"; id: string | undefined; isOtherGame: boolean }
  | { type: "log"; text: string };
