import assert from "node:assert/strict";
import fc from "fast-check";
import { allCells, toGrid } from "../../../extension/editing/grid";
import { apply, diff } from "../../../extension/editing/patch";
import { cellAt, crop, paint, path, turn } from "../../../webview/editors/shell/grid-edits";
import { holds } from "../support/seeded";

// It has three bands, which end in the middle of rows.
const [WIDTH, HEIGHT] = [300, 301];
const numbered = () => Uint32Array.from({ length: WIDTH * HEIGHT }, (_, at) => at + 1);
const point = fc.record({
  x: fc.integer({ min: -2, max: WIDTH + 1 }),
  y: fc.oneof(fc.constantFrom(109, 218), fc.integer({ min: -2, max: HEIGHT + 1 })),
});

describe("a grid of several bands", () => {
  const grid = toGrid(WIDTH, HEIGHT, numbered());

  it("is painted as one array would be, and shares the bands that a stroke leaves alone", () => {
    holds(
      fc.property(fc.array(point, { minLength: 1, maxLength: 3 }), (points) => {
        const wanted = numbered();
        path(points)((x, y) => {
          if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) wanted[y * WIDTH + x] = 0;
        });
        const painted = paint(grid, path(points), () => 0);
        // The extension and the builder have their copies by patches.
        for (const result of [painted, apply(grid, diff(grid, painted))]) {
          assert.deepEqual(allCells(result), wanted);
          assert.deepEqual(
            result.bands.map((band, at) => band !== grid.bands[at]),
            result.bands.map((band) => band.includes(0)),
          );
        }
        assert.deepEqual(allCells(grid), numbered());
      }),
      60,
    );
  });

  it("has each cell in its place after a turn, and takes any other size by a patch", () => {
    assert.equal(grid.bands.length, 3);
    holds(
      fc.property(point, (at) => {
        const cell = cellAt(grid, at);
        assert.ok(cell === 0 || cell === at.y * WIDTH + at.x + 1);
        assert.equal(cellAt(turn(grid, "rotate"), { x: HEIGHT - 1 - at.y, y: at.x }), cell);
        const resized = crop(grid, { x: 0, y: 0, width: at.x + 30, height: at.y + 30 });
        assert.equal(cellAt(resized, at), cell);
        assert.deepEqual(apply(grid, diff(grid, resized)), resized);
      }),
      30,
    );
  });
});
