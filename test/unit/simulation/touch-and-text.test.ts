import assert from "node:assert/strict";
import fc from "fast-check";
import { drive } from "../../../extension/cli/driver";
import { schema } from "../../../extension/engine";
import { textEvents } from "../../../extension/protocol/input-events";
import { PullSchema } from "../../../extension/protocol/input-schemas";
import { parse } from "../../../extension/protocol/schemas";
import { EventBuffer } from "../../../webview/input/event-buffer";
import { SimulatedMatch } from "../match/simulated";
import { down, TimeTable, up } from "../rewind/time-table";
import { holds } from "../support/seeded";
import { gameOf } from "../support/table";

/** It edits a line of text, and notes each finger that comes down. */
const EDITOR = {
  init: () => ({ line: [], landed: [], fingers: [] }),
  update(state, { input }) {
    state.line.push(...input.text);
    if (input.pressed("Backspace")) state.line.pop();
    state.fingers = input.touches.map(({ id, x, y }) => [id, x, y]);
    state.landed.push(...input.touches.filter(({ pressed }) => pressed).map(({ id }) => id));
  },
  draw() {},
};
const touching = (...touches) => ({ type: "touches", touches });

/** Sends bursts of events through a page's buffer and the pull's schema, one burst to a tick. */
function play(bursts) {
  const table = new TimeTable(EDITOR);
  const buffer = new EventBuffer(() => ({ type: "held", keys: [] }));
  for (const events of [...bursts, ...Array(60).fill([])]) {
    for (const event of events) buffer.push(event, 0);
    const pull = { type: "pull", id: 1, ticks: 1, events: buffer.take(2700) };
    table.pull(1, parse(PullSchema, pull).events);
  }
  return table;
}

describe("typed text", () => {
  it("arrives whole and in order with Backspace, however it falls across ticks", () => {
    const text = fc.oneof(
      fc.constantFrom("Zoë", "山田", "👍🏽"),
      fc.string({ unit: "grapheme", maxLength: 70 }),
    );
    const bursts = fc.array(fc.array(fc.option(text, { freq: 3 }), { maxLength: 3 }), {
      maxLength: 3,
    });
    holds(
      fc.property(bursts, (typed) => {
        fc.pre(typed.flat().filter((each) => each === null).length <= 8);
        const expected = [];
        for (const each of typed.flat()) {
          if (each === null) expected.pop();
          else expected.push(...each);
        }
        const eventsOf = (each) =>
          each === null ? [down("Backspace"), up("Backspace")] : textEvents(each);
        assert.deepEqual(play(typed.map((burst) => burst.flatMap(eventsOf))).state.line, expected);
      }),
    );
  });

  it("has no control characters, and lasts for one tick", () => {
    assert.deepEqual(drive(EDITOR).type("a\n\tb").step(3).state.line, ["a", "b"]);
  });

  it("is on only while the game reads it", () => {
    const update = (_, { input, tick }) => {
      if (tick >= 30 && tick < 90) void input.text;
      if (tick >= 60 && tick < 90) input.showKeyboard();
    };
    const table = new TimeTable({ update }).run(150);
    const stages = table.all("frame").flatMap(({ stage }) => stage?.typing ?? []);
    assert.deepEqual(stages, ["off", "on", "keyboard", "off"]);
  });
});

describe("fingers", () => {
  it("are each seen to land once, however briefly, and end where they are", () => {
    const deed = fc.tuple(fc.nat(3), fc.boolean(), fc.nat(255));
    holds(
      fc.property(fc.array(fc.array(deed, { maxLength: 6 }), { maxLength: 6 }), (bursts) => {
        const fingers = new Map();
        const landed = [];
        const eventOf = ([finger, lifts, x]) => {
          if (lifts) fingers.delete(finger);
          else
            fingers.set(finger, [fingers.get(finger)?.[0] ?? landed.push(landed.length + 1), x, 0]);
          return touching(...fingers.values());
        };
        const { state } = play(bursts.map((burst) => burst.map(eventOf)));
        assert.deepEqual([state.landed, state.fingers], [landed, [...fingers.values()]]);
      }),
    );
  });

  it("are the mouse too in the driver", () => {
    const update = (state, { input }) =>
      (state.seen = [input.down("MouseLeft"), input.mouse.x, input.touches]);
    const game = drive({ init: () => ({}), update, draw() {} })
      .touch({ x: 3, y: 4 })
      .step(2);
    assert.deepEqual(game.state.seen, [true, 3, [{ id: 1, x: 3, y: 4, pressed: false }]]);
    assert.deepEqual(game.touch().step().state.seen, [false, 3, []]);
  });
});

describe("fingers and text", () => {
  const DEEDS = [touching([1, 2, 3]), ...textEvents("山田"), touching([1, 2, 3], [2, 0, 1])];
  const DONE = {
    line: ["山", "田"],
    landed: [1, 2],
    fingers: [
      [1, 2, 3],
      [2, 0, 1],
    ],
  };

  it("rewind", () => {
    const table = new TimeTable(EDITOR).run(40).run(40, DEEDS);
    assert.deepEqual(table.seek(39).state, EDITOR.init());
    assert.deepEqual([table.seek(45).state, table.seek(75).state], [DONE, DONE]);
  });

  for (const [kind, runsCode] of Object.entries({ "frame guest": false, "view guest": true })) {
    it(`reach a host from a ${kind} once, and a dropped guest's fingers lift`, () => {
      const view = { schema: schema.record({}), see: () => () => ({}) };
      const table = new SimulatedMatch(
        gameOf({ ...EDITOR, players: 2, width: 4, height: 4, view, netcode: "views" }),
        { roundTripMs: 60 },
      );
      const guest = table.join(2, { runsCode });
      table.join(3, { role: "watcher" });
      table.run(300);
      for (const event of DEEDS) guest.input(event);
      table.run(3000);
      assert.deepEqual(table.world.state, DONE);
      table.drop(guest);
      table.run(100);
      assert.deepEqual(table.world.state.fingers, []);
    });
  }
});
