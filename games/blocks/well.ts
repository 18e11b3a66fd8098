import { cellsOf, type Kind, type Piece } from "./pieces";

export const COLUMNS = 10;
/** Rows above the rim, where a piece has room to turn. */
export const HIDDEN_ROWS = 4;
export const ROWS = HIDDEN_ROWS + 20;

/** The settled blocks, row by row from the top. */
export type Well = (Kind | null)[][];

export function emptyRows(count: number): Well {
  return Array.from({ length: count }, () => new Array<Kind | null>(COLUMNS).fill(null));
}

export function isFree(well: Well, x: number, y: number): boolean {
  return well[y]?.[x] === null;
}

export function fits(well: Well, piece: Piece): boolean {
  return cellsOf(piece).every(({ x, y }) => isFree(well, x, y));
}

/** Where a piece would come to rest. */
export function landing(well: Well, piece: Piece): Piece {
  let { y } = piece;
  while (fits(well, { ...piece, y: y + 1 })) y++;
  return { ...piece, y };
}

export function fullRows(well: Well): number[] {
  return well.flatMap((row, y) => (row.every(Boolean) ? [y] : []));
}

export function withoutRows(well: Well, rows: number[]): Well {
  return [...emptyRows(rows.length), ...well.filter((_, y) => !rows.includes(y))];
}

export function stackHeight(well: Well): number {
  const top = well.findIndex((row) => row.some(Boolean));
  return top < 0 ? 0 : ROWS - top;
}

export function inDanger(well: Well): boolean {
  return stackHeight(well) > 15;
}
