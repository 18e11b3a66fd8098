import { newBall, type Ball } from "./ball";
import { CENTER_Y, LEFT } from "./court";

export const POINTS_TO_WIN = 7;
/** The `id` of a side that has no player. Players' ids count from 1. */
export const NOBODY = 0;

export interface Side {
  /** The id of the player on this side. */
  id: number;
  name: string;
  /** The middle of the paddle. */
  y: number;
  score: number;
  /** Whether the player has asked for the next game to start. */
  isReady: boolean;
}

/** The score of a game that one of its two players has left, by their ids. */
export type KeptScore = Record<number, number>;

export interface State {
  /** A game is "waiting" until the players are ready, and stays "over" until they are ready again. */
  phase: "waiting" | "playing" | "over";
  /** How many ticks the phase has lasted. */
  phaseTicks: number;
  /** The left side, then the right. */
  sides: Side[];
  ball: Ball;
  /** Whatever is played meanwhile, a game goes on when its two players meet again. The latest comes last. */
  kept: KeptScore[];
}

export function newState(): State {
  return {
    phase: "waiting",
    phaseTicks: 0,
    sides: [newSide(), newSide()],
    ball: newBall(LEFT),
    kept: [],
  };
}

function newSide(): Side {
  return { id: NOBODY, name: "", y: CENTER_Y, score: 0, isReady: false };
}

/** Whether each side has its own player. If not, one keyboard plays both. */
export function isMatch(state: State): boolean {
  return state.sides.every((side) => side.id !== NOBODY);
}

export function hasPoints(state: State): boolean {
  return state.sides.some(({ score }) => score > 0);
}
