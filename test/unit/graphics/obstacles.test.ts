import assert from "node:assert/strict";
import fc from "fast-check";
import { TileMap } from "../../../extension/engine";
import { holds } from "../support/seeded";

const near = (a, b) => assert.ok(Math.abs(a - b) < 1e-6, `${a} is not ${b}`);
const hundredths = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((n) => n / 100);

describe("an obstacle that moves", () => {
  const open = new TileMap(1, 1);

  it("carries a rider up, who stands on it in every tick and can walk along it", () => {
    const rides = fc.property(
      hundredths(0, 3.9),
      hundredths(-1, 1),
      hundredths(1, 20),
      (rise, dx, height) => {
        const lift = { x: -100, y: 50, width: 200, height };
        const rider = { x: 0, y: 42, width: 6, height: 8 };
        for (let tick = 1; tick <= 60; tick++) {
          lift.y -= rise;
          const hits = open.move(rider, dx, 0.2, { obstacles: [lift] });
          assert.deepEqual(hits, { left: false, right: false, up: false, down: true });
          assert.equal(rider.y, lift.y - 8);
          near(rider.x, tick * dx);
        }
      },
    );
    holds(rides);
  });

  it("catches a body that falls onto it, and lets a rider jump off", () => {
    const catches = fc.property(hundredths(0, 3), hundredths(0.1, 30), (rise, fall) => {
      const lift = { x: 0, y: 40, width: 24, height: 2 };
      const rider = { x: 4, y: 0, width: 6, height: 8 };
      const tick = (dy) => ((lift.y -= rise), open.move(rider, 0, dy, { obstacles: [lift] }));
      while (!tick(fall).down) assert.ok(rider.y < lift.y);
      assert.equal(tick(-4).up, false);
      near(rider.y, lift.y - 12);
    });
    holds(catches);
  });

  it("pushes back a walker who meets it, or one who stands still, from any side", () => {
    const [axes, signs] = [fc.constantFrom("x", "y"), fc.constantFrom(-1, 1)];
    const meets = fc.property(
      axes,
      signs,
      hundredths(0, 20),
      hundredths(0.2, 3),
      (axis, sign, pace, speed) => {
        const walker = { x: 0, y: 0, width: 8, height: 8 };
        const person = { ...walker, [axis]: 20 * sign };
        const step = { x: 0, y: 0, [axis]: pace * sign };
        for (let tick = 0; tick < 80; tick++) {
          person[axis] -= speed * sign;
          open.move(walker, step.x, step.y, { obstacles: [walker, person] });
        }
        near(walker[axis], person[axis] - 8 * sign);
        assert.equal(walker[axis === "x" ? "y" : "x"], 0);
      },
    );
    holds(meets);
  });

  it("pushes nobody into a wall or another obstacle, and cannot be walked through meanwhile", () => {
    const wall = TileMap.fromRows([[1]], { tileWidth: 10 });
    for (const [map, others] of [
      [wall, []],
      [open, [{ x: 0, y: 0, width: 10, height: 10 }]],
    ] as const) {
      const walker = { x: 11, y: 0, width: 8, height: 8 };
      const person = { x: 19, y: 0, width: 8, height: 8 };
      for (let tick = 0; tick < 8; tick++) {
        person.x -= 0.5;
        assert.equal(map.move(walker, 1, 0, { obstacles: [person, ...others] }).right, true);
      }
      assert.deepEqual([walker.x, walker.y], [10, 0]);
    }
  });

  it("never throws a body with a wall at its back out on its far side", () => {
    const crushes = fc.property(hundredths(0.1, 3.9), (speed) => {
      const [press, body] = [-8, 0].map((y) => ({ x: 0, y, width: 8, height: 8 }));
      const floor = { x: -20, y: 8, width: 40, height: 8 };
      while (press.y < 0) {
        press.y = Math.min(press.y + speed, 0);
        open.move(body, 0, 0.2, { obstacles: [press, floor] });
        assert.deepEqual([body.x, body.y], [0, 0]);
      }
      press.y = 1;
      open.move(body, 0, 0.2, { obstacles: [press, floor] });
      assert.deepEqual([body.x, body.y], [0, 0]);
    });
    holds(crushes);
  });

  it("does not trip a rider at the seam of a lift that has two parts", () => {
    const parts = [20, 0].map((x) => ({ x, y: 50, width: 20, height: 4 }));
    const rider = { x: 10, y: 42, width: 6, height: 8 };
    for (let tick = 0; tick < 60; tick++) {
      for (const part of parts) part.y--;
      open.move(rider, 0.25, 0.2, { obstacles: parts });
    }
    assert.deepEqual([rider.x, rider.y], [25, -18]);
  });
});
