import type { Bundle } from "./script";
import type { Fault } from "./status";

/** The outcome of building a game from its source files. */
export interface BuildResult {
  /** Absent if there are errors. */
  bundle?: Bundle;
  /** All that the game is built from, as far as the build got. */
  files: string[];
  errors: Fault[];
  warnings: Fault[];
}
