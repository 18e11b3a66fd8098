import assert from "node:assert/strict";
import fs from "node:fs";
import { Workshop } from "../support/workshop";
import { follow, goToChange, pause, settle, subjectOf } from "../tools/value-shop";

const [, GAME] = /```ts\n(.*?)```/s.exec(fs.readFileSync("docs/debugging-tutorial.md", "utf8"))!;

const press = (shop, key) =>
  shop.send({ type: "pull", id: ++shop.pulls, ticks: 1, events: [{ type: "down", key }] });

describe("the debugging tutorial", () => {
  it("finds the bug", async () => {
    const shop = press(await Workshop.open(GAME), "right").run(90);
    await shop.ask("pauseWhen", "coins.length < 3");
    const [text, line] = await goToChange(await follow(shop, "coins"));
    assert.match(`${text} ${line}`, /^3 → 0 .*coins\.splice\(touched\);$/);
    await shop.send({ type: "time", action: "back" }).edit("splice(touched)", "splice(touched, 1)");
    const { bars } = (await settle(shop)).views.graph;
    assert.equal(new Set(bars.flat()).size, 4);
  });

  it("lands the jump", async () => {
    const shop = press(press(await Workshop.open(GAME), "right").run(90), "fire").run(50);
    await shop.ask("showTrail", await subjectOf(shop, "hero"));
    const heightAt = (path) => path.points[135 - path.firstTick].y;
    assert.equal(heightAt((await pause(shop, 85)).views.trail.picture.path), 105);
    await settle(await shop.edit("JUMP = 4.0", "JUMP = 5.2"));
    const { path, older } = shop.views.trail.picture;
    assert.deepEqual([path, ...older].map(heightAt), [59, 105]);
  });
});
