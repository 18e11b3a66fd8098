import { newBall, type Ball } from "./ball";
import { CENTER_Y, LEFT } from "./court";

export const POINTS_TO_WIN = 7;
/** The `id` of a side that has no player. Players' ids count from 1. */
export const NOBODY = 0;

export interface Side {
  /** The id of the player on this side. */
  id: number;
  name: string;
  /** The id of the player who has left this side in the middle of a game. */
  lastId: number;
  /** The middle of the paddle. */
  y: number;
  score: number;
  /** Whether the player has asked for the next game to start. */
  isReady: boolean;
}

export interface State {
  /** A game is "waiting" until the players are ready, and stays "over" until they are ready again. */
  phase: "waiting" | "playing" | "over";
  /** How many ticks the phase has lasted. */
  phaseTicks: number;
  /** The left side, then the right. */
  sides: Side[];
  ball: Ball;
}

export function newState(): State {
  return { phase: "waiting", phaseTicks: 0, sides: [newSide(), newSide()], ball: newBall(LEFT) };
}

function newSide(): Side {
  return { id: NOBODY, name: "", lastId: NOBODY, y: CENTER_Y, score: 0, isReady: false };
}

/** Whether each side has its own player. If not, one keyboard plays both. */
export function isMatch(state: State): boolean {
  return state.sides.every((side) => side.id !== NOBODY);
}
