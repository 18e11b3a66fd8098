/** The longest side of a sprite, in pixels, or of a tile map, in tiles. */
export const MAX_GRID_SIDE = 4096;

export function checkSide(name: string, value: number): number {
  if (Number.isInteger(value) && value >= 1 && value <= MAX_GRID_SIDE) return value;
  throw new RangeError(`${name} must be a whole number from 1 to ${MAX_GRID_SIDE}, not ${value}.`);
}

/** Throws unless there are rows, all of one length. */
export function checkRows(what: string, rows: readonly ArrayLike<unknown>[]): void {
  if (rows.length === 0) throw new Error(`The ${what} has no rows.`);
  const odd = rows.findIndex((row) => row.length !== rows[0].length);
  if (odd >= 0) {
    throw new Error(
      `Row ${odd + 1} of the ${what} is ${rows[odd].length} long, but row 1 is ${rows[0].length} long. ` +
        `All rows must be equally long.`,
    );
  }
}

/**
 * Reads text art into rows of the legend's values. Blank lines and the space around each row are
 * dropped. A dot or an inner space is `blank`, unless the legend has it.
 */
export function readArt(
  what: string,
  art: string,
  legend: Readonly<Record<string, number>>,
  blank: number,
): number[][] {
  const values = new Map(Object.entries({ ".": blank, " ": blank, ...legend }));
  for (const key of values.keys()) {
    if ([...key].length !== 1) {
      throw new Error(`The keys of a ${what}'s legend are single characters, but one is "${key}".`);
    }
  }
  const rows = art
    .split(/[\r\n]/)
    .map((line) => [...line.trim()])
    .filter((row) => row.length > 0);
  checkRows(what, rows);
  return rows.map((row, y) =>
    row.map((character, x) => {
      const value = values.get(character);
      if (value !== undefined) return value;
      throw new Error(
        `The ${what} has "${character}" in row ${y + 1}, column ${x + 1}, but its legend does not.`,
      );
    }),
  );
}

/** The place of (x, y) in a grid stored row by row, or -1 if it lies outside. */
export function indexIn(
  x: number,
  y: number,
  width: number,
  height: number,
  stride: number = width,
): number {
  return x >= 0 && x < width && y >= 0 && y < height ? Math.floor(y) * stride + Math.floor(x) : -1;
}
