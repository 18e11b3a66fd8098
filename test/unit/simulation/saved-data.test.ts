import assert from "node:assert/strict";
import fc from "fast-check";
import { drive } from "../../../extension/cli/driver";
import { MAX_SAVED_BYTES } from "../../../extension/protocol/limits";
import blocks from "../../../games/blocks/game";
import { down, TimeTable, up } from "../rewind/time-table";
import { holds } from "../support/seeded";
import { warningsOf } from "./warnings";

/** Runs `use` in one tick, and returns its result and what is saved afterwards. */
function inTick(use, saved = {}) {
  let result;
  const game = {
    init: () => ({}),
    update: (_, context) => (result = use(context.saved)),
    draw() {},
  };
  const driver = drive(game, { saved });
  warningsOf(() => driver.step());
  return [result, driver.saved];
}

describe("saved data", () => {
  it("keeps a score only if it is the best, and says so", () => {
    const keep = (options) => (saved) => [3, 3, 5, 0].map((n) => saved.keepBest("n", n, options));
    assert.deepEqual(inTick(keep()), [[true, false, true, false], { n: 5 }]);
    assert.deepEqual(inTick(keep({ lowerIsBetter: true })), [[true, false, false, true], { n: 0 }]);
    assert.deepEqual(inTick(keep(), { n: 4 }), [[false, false, true, false], { n: 5 }]);
    assert.deepEqual(inTick(keep(), { n: "lots" })[1], { n: 5 });
  });

  it("compares records of Infinity like any others", () => {
    const keep = (saved) =>
      [Infinity, Infinity, 9, Infinity].map((n) => saved.keepBest("n", n, { lowerIsBetter: true }));
    assert.deepEqual(inTick(keep), [[true, false, true, false], { n: 9 }]);
    const high = (saved) => [-Infinity, -0, Infinity, 5].map((n) => saved.keepBest("n", n));
    assert.deepEqual(inTick(high), [[true, true, true, false], { n: Infinity }]);
  });

  it("refuses a score that is no number", () => {
    assert.throws(() => inTick((saved) => saved.keepBest("n", NaN)), /holds NaN/);
    assert.throws(() => inTick((saved) => saved.keepBest("n", "3")), /must be a number, not "3"/);
  });

  it("gives the fallback for a value of another type, unless that is null or undefined", () => {
    const values = [7, "7", true, [7], { n: 7 }, null];
    const fallbacks = [0, "", false, [], {}];
    values.forEach((value, type) => {
      const read = (saved) => [...fallbacks, null, undefined].map((other) => saved.get("n", other));
      const expected = fallbacks.map((fallback, index) => (index === type ? value : fallback));
      assert.deepEqual(inTick(read, { n: value })[0], [...expected, value, value]);
    });
  });

  it("takes as many keys in one tick as fit", () => {
    const fill = (saved) => {
      for (let i = 0; i < 60_000; i++) saved.set(`level${i}`, i);
    };
    assert.equal(Object.keys(inTick(fill)[1]).length, 60_000);
  });

  it("knows its size through any changes", () => {
    const change = fc.tuple(
      fc.constantFrom("a", "b", "鍵"),
      fc.option(fc.string({ unit: "grapheme" })),
    );
    const property = fc.property(fc.array(change), (changes) => {
      const kept = new Map([["a", "first"], ...changes]);
      const sizes = [...kept].map(([key, value]) =>
        value === null ? "" : key + JSON.stringify(value),
      );
      const room = MAX_SAVED_BYTES - Buffer.byteLength(sizes.join("")) - 'z""'.length;
      const fill = (saved) => {
        for (const [key, value] of changes) {
          if (value === null) saved.delete(key);
          else saved.set(key, value);
        }
        saved.set("z", "x".repeat(room));
        assert.throws(() => saved.set("z", "x".repeat(room + 1)), /limit of 1 MB/);
      };
      inTick(fill, { a: "first" });
    });
    holds(property, 20);
  });

  it("can be read in draw, with the players and their last input, but not changed", () => {
    let seen;
    const draw = (_state, _screen, { saved, players: [{ name, input }] }) => {
      seen = [saved.get("n", 0), name, input.phase("fire")];
      assert.throws(() => saved.set("n", 1), /draw can only read/);
    };
    const table = new TimeTable({ draw }, { n: 4 }).run(1, [down("fire")]);
    assert.deepEqual([seen, table.failures], [[4, "You", "pressed"], []]);
    table.run(5).seek(1);
    assert.deepEqual(seen, [4, "You", "pressed"]);
  });

  it("keeps a record through a rewind", () => {
    const update = (state, { input, saved }) => {
      if (input.down("fire")) state.score++;
      if (input.pressed("start")) saved.keepBest("best", state.score);
    };
    const table = new TimeTable({ init: () => ({ score: 0 }), update });
    table
      .run(6, [down("fire")])
      .run(1, [up("fire"), down("start")])
      .run(1, [up("start")]);
    table
      .seek(1)
      .press("toggle")
      .run(1, [down("start")]);
    assert.deepEqual([table.state.score, table.saved.get("best")], [1, "6"]);
  });

  it("gives a field that a reload adds today's value, and brings back nothing that play removed", () => {
    const update = (state, { saved, tick }) => {
      saved.set("best", 6);
      saved.set("doors", { cellar: true });
      if (tick === 0) state.doors = {};
    };
    const withField = (name) => ({
      update,
      init: ({ saved }) => ({ [name]: saved.get("best", 0), doors: saved.get("doors", {}) }),
    });
    const table = new TimeTable(withField("best"), { best: 2 }).run(3).reload(withField("record"));
    assert.deepEqual(
      [table.state.record, table.state.doors, table.notice("reload")],
      [6, {}, undefined],
    );
  });

  it("lets Blocks claim no record that a rewind has left behind", () => {
    const tap = (table, key) => table.run(1, [down(key)]).run(1, [up(key)]);
    const giveUp = (table) => tap(tap(table, "start"), "select").run(60).session.draw(1).pixels;
    const parts = { ...blocks, width: 256, height: 256 };

    const rewound = tap(tap(new TimeTable(parts), "start"), "fire");
    const { tick } = rewound;
    tap(tap(rewound.run(30), "fire").run(30), "fire")
      .seek(tick)
      .press("toggle");
    const highScore = Number(rewound.saved.get("highScore"));
    assert.ok(rewound.state.raisedRecord && highScore > rewound.state.round.score);
    const behind = tap(tap(new TimeTable(parts, { highScore }), "start"), "fire");
    assert.deepEqual(giveUp(rewound), giveUp(behind));
  });
});
