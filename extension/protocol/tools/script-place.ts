import type { Place } from "../status";

/**
 * A call in the newest script of a game, which the extension host looks up in that script's source map.
 * `isChanged` is set if the call ran in older code, and its line has been edited since.
 */
export interface ScriptPlace extends Omit<Place, "file"> {
  isChanged?: boolean;
}
