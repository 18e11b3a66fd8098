import assert from "node:assert/strict";
import fs from "node:fs";
import { Workshop } from "../support/workshop";

const recipe = (heading) =>
  RegExp(`## ${heading}[^]*?^\`\`\`ts\\n([^]*?)^\`\`\``, "m").exec(
    fs.readFileSync("docs/api/motion.md", "utf8"),
  )[1];

describe("The recipe for scripts", () => {
  it("plays to its end, and tidies up when it is skipped", async () => {
    const shop = await Workshop.open(recipe("Scripts"));
    assert.deepEqual(shop.run(240).state.stage, {
      hero: { x: 270, y: 150 },
      door: { height: 0 },
      speech: "",
    });
    assert.equal(shop.rewind(100).state.stage.speech, "Open up!");
    const events = [{ type: "down", key: "start" }];
    const { stage } = shop.send({ type: "pull", id: ++shop.pulls, ticks: 1, events }).run(99).state;
    assert.deepEqual([stage.speech, stage.hero.x], ["", 100]);
  });
});

describe("The recipe for scenes", () => {
  it("goes from scene to scene, takes an edit of the one that is on, and can be rewound and replayed", async () => {
    const shop = await Workshop.open(recipe("Scenes"));
    const tap = () => {
      for (const type of ["down", "up"])
        shop.send({ type: "pull", id: ++shop.pulls, ticks: 1, events: [{ type, key: "fire" }] });
    };
    shop.run(60);
    for (let taps = 0; taps < 3; taps++) tap();
    assert.deepEqual([shop.state.score, shop.replay().score], [2, 2]);
    await shop.edit("state.score++", "state.score += 10");
    tap();
    assert.deepEqual([shop.state.score, shop.run(300).state.timer.duration], [12, 60]);
    assert.deepEqual([shop.rewind(100).state.timer.duration, shop.notices], [300, []]);
  });
});
