import assert from "node:assert/strict";
import { toCpuProfile } from "../../../extension/node/cpu-profile";
import { placeFinder } from "../../../extension/node/source-places";
import { afterTest } from "../../setup/after-test.cjs";
import { open } from "../support/workshop";

/** A game whose ticks move the test's clock by as many milliseconds as the tables say. */
async function timed(updates, draws) {
  globalThis.spend = () => {};
  afterTest(() => delete globalThis.spend);
  const shop = await open(
    "",
    `update(_, { tick }) { spend(${JSON.stringify(updates)}[tick] ?? 1); },
     draw(_, screen, { tick }) { spend(${JSON.stringify(draws)}[tick] ?? 1); }`,
  );
  globalThis.spend = (ms) => void (shop.nowMs += ms);
  return shop;
}

const marks = (shop) => shop.views.slowTicks.map(({ from, to, worst }) => [from, to, worst.tick]);

describe("slow ticks", () => {
  it("are those whose update and draw together do not fit the frame, and can be gone to", async () => {
    const shop = await timed({ 5: 30, 20: 10, 30: 10, 40: 20, 41: 50, 42: 20 }, { 20: 10, 50: 17 });
    await assert.rejects(shop.ask("goToSlowTick", 1), /No tick that has been played was slow/);
    shop.run(60).send({ type: "time", action: "toggle" });
    assert.deepEqual(marks(shop), [
      [5, 5, 5],
      [20, 20, 20],
      [40, 42, 41],
      [50, 50, 50],
    ]);
    assert.deepEqual(shop.views.slowTicks[1].worst, { tick: 20, updateMs: 10, drawMs: 10 });
    const visited = [];
    for (const direction of [-1, -1, 1, 1, 1]) {
      await shop.ask("goToSlowTick", direction);
      visited.push(shop.tick);
    }
    assert.deepEqual(visited, [50, 41, 50, 5, 20]);
    shop.rewind(10);
    assert.deepEqual(marks(shop), [[5, 5, 5]]);
    await shop.send({ type: "restart" }).save();
    assert.deepEqual(marks(shop), []);
  });

  it("include one that shares its frame with quick ones", async () => {
    const shop = await timed({ 2: 20 }, {});
    shop.send({ type: "pull", id: 1, ticks: 6, events: [] });
    assert.deepEqual(marks(shop.send({ type: "time", action: "toggle" })), [[2, 2, 2]]);
  });
});

describe("Profile This Tick", () => {
  const FOES = `export function think(state) {
  for (let i = 0; i < 3e6; i++) state.sum = (state.sum * 31 + i) % 1009;
}`;
  const TOP = `import { think as thinkOfFoes } from "./foes";
import { think } from "./hero";`;
  const FIELDS = `width: 256, height: 256, init: () => ({ sum: 0 }),
update(state, { tick }) { if (tick === 2) { think(state); thinkOfFoes(state); } if (tick === 4) throw 1; },
draw(state, screen, { tick }) { screen.setAlpha(0.5); for (let i = 0; tick === 2 && i < 30; i++) screen.fillCircle(99, 99, 99, 1); }`;

  it("gives the author's names and lines, folds the engine, and leaves the game as it was", async () => {
    const shop = await open(TOP, FIELDS, { "foes.ts": FOES, "hero.ts": FOES });
    shop.run(3).send({ type: "seek", tick: 2 }).msPerReading = 200;
    const { tick, runs, calls } = await shop.ask("profileTick");
    assert.deepEqual([tick, runs > 1, shop.tick, shop.state], [2, true, 2, { sum: 0 }]);

    const { nodes, samples, timeDeltas } = toCpuProfile(calls, placeFinder(shop.supervisor.bundle));
    const rows = nodes.map(({ callFrame: { functionName, url, lineNumber } }) =>
      url ? `${functionName} ${url.split("/").at(-1)}:${lineNumber + 1}` : functionName,
    );
    const expected = ["update game.ts:5", "draw game.ts:6", "think foes.ts:1", "think hero.ts:1"];
    for (const row of [...expected, "think, line 2 foes.ts:2", "screen.fillCircle"])
      assert.ok(rows.includes(row), `${row} is not in ${rows}`);
    assert.doesNotMatch(rows.join(), /__fp|think2|callGame|drawEllipse|unpack/);
    assert.equal(samples.length, timeDeltas.length);
  });

  it("refuses a tick that throws", async () => {
    const shop = await open(TOP, FIELDS, { "foes.ts": FOES, "hero.ts": FOES });
    await assert.rejects(shop.run(9).ask("profileTick"), /Tick 4 cannot .* its update throws/);
  });
});
