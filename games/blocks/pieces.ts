import type { Point } from "framepull";

export const KINDS = ["I", "O", "T", "S", "Z", "J", "L"] as const;
export type Kind = (typeof KINDS)[number];

/** A piece in the well: the top left corner of its box, and its quarter turns clockwise. */
export interface Piece extends Point {
  kind: Kind;
  turns: number;
}

/** Each shape turns inside a square box. */
const SHAPES: Record<Kind, string[]> = {
  I: ["....", "####", "....", "...."],
  O: ["##", "##"],
  T: [".#.", "###", "..."],
  S: [".##", "##.", "..."],
  Z: ["##.", ".##", "..."],
  J: ["#..", "###", "..."],
  L: ["..#", "###", "..."],
};

export function boxSize(kind: Kind): number {
  return SHAPES[kind].length;
}

export function cellsOf(piece: Piece): Point[] {
  let cells = SHAPES[piece.kind].flatMap((row, y) =>
    [...row].flatMap((mark, x) => (mark === "#" ? [{ x, y }] : [])),
  );
  for (let turn = 0; turn < piece.turns; turn++) {
    cells = cells.map(({ x, y }) => ({ x: boxSize(piece.kind) - 1 - y, y: x }));
  }
  return cells.map(({ x, y }) => ({ x: piece.x + x, y: piece.y + y }));
}

// The nudges that a clockwise turn tries, for each starting position. Down is positive.
// prettier-ignore
const KICKS = [
  [[0, 0], [-1, 0], [-1, -1], [0, 2], [-1, 2]],
  [[0, 0], [1, 0], [1, 1], [0, -2], [1, -2]],
  [[0, 0], [1, 0], [1, -1], [0, 2], [1, 2]],
  [[0, 0], [-1, 0], [-1, 1], [0, -2], [-1, -2]],
];
// prettier-ignore
const LONG_KICKS = [
  [[0, 0], [-2, 0], [1, 0], [-2, 1], [1, -2]],
  [[0, 0], [-1, 0], [2, 0], [-1, -2], [2, 1]],
  [[0, 0], [2, 0], [-1, 0], [2, -1], [-1, 2]],
  [[0, 0], [1, 0], [-2, 0], [1, 2], [-2, -1]],
];

/** Where a piece may land after a turn (1 is clockwise, -1 anticlockwise), best first. */
export function turnsOf(piece: Piece, direction: number): Piece[] {
  const turns = (piece.turns + direction + 4) % 4;
  // Turning back tries the opposite of the nudges that would have led here.
  const kicks = (piece.kind === "I" ? LONG_KICKS : KICKS)[direction > 0 ? piece.turns : turns];
  return kicks.map(([x, y]) => ({
    kind: piece.kind,
    turns,
    x: piece.x + x * direction,
    y: piece.y + y * direction,
  }));
}
