import type { Point } from "framepull";
import { newMap, sizeFor } from "./map";
import type { Pickup } from "./pickups";
import { newRound, type Round } from "./rounds";
import type { Board } from "./standings";
import type { Tank } from "./tank";
import type { Terrain } from "./terrain";

export interface State {
  /** How many ticks have run, counting the one that is running. */
  clock: number;
  round: Round;
  terrain: Terrain;
  /** By player id. */
  tanks: Map<number, Tank>;
  /** The score and wins of those who left, by player id, oldest first. */
  departed: Map<number, [score: number, wins: number]>;
  pickups: Pickup[];
  pickupsMade: number;
  board: Board;
  /** How many tanks are in the open in each square of the minimap, row by row. */
  radar: Uint8Array;
  /** Where the leader was last seen, which is what watchers look at. */
  spotlight: Point;
}

export function newState(): State {
  return {
    clock: 0,
    round: newRound(1, 0),
    terrain: newMap(sizeFor(1)),
    tanks: new Map(),
    departed: new Map(),
    pickups: [],
    pickupsMade: 0,
    board: { players: 0, top: [] },
    radar: new Uint8Array(0),
    spotlight: { x: 120, y: 120 },
  };
}
