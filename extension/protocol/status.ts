import type { Bindings } from "../engine/input/bindings";

/** A position in a source file. Lines and columns count from 1. */
export interface Place {
  /** The function there, if known. */
  name?: string;
  file: string;
  line: number;
  column: number;
}

/** Something that went wrong, and where. */
export interface Fault {
  heading: string;
  message: string;
  /** Innermost first. */
  places: Place[];
  /** Set if the game's process is gone, and its history with it. */
  fatal?: boolean;
  /** Set if a tick threw, so that a match could go on without it. */
  maySkip?: boolean;
}

/** Something worth knowing that does not stop the game. */
export interface Notice {
  /** A newer notice of the same kind replaces the older. */
  kind: string;
  text: string;
  offersRestart?: boolean;
  /** Whether the run's input can be played again from its start, under the new code. */
  offersReplay?: boolean;
  /** Whether the game can go back to before what the notice is about. */
  offersGoBack?: boolean;
}

export interface Status {
  type: "status";
  /** Why the game has stopped. */
  fault?: Fault;
  /** Why the newest source is not running. */
  buildErrors: Fault[];
  notices: Notice[];
  ended: boolean;
}

export interface Settings {
  type: "settings";
  /** The built-in actions to which the user's settings give other keys. */
  bindings: Bindings;
  /** From 0 to 1. */
  volume: number;
  /** What the viewer has chosen in the Options sheet, as the page had it stored. */
  options: Partial<Record<string, string>>;
  muted: boolean;
  showStats: boolean;
  pauseOnBlur: boolean;
  /** Whether the picture is scaled by whole pixels only, however much room that leaves. */
  wholePixels: boolean;
  /** Absent where there is no source to save. */
  restartOnSave?: boolean;
}

/** The game has forgotten the pulls in flight, and wants to hear again which keys are down. */
export interface Reset {
  type: "reset";
}

/** The state of one's connection to a match. */
export interface MatchStatus {
  type: "match";
  phase: "hosting" | "playing" | "waiting" | "over";
  /** Why one waits or is out. While playing, why the link feels slow, if it does. */
  text: string;
  watching: boolean;
  pingMs?: number;
  mayRetry?: boolean;
  mayWatch?: boolean;
}
