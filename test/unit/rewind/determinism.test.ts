import assert from "node:assert/strict";
import { stateToJson } from "../../../extension/simulation/state/to-json";
import { TimeTable } from "./time-table";

const init = () => ({ n: 0, hero: { born: 0, trail: [0, 0] } });
/** These games are not built from files, so the engine cannot see this variable. */
let calls = 0;

const FLAWED = {
  "a clock of its own": [
    { update: (state) => (state.hero.born = process.hrtime()[1]) },
    /another state\.hero\.born\. Does update read something/,
  ],
  "a variable outside the game": [
    { update: (state) => (state.hero.trail[1] = calls++) },
    /another state\.hero\.trail\[1\]\. .*on globalThis/,
  ],
  "a draw that alters the state": [
    { draw: (state) => state.hero.born++ },
    /another state\.hero\.born\. draw changes state\.hero\.born, and must change nothing/,
  ],
} as const;

describe("a game that is not deterministic", () => {
  for (const [cause, [parts, message]] of Object.entries(FLAWED)) {
    it(`is named with its path, and shows only true moments: ${cause}`, () => {
      const table = new TimeTable({ init, ...parts });
      const truth = [stateToJson(table.state)];
      while (table.tick < 100) truth.push(stateToJson(table.run(1).state));
      const stops = [95, 45, 50, 5].map((tick) => {
        table.seek(tick);
        if (!("draw" in parts)) assert.equal(stateToJson(table.state), truth[table.tick]);
        return table.tick;
      });
      assert.deepEqual(stops, [90, 30, 60, 0]);
      assert.match(table.notice("rewind"), message);
      assert.deepEqual([table.press("forward").tick, table.seek(100).tick], [30, 100]);
    });
  }

  it("is found out in ticks that were stepped through", () => {
    const table = new TimeTable({ init, update: (state) => (state.n = calls++) });
    const { n } = table.press("forward", 5).state;
    assert.equal(table.press("back").tick, 0);
    assert.match(table.notice("rewind"), /another state\.n/);
    assert.equal(table.seek(5).state.n, n);
  });

  it("is found out by its picture or on playing on, where ticks are too slow to check at each seek", () => {
    for (const draw of [() => {}, (state, screen) => screen.clear(state.n)]) {
      const table = new TimeTable({
        init,
        draw,
        update: (state) => ((state.n = calls++), (table.nowMs += 10)),
      });
      table.run(100).seek(40);
      assert.equal(table.notice("rewind") !== undefined, draw.length > 0);
      assert.match(table.press("play").notice("rewind"), /another state\.n/);
    }
  });

  it("is found out by its picture, where the states agree", () => {
    const table = new TimeTable({ draw: (_, screen) => screen.clear(calls++) }).run(50).seek(20);
    assert.match(table.notice("rewind"), /not the picture that it showed/);
  });

  it("is found out by one pixel of a picture in true colour", () => {
    const draw = (_, { pixels }) => pixels.set([...Array(399).keys(), calls++ << 16]);
    const table = new TimeTable({ width: 20, height: 20, draw }).run(50).seek(20);
    assert.match(table.notice("rewind"), /not the picture that it showed/);
  });

  it("is found out when its ticks throw the second time", () => {
    const seen = new Set();
    const update = (_, { tick }) => assert.ok(seen.size < seen.add(tick).size);
    const table = new TimeTable({ update }).run(50).seek(40);
    assert.deepEqual([table.tick, table.failures], [30, []]);
    assert.match(table.notice("rewind"), /ticks 30 to 49 again throws/);
  });

  it("loses its notice with the fix", () => {
    const table = new TimeTable({ init, update: (state) => (state.n = calls++) }).run(50).seek(40);
    table.reload({ init, update: (state) => state.n++ });
    assert.deepEqual([table.seek(45).tick, table.notice("rewind")], [45, undefined]);
  });

  it("is not one that uses Math.random, NaN, cycles, a Map or a Set", () => {
    const table = new TimeTable({
      init: () => ({ things: new Map(), seen: new Set() }),
      update(state, { tick }) {
        const thing = { owner: state, x: Math.random(), far: Infinity, odd: NaN };
        state.things.set(tick % 2 ? thing : tick, thing);
        state.seen.add(thing);
      },
      draw: (_, screen) => screen.clear(Math.floor(Math.random() * 1000)),
    }).run(70);
    assert.deepEqual([table.seek(65).seek(17).tick, table.notice("rewind")], [17, undefined]);
  });
});
