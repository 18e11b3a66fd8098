import assert from "node:assert/strict";
import { MAX_HISTORY_SNAPSHOT_BYTES, MB } from "../../../extension/protocol/limits";
import { heldBytes } from "../../../extension/simulation/state/snapshot";
import { gameOf } from "../support/table";
import { TimeTable } from "./time-table";

const FPS = 10;

const weighing = (bytes) => ({
  fps: FPS,
  init: () => ({ n: 0, ballast: new Uint8Array(bytes) }),
  update: (state) => state.n++,
});

function play(table, seconds) {
  for (let i = 0; i < seconds; i++) table.pull(FPS).sent.length = 0;
  return table;
}

const secondsOf = ({ session: { timeline } }) => (timeline.end - timeline.first) / FPS;
const bytesOf = ({ session: { timeline } }) =>
  timeline.checkpoints.reduce((sum, { snapshot }) => sum + heldBytes(snapshot), 0);

describe("the history", () => {
  it("holds two minutes, however long the game runs", () => {
    const table = play(new TimeTable(weighing(10)), 600);
    assert.equal(secondsOf(table), 120);
    assert.ok(table.session.timeline.pictures.size <= 121);
    assert.equal(table.seek(0).state.n, 480 * FPS);
  });

  for (const [megabytes, leastSeconds] of [
    [0.5, 60],
    [5, 60],
    [15, 25],
  ]) {
    it(`stays within its room with a state of ${megabytes} MB, and holds ${leastSeconds} s`, () => {
      const table = play(new TimeTable(weighing(megabytes * MB)), 130);
      assert.ok(bytesOf(table) <= MAX_HISTORY_SNAPSHOT_BYTES);
      assert.ok(secondsOf(table) >= leastSeconds, `${secondsOf(table)} s`);
    });
  }

  it("keeps no objects alive for a game that makes all of them anew in each tick", () => {
    const update = (state) => (state.all = state.all.map(({ n }) => ({ n: n + 1 })));
    const table = play(
      new TimeTable({ fps: FPS, init: () => ({ all: Array(2000).fill({ n: 0 }) }), update }),
      5,
    );
    const kept = table.session.timeline.checkpoints
      .slice(1, -1)
      .filter(({ snapshot }) => snapshot.objects);
    assert.deepEqual([kept.length, table.seek(17).state.all[1999]], [0, { n: 17 }]);
  });

  it("lets go of old code", () => {
    const table = new TimeTable(weighing(10));
    for (let i = 0; i < 20; i++) {
      play(table, 1).session.reload({ ...gameOf(weighing(10)), bytes: 3 * MB });
    }
    assert.equal(new Set(table.session.timeline.checkpoints.map((c) => c.version)).size, 3);
  });

  it("spreads the snapshots of a recomputed future evenly, if they do not all fit", () => {
    const table = play(new TimeTable(weighing(10)), 120).seek(0);
    const update = (state) => state.n++ || (state.ballast = new Uint8Array(MB));
    table.reload({ ...weighing(10), update }).idle();
    const ticks = table.session.timeline.checkpoints.map(({ tick }) => tick);
    assert.ok(bytesOf(table) <= MAX_HISTORY_SNAPSHOT_BYTES);
    const gaps = ticks.slice(1).map((tick, i) => (tick - ticks[i]) / FPS);
    assert.ok(Math.max(...gaps) < 5, `Gaps of ${gaps} s`);
    assert.equal(table.seek(120 * FPS).state.n, 120 * FPS);
  });
});
