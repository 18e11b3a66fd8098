import type { Place } from "./status";

/** A game's source files as one CommonJS script that needs only `framepull`. */
export interface Bundle {
  code: string;
  /** A source map, whose sources are relative to the entry's folder. Built-in games have none. */
  sourceMap?: { json: string; entry: string };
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
