// Framepull's glyphs are written as rows of "#" and ".", with a space between two rows.
import { findRuns, INK } from "./glyph";

export function readArt(art: string): { rows: string[]; width: number } {
  const rows = art.split(" ");
  return { rows, width: Math.max(...rows.map((row) => row.length)) };
}

export function runsOfArt(art: string, left: number, top: number): number[] {
  const { rows, width } = readArt(art);
  return findRuns(left, top, width, rows.length, (x, y) => (rows[y][x] === "#" ? INK : undefined));
}
