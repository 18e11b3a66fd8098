import assert from "node:assert/strict";
import { angleTo, approach, clamp, contains, distance, lerp } from "../../../extension/engine";
import { hsl, mix, overlap, overlapCircles, rgb, wrap } from "../../../extension/engine";

describe("colours", () => {
  it("rounds and clamps channels", () => assert.equal(rgb(300, 15.6, -4), 0xff1000));

  it("goes round the hues", () => {
    const colors = [0, 60, 120, 210, 600, -60].map((hue) => hsl(hue));
    assert.deepEqual(colors, [0xff0000, 0xffff00, 0x00ff00, 0x0080ff, 0x0000ff, 0xff00ff]);
    assert.equal(hsl(0, 0.5, 0.25), 0x602020);
  });

  it("mixes, and stops at both ends", () => {
    const colors = [-1, 0.5, 2].map((amount) => mix(0xff0010, 0x00ff30, amount));
    assert.deepEqual(colors, [0xff0010, 0x808020, 0x00ff30]);
  });
});

describe("geometry", () => {
  it("clamps, interpolates and approaches", () => {
    assert.deepEqual([clamp(-1, 0, 5), clamp(3, 0, 5), clamp(9, 0, 5)], [0, 3, 5]);
    assert.equal(lerp(10, 20, 0.25), 12.5);
    assert.deepEqual([approach(0, 5, 2), approach(4, 5, 2), approach(9, 5, 2)], [2, 5, 7]);
  });

  it("wraps to below the maximum", () => {
    const values = [-1, 10, 25.5, 0.1, -1e-20].map((value) => wrap(value, 0, 10));
    assert.deepEqual(values, [9, 0, 5.5, 0.1, 0]);
    assert.equal(wrap(7, 3, 3), 3);
  });

  it("measures from point to point", () => {
    assert.equal(distance({ x: 1, y: 1 }, { x: 4, y: 5 }), 5);
    assert.equal(angleTo({ x: 1, y: 1 }, { x: 1, y: 5 }), Math.PI / 2);
  });

  it("does not count touching as overlapping", () => {
    const box = { x: 0, y: 0, width: 4, height: 4, radius: 2 };
    for (const meets of [overlap, overlapCircles, contains]) {
      assert.deepEqual(
        [3.9, 4].map((x) => meets(box, { ...box, x })),
        [true, false],
      );
      assert.deepEqual(
        [3.9, 4].map((y) => meets(box, { ...box, y })),
        [true, false],
      );
    }
  });
});
