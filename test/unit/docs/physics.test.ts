import assert from "node:assert/strict";
import { listings } from "../support/listings";
import { Workshop } from "../support/workshop";

const [RECIPE] = listings("docs/physics.md", "ts");

describe("The recipe for physics", () => {
  it("drops a crate, which floats up after the edit that it suggests, and can be rewound", async () => {
    const shop = await Workshop.open(RECIPE);
    const events = [
      { type: "move", x: 200, y: 100 },
      { type: "down", key: "MouseLeft" },
    ];
    shop.send({ type: "pull", id: ++shop.pulls, ticks: 1, events }).run(120);
    const height = () => Math.round(shop.state.engine.world.bodies[2].position.y);
    assert.equal(height(), 232);
    await shop.edit("GRAVITY = 0.4", "GRAVITY = -0.1");
    assert.deepEqual([height(), shop.run(60) && height() < 200], [232, true]);
    assert.deepEqual([shop.rewind(5) && height(), shop.notices], [102, []]);
  });
});
