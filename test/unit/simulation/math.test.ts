import assert from "node:assert/strict";
import fc from "fast-check";
import { PORTABLE_MATH } from "../../../extension/simulation/globals/portable-math";
import { holds } from "../support/seeded";

const SPECIAL = [
  0,
  -0,
  1,
  -1,
  0.5,
  2,
  -2,
  3,
  10,
  1e308,
  5e-324,
  Infinity,
  -Infinity,
  NaN,
  undefined,
  null,
  "2",
];

describe("A game's Math", () => {
  for (const [name, portable] of Object.entries<any>(PORTABLE_MATH)) {
    it(`has a ${name} that is the native one but for the last bits`, () => {
      const agrees = (...args) => {
        const [ours, native] = [portable, Math[name]].map((f) => f(...args));
        const isClose =
          native !== 0 && Math.abs(ours - native) <= 2e-15 * Math.abs(native) + 1e-323;
        assert.ok(Object.is(ours, native) || isClose, `${name}(${args}) is ${ours}, not ${native}`);
      };
      for (const a of SPECIAL) for (const b of SPECIAL) agrees(a, b);
      const number = fc.oneof(
        fc.double({ min: -30, max: 30 }),
        fc.integer({ min: -9999, max: 9999 }).map((n) => n / 100),
      );
      holds(fc.property(number, number, agrees));
    });
  }

  it("is exact where the result is a whole number", () => {
    const { hypot, pow, log2, log10, cbrt } = PORTABLE_MATH as any;
    assert.deepEqual(
      [
        hypot(5, 12),
        hypot(2, 3, 6),
        hypot(),
        pow(10, 15),
        pow(3, 20),
        log2(1024),
        log10(1000),
        cbrt(27),
      ],
      [13, 7, 0, 1e15, 3486784401, 10, 3, 3],
    );
  });
});
