import assert from "node:assert/strict";
import { Screen } from "../../../extension/engine";

export function drawn(width, height, draw) {
  const screen = new Screen(width, height);
  draw(screen);
  return screen;
}

/** A screen's rows, with a dot for black and one hex digit for each of the colours 1 to 15. */
export function rowsOf(screen) {
  const marks = Array.from(screen.pixels, (color: number) => (color ? color.toString(16) : "."));
  return Array.from({ length: screen.height }, (_, y) =>
    marks.slice(y * screen.width, (y + 1) * screen.width).join(""),
  );
}

/** Draws on a screen as large as the picture, whose rows are parted by spaces. */
export function assertDraws(picture, draw) {
  const rows = picture.trim().split(/\s+/);
  assert.deepEqual(rowsOf(drawn(rows[0].length, rows.length, draw)), rows);
}
