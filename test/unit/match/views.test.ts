import assert from "node:assert/strict";
import { ViewDecoder, ViewEncoder } from "../../../extension/engine";
import { TICKS_TAG } from "../../../extension/match/packets/packet";
import { packetSchema } from "../../../extension/match/packets/view-packet";
import { fromWire } from "../../../extension/match/wire";
import { MAX_GUEST_MESSAGES_PER_SECOND } from "../../../extension/protocol/limits";
import { pixelsOf } from "../support/table";
import { loadTanks, SimulatedMatch, withCode } from "./simulated";

describe("views of Tanks", () => {
  /** A match in which each view that arrives is compared with the host's for that tick. */
  function checkedMatch(seed) {
    const tanks = loadTanks();
    const { view } = tanks.code;
    // A new encoder has no history to get wrong.
    const copy = (value) =>
      new ViewDecoder(view.schema).decode(new ViewEncoder(view.schema).encode(value));
    const made = new Map();
    const see = (state) => {
      const viewOf = view.see(state);
      return (viewer) => {
        made.set(`${table.world.tick} ${viewer ?? 0}`, copy(viewOf(viewer)));
        return viewOf(viewer);
      };
    };
    const game = withCode(tanks, { view: { ...view, see } });
    const table = new SimulatedMatch(
      { ...game, width: 1, height: 1 },
      { seed, roundTripMs: 80, jitterMs: 40 },
    );
    const ticks = [];
    const join = (id, options?) => {
      const guest = table.join(id, options);
      let decoder;
      guest.onWire = (message) => {
        if (message.type !== "packet") return;
        if (message.bytes[0] !== TICKS_TAG) {
          if ((fromWire(message.bytes) as any).type === "start")
            decoder = new ViewDecoder(packetSchema(view.schema));
          return;
        }
        const packet = decoder.decode(message.bytes.subarray(1));
        const tick = packet.matchTick + packet.gameTickOffset;
        assert.deepEqual(packet.view, made.get(`${tick} ${options?.role === "watcher" ? 0 : id}`));
        ticks.push(tick);
      };
      return guest;
    };
    return { table, join, ticks };
  }

  it("equal the host's for that tick, through random play with joins, drops and reconnects", () => {
    for (const seed of [1, 2]) {
      const { table, join, ticks } = checkedMatch(seed);
      const pick = (items) => items[Math.floor(table.random() * items.length)];
      const bots = [20, 21, 22].map((id) => ({ id, name: `Bot ${id}`, role: "bot" }));
      table.match.takeEvents(bots.map((member) => ({ type: "member", member })));
      for (let step = 0; step < 150; step++) {
        const guest = pick([...table.guests.values()]);
        const chance = table.random();
        if (!guest || chance < 0.2)
          join(pick([2, 3, 4, 5, 6, 7]), { role: chance < 0.03 ? "watcher" : "player" });
        else if (chance < 0.25 && guest.member.role === "player") table.drop(guest);
        else if (chance < 0.28) table.leave(guest);
        else if (chance < 0.32) guest.stall(700);
        else guest.hold(pick(["left", "right", "up", "down"]), pick(["a", "Space", "KeyQ"]));
        table.run(70);
      }
      assert.deepEqual(table.failures, []);
      assert.ok(ticks.length > 200, `${ticks.length} views`);
    }
  });

  it("are skipped for a slow reader, who then catches up", () => {
    const { table, join, ticks } = checkedMatch(3);
    const guest = join(2);
    guest.hold("right", "a");
    table.run(500);
    const before = ticks.length;
    guest.down.stalledUntilMs = table.nowMs + 10_000;
    table.run(10_001);
    assert.ok(ticks.length - before <= 40, `${ticks.length - before} of 150 views`);
    table.run(1500);
    assert.ok(table.world.tick - ticks.at(-1) <= 8);
  });

  it("are not made while the guest's socket is backed up", () => {
    const { table, join, ticks } = checkedMatch(4);
    const { connection } = join(2).member;
    const runWith = (congested) => {
      table.match.takeEvents([{ type: "congested", connection, congested }]);
      table.run(200);
      const before = ticks.length;
      table.run(1000);
      return ticks.length - before;
    };
    assert.equal(runWith(true), 0);
    assert.ok(runWith(false) >= 14);
  });

  it("do not let input pile up into a flood while the link is stalled", () => {
    const { table, join } = checkedMatch(5);
    const guest = join(2);
    table.run(500);
    guest.stall(8000);
    for (let x = 0; x < 470; x++) {
      guest.input({ type: "move", x, y: 0 });
      table.run(17);
    }
    assert.ok(guest.inputs.length < MAX_GUEST_MESSAGES_PER_SECOND / 2);
  });

  it("give the picture and the labels that a frame guest gets of a settled scene", () => {
    const tanks = loadTanks();
    let settled = false;
    // Water and flags move with the tick, and one's own clock runs ahead.
    const game = withCode(tanks, {
      update: (state, context) => settled || tanks.code.update(state, context),
      draw: (view, screen, context) => tanks.code.draw(view, screen, { ...context, tick: 500 }),
      view: { ...tanks.code.view, predict: () => {} },
    });
    const table = new SimulatedMatch(game, { roundTripMs: 150, jitterMs: 30 });
    table.join(3, { name: "戦車" }).hold("up");
    table.join(2).hold("right", "a");
    table.run(1500);
    settled = table.painting = true;

    const [asViews, asFrames] = [true, false].map((runsCode) => {
      const { frames } = table.join(2, { runsCode });
      table.run(600);
      const last = (field) => frames.findLast((frame) => frame[field])[field];
      return { pixels: pixelsOf(last("picture")), labels: last("labels") };
    });
    assert.ok(new Set(asFrames.pixels).size > 10);
    assert.deepEqual(asViews, asFrames);
  });
});
