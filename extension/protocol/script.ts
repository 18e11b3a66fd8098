import type { Fault, Place } from "./status";

/** A game's source files as one CommonJS script that needs only `framepull`. */
export interface Bundle {
  code: string;
  /** A source map, whose sources are relative to the entry's folder. Built-in games have none. */
  sourceMap?: { json: string; entry: string };
}

/** The outcome of building a game from its source files. */
export interface BuildResult {
  /** Absent if there are errors. */
  bundle?: Bundle;
  /** All that the game is built from, as far as the build got. */
  files: string[];
  errors: Fault[];
  warnings: Fault[];
}

/** A bundle as the runtime gets it. Stack traces name it by its id. */
export interface Script {
  id: number;
  code: string;
  /** Set while a debugger is attached: the comment that holds the source map. */
  inlineMap?: string;
}

/** An error as the runtime sees it. Its places are in scripts, not yet in source files. */
export interface Failure {
  type: "failure";
  heading: string;
  message: string;
  places: Place[];
  /** The field of the game's definition to point at, if none of the places is in the game's own code. */
  field?: string;
}
