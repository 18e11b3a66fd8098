import type { TickRecord } from "../../protocol/record";
import type { LoadedGame } from "../loaded-game";
import type { Effects, World } from "../world";

/** The tick that is running, as the objects handed to the game see it. */
export interface TickScope {
  readonly game: LoadedGame;
  readonly world: World;
  readonly record: TickRecord;
  readonly effects: Effects;
}
