import assert from "node:assert/strict";
import { MAX_HISTORY_SNAPSHOT_BYTES, MB } from "../../../extension/protocol/limits";
import { browseState } from "../../../extension/simulation/state/browse";
import { heldBytes } from "../../../extension/simulation/state/snapshot";
import { gameOf } from "../support/table";
import { TimeTable } from "./time-table";
import { gameOf } from "../support/table";
import { open } from "../support/workshop";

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

describe("browsing the state", () => {
  const browse = (state, place) => browseState(state, gameOf({}).scope, place);
  const rows = (state, place = { path: [] }) =>
    browse(state, place).map(
      ({ label, preview, place }) => `${place ? "+" : " "}${label} ${preview}`,
    );

  it("previews each kind of value, and opens only what has children", () => {
    class Hero {
      x = 1;
      bag = [];
    }
    const state = {
      name: "勇者",
      hero: new Hero(),
      at: { x: 1.5, y: NaN },
      cells: Uint8Array.of(1, 2, 3, 4, 5, 6, 7),
      byName: new Map([["a", { n: 1 }]]),
      none: {},
      long: "x".repeat(1e6),
    };
    assert.deepEqual(rows(state), [
      ' name "勇者"',
      "+hero Hero { x: 1, bag: Array(0) }",
      "+at { x: 1.5, y: NaN }",
      "+cells Uint8Array(7) [1, 2, 3, 4, 5, 6, …]",
      "+byName Map(1)",
      " none {}",
      ` long "${"x".repeat(80)}…"`,
    ]);
    assert.deepEqual(rows(state, { path: ["byName"] }), ['+"a" { n: 1 }']);
    assert.deepEqual(rows(state, { path: ["byName", 0] }), [" n 1"]);
    assert.deepEqual(rows(state, { path: ["gone", 3] }), []);
  });

  it("reaches any of a million items through ranges, a hundred rows at a time", () => {
    const state = { list: Uint32Array.from({ length: 1_000_001 }, (_, i) => 2 * i) };
    let nodes = browse(state, { path: ["list"] });
    const labels = [0, 12, 34].map((index) => {
      const { label, place } = nodes[index];
      nodes = browse(state, place);
      assert.equal(nodes.length, 100);
      return label;
    });
    assert.deepEqual(labels, ["[0 … 999999]", "[120000 … 129999]", "[123400 … 123499]"]);
    assert.deepEqual([nodes[56].label, nodes[56].preview], ["123456", "246912"]);
  });

  it("lists the module's variables, and what closures and generators have", async () => {
    const shop = await open(
      `const RULES = { speed: 2 }; let score = 0; function helper() {}
      class Foe { #hp = 3; }
      function* walk(steps) { for (const step of [7, 8]) yield step; }`,
      "init: () => ({ foe: new Foe(), script: walk(5), get: ((n) => () => n)(4) }), update(s) { score++; s.script.next(); }",
    );
    const shown = (...path) =>
      shop.runtime.queries.state({ path }).nodes.map(({ label, preview }) => `${label} ${preview}`);
    shop.run(1);
    assert.deepEqual(shown(), [
      "foe Foe { #hp: 3 }",
      "script generator walk { step: 7 }",
      "get function",
      "Module variables 2",
    ]);
    assert.deepEqual(
      [shown(-1), shown(-1, "RULES"), shown("get")],
      [["score 1", "RULES { speed: 2 }"], ["speed 2"], ["n 4"]],
    );
  });

  it("runs no getter", () => {
    const state = Object.defineProperty({}, "x", { enumerable: true, get: assert.fail });
    assert.equal(rows({ state }).length + rows(state).length, 2);
  });
});
