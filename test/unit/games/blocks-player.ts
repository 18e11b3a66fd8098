import { cellsOf } from "../../../games/blocks/pieces";
import { COLUMNS, fits, fullRows, landing, ROWS, withoutRows } from "../../../games/blocks/well";

function badness(well, piece) {
  const placed = well.map((row) => [...row]);
  for (const { x, y } of cellsOf(piece)) placed[y][x] = piece.kind;
  const rest = withoutRows(placed, fullRows(placed));
  let total = 0;
  let before;
  for (let x = 0; x < COLUMNS; x++) {
    const column = rest.map((row) => row[x]);
    const height = column.some(Boolean) ? ROWS - column.findIndex(Boolean) : 0;
    const holes = height - column.filter(Boolean).length;
    total += height + 5 * holes + Math.abs(height - (before ?? height)) / 2;
    before = height;
  }
  return total;
}

/** Steers the falling piece, with real keys, to above a sensible place. */
export function aim(driver) {
  while (!driver.state.round.falling) driver.step();
  const { well, falling } = driver.state.round;
  const places = [0, 1, 2, 3]
    .flatMap((turns) =>
      Array.from({ length: 12 }, (_, x) => ({ ...falling.piece, turns, x: x - 2 })),
    )
    .filter((piece) => fits(well, piece))
    .map((piece) => ({ ...piece, badness: badness(well, landing(well, piece)) }));
  const [best] = places.sort((a, b) => a.badness - b.badness);
  for (let turn = 0; turn < best.turns; turn++) driver.tap("KeyX");
  const away = best.x - falling.piece.x;
  for (let n = 0; n < Math.abs(away); n++) driver.tap(away < 0 ? "ArrowLeft" : "ArrowRight");
  return driver;
}

export function playPieces(driver, count) {
  for (let n = 0; n < count; n++) aim(driver).tap("Space");
  return driver;
}
