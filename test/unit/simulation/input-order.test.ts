import assert from "node:assert/strict";
import fc from "fast-check";
import { drive } from "../../../extension/cli/driver";
import { PullSchema } from "../../../extension/protocol/input-schemas";
import { parse } from "../../../extension/protocol/schemas";
import { InputQueue } from "../../../extension/simulation/input/input-queue";
import blocks from "../../../games/blocks/game";
import { EventBuffer } from "../../../webview/input/event-buffer";
import { KeyTracker } from "../../../webview/input/key-tracker";
import { holds } from "../support/seeded";
import { Table } from "../support/table";

const down = (key) => ({ type: "down", key });
const up = (key) => ({ type: "up", key });

/** A page's keys, and the events that wait there for a pull. */
class Page {
  nowMs = 0;
  keys = new KeyTracker((event) => this.events.push(event, this.nowMs));
  events = new EventBuffer(() => ({ type: "held", keys: this.keys.held }));

  tap(...keys) {
    for (const key of keys) for (const isDown of [true, false]) this.keys.set(key, isDown);
    return this;
  }

  /** The events of the next pull, as the game reads them. */
  take() {
    return parse(PullSchema, { type: "pull", id: 1, ticks: 1, events: this.events.take() }).events;
  }
}

/** A game that notes, for each tick with a press, the keys that were pressed and the pointer's x. */
const NOTING = {
  init: () => [],
  update(seen, { input, tick }) {
    const keys = input.recentKeys().filter((key) => input.pressed(key));
    if (keys.length > 0) seen.push({ keys: keys.sort(), x: input.mouse.x, tick });
  },
  draw() {},
};

function play(page, ticks = 200) {
  const table = new Table(NOTING);
  while (ticks-- > 0) table.pull(1, page.take());
  return table.state;
}

describe("the order of input", () => {
  it("drops a piece of Blocks where it was steered to during a stall", () => {
    const wellAfter = (ticksBetween) => {
      const [table, page] = [new Table(blocks), new Page()];
      table.pull(5, page.tap("Enter").take());
      for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "Space"]) {
        table.queuePull(ticksBetween || 1, page.tap(key).take());
        if (ticksBetween) table.solo.answerPulls();
      }
      table.nowMs += 500;
      table.solo.answerPulls();
      return table.pull(12).state.round.well;
    };
    assert.ok(wellAfter(4).flat().some(Boolean));
    assert.deepEqual(wellAfter(0), wellAfter(4));
  });

  it("plays what was done during a stall in its order, chords as chords, each where it was aimed", () => {
    const ACTIONS = { ArrowLeft: ["left"], Space: ["fire"], KeyZ: ["a"], KeyQ: [], MouseLeft: [] };
    const chord = fc.subarray(Object.keys(ACTIONS), { minLength: 1, maxLength: 3 });
    const deeds = fc.array(fc.tuple(chord, fc.nat(255)), { maxLength: 15, size: "max" });
    holds(
      fc.property(deeds, (done) => {
        const page = new Page();
        const expected = [];
        // Each deed turns its keys over, so presses overlap as they do under quick fingers.
        for (const [keys, x] of done) {
          page.nowMs += 50;
          page.events.push({ type: "move", x, y: 0 }, page.nowMs);
          const pressed = keys.filter((key) => !page.keys.held.includes(key as never));
          for (const key of keys) page.keys.set(key as never, pressed.includes(key));
          if (pressed.length > 0)
            expected.push({ keys: pressed.flatMap((key) => [key, ...ACTIONS[key]]).sort(), x });
        }
        assert.deepEqual(
          play(page, 40).map(({ keys, x }) => ({ keys, x })),
          expected,
        );
      }),
    );
  });

  it("never lets a press overtake another, however the taps fall across ticks", () => {
    const taps = fc.array(fc.constantFrom("KeyA", "KeyB", "MouseLeft"), { maxLength: 3 });
    holds(
      fc.property(fc.array(taps, { maxLength: 3 }), (ticks) => {
        fc.pre(ticks.flat().length <= 8);
        const table = new Table(NOTING);
        for (const keys of ticks)
          table.pull(
            1,
            keys.flatMap((key) => [down(key), up(key)]),
          );
        assert.deepEqual(
          table.pull(20).state.map(({ keys }) => keys),
          ticks.flat().map((key) => [key]),
        );
      }),
    );
  });

  it("plays each press in the tick that pulls it, while no key changes twice in a tick", () => {
    const keys = fc.subarray(["ArrowLeft", "ArrowUp", "Space", "KeyQ"] as const);
    holds(
      fc.property(fc.array(fc.tuple(keys, fc.boolean()), { maxLength: 30 }), (ticks) => {
        const [queue, page] = [new InputQueue(), new Page()];
        let held = [];
        for (const [turned, clicks] of ticks) {
          for (const key of clicks ? ["MouseLeft" as const, ...turned] : turned) {
            page.keys.set(key, !page.keys.held.includes(key));
            page.events.push({ type: "move", x: page.nowMs++, y: 0 }, page.nowMs);
          }
          page.nowMs += 12;
          for (const event of page.take()) queue.push(event, page.nowMs);
          held = queue.take()?.keys ?? held;
          assert.deepEqual(held.toSorted(), page.keys.held.sort());
        }
      }),
    );
  });

  it("keeps a key with its action when the action has to wait", () => {
    assert.deepEqual(
      play(new Page().tap("KeyA", "ArrowLeft")).map(({ keys }) => keys),
      [
        ["KeyA", "left"],
        ["ArrowLeft", "left"],
      ],
    );
  });

  it("keeps the keys of the driver's hold in one tick, also when one has just been let go", () => {
    const game = drive(NOTING).hold("KeyQ").step().release("KeyQ").hold("KeyE", "KeyQ").step(3);
    assert.deepEqual(game.state.at(-1).keys, ["KeyE", "KeyQ"]);
  });

  it("keeps more taps than one pull holds, and ends with the right keys after more than can wait", () => {
    const word = ["ArrowLeft", "Space", "KeyZ", "ArrowUp", "KeyQ"];
    const taps = Array(6).fill(word).flat();
    assert.deepEqual(
      play(new Page().tap(...taps)).map(({ keys }) => keys[0]),
      taps,
    );

    const [page, queue] = [new Page().tap(...Array(99).fill(word).flat()), new InputQueue()];
    page.keys.set("KeyE", true);
    let held;
    for (let tick = 0; tick < 300; tick++) {
      for (const event of page.take()) queue.push(event);
      held = queue.take()?.keys ?? held;
    }
    assert.deepEqual(held, ["KeyE"]);
  });

  it("does not fall ever further behind when a key is tapped faster than a slow game ticks", () => {
    const table = new Table({ ...NOTING, fps: 10 });
    for (let tick = 0; tick < 50; tick++) {
      table.nowMs += 100;
      table.pull(1, [down("Space"), up("Space")]);
    }
    table.pull(20, [down("KeyQ")]);
    assert.ok(table.state.find(({ keys }) => keys.includes("KeyQ")).tick <= 55);
  });
});
