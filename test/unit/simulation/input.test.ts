import assert from "node:assert/strict";
import fc from "fast-check";
import { holds } from "../support/seeded";
import { Table } from "../support/table";

const down = (key) => ({ type: "down", key });
const up = (key) => ({ type: "up", key });

/** Runs one tick for each list of events, and returns what `read` saw in each. */
function watch(read, ...ticks) {
  const table = new Table({
    init: () => [],
    update: (seen, { input }) => seen.push(read(input)),
  });
  for (const events of ticks) table.pull(1, events);
  if (table.failures.length > 0) throw table.failures[0];
  return table.state;
}

describe("input", () => {
  it("goes through four phases", () => {
    const phases = watch(
      (input) => input.phase("Space"),
      [],
      [down("Space")],
      [],
      [up("Space")],
      [],
    );
    assert.deepEqual(phases, ["up", "pressed", "held", "released", "up"]);
  });

  it("follows a player who leaves and comes back, when the game has kept it", () => {
    const table = new Table({
      init: () => ({ seen: [] }),
      join: (state, { input }) => void (state.kept ??= input),
      update: ({ seen, kept }) => seen.push(kept.down("KeyA")),
    });
    const joins = [{ id: 1, name: "You", isBot: false, connected: true }];
    const inputs = [[1, { keys: ["KeyA"] }]];
    for (const tick of [{ inputs }, { leaves: [1] }, { joins, inputs }, { leaves: [1], joins }])
      table.session.advance(1, (record) => Object.assign(record, tick));
    assert.deepEqual(table.state.seen, [true, false, true, false]);
  });

  it("keeps 32 ticks of history, and then forgets the key", () => {
    const idle = Array(32).fill([]);
    const read = (input) => [input.history("KeyA"), input.recentKeys()];
    const seen = watch(read, [down("KeyA"), up("KeyA")], ...idle);
    assert.deepEqual(seen[31], [2 ** 31, ["KeyA"]]);
    assert.deepEqual(seen[32], [0, []]);
  });

  it("counts every tap once, however the taps fall across ticks", () => {
    const tap = fc.constantFrom("KeyA", "KeyB", "MouseLeft");
    holds(
      fc.property(fc.array(fc.array(tap, { maxLength: 2 }), { maxLength: 4 }), (ticks) => {
        const events = ticks.map((keys) => keys.flatMap((key) => [down(key), up(key)]));
        const pressed = (input) => input.recentKeys().filter((key) => input.pressed(key));
        const seen = watch(pressed, ...events, ...Array(16).fill([]));
        assert.deepEqual(seen.flat().sort(), ticks.flat().sort());
      }),
    );
  });

  it("ends with a key up after more taps than can wait", () => {
    const taps = Array(30)
      .fill([down("KeyA"), up("KeyA")])
      .flat();
    const seen = watch((input) => input.down("KeyA"), taps, ...Array(20).fill([]));
    assert.deepEqual(seen.slice(-3), [false, false, false]);
  });

  it("repeats at the press, after the delay, and then at the interval", () => {
    const seen = watch(
      (input) => input.repeat("left", 40, 3),
      [down("left")],
      ...Array(47).fill([]),
    );
    assert.deepEqual(
      seen.flatMap((fired, tick) => (fired ? [tick] : [])),
      [0, 40, 43, 46],
    );
  });

  it("shows each click where it was made", () => {
    const click = (x) => [{ type: "move", x, y: 0 }, down("MouseLeft"), up("MouseLeft")];
    const read = (input) => `${input.phase("MouseLeft")} ${input.mouse.x}`;
    const events = [...click(1), ...click(2), { type: "move", x: 3, y: 0 }];
    const seen = watch(read, events, [], [], [], []);
    assert.deepEqual(seen, ["pressed 1", "released 1", "pressed 2", "released 2", "up 3"]);
  });

  it("sums the wheel for one tick", () => {
    const notch = { type: "wheel", notches: 1 };
    assert.deepEqual(
      watch((input) => input.mouse.wheel, [notch, notch], []),
      [2, 0],
    );
  });

  it("takes a restated list of keys without a new press", () => {
    const read = (input) => `${input.phase("KeyA")} ${input.phase("KeyB")}`;
    const seen = watch(read, [down("KeyA"), down("KeyB")], [{ type: "held", keys: ["KeyA"] }]);
    assert.equal(seen[1], "held released");
  });

  it("suggests the key that was meant", () => {
    assert.throws(() => watch((input) => input.down("z"), []), /Did you mean "KeyZ"\?/);
  });
});
