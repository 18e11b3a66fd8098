import assert from "node:assert/strict";
import { schema } from "../../../extension/engine";
import { REPLUG_MS } from "../../../extension/protocol/limits";
import { SimulatedMatch } from "../match/simulated";
import { down, TimeTable } from "../rewind/time-table";
import { gameOf, pixelsOf } from "../support/table";

const COUCH = {
  players: 3,
  width: 4,
  height: 4,
  init: () => ({ log: [] }),
  join: ({ log }, { name }) => log.push(`+${name}`),
  leave: ({ log }, { name }) => log.push(`-${name}`),
  update(state, { players }) {
    state.holding = players.filter(({ input }) => input.down("a")).map(({ name }) => name);
  },
};

function press(owner, pad) {
  owner.pads.set(pad, [down("a")]);
  return owner;
}

describe("further gamepads", () => {
  it("join at a press while there is a seat, and not by being plugged in", () => {
    const table = new TimeTable({ ...COUCH, soloBots: 1, bot: () => [] });
    table.pads.set(1, [{ type: "pad", sticks: [0.2, 0, 0, 0] }]);
    press(press(table.run(2), 2).run(2), 1).run(2);
    assert.deepEqual(table.state, { log: ["+You", "+Bot 1", "+Player 3"], holding: ["Player 3"] });
  });

  it("keep their seat for a while when unplugged, with no key held", () => {
    const table = press(new TimeTable(COUCH), 1).run(2);
    table.pads.clear();
    assert.deepEqual(table.run(2).state, { log: ["+You", "+Player 2"], holding: [] });
    table.nowMs += REPLUG_MS;
    assert.equal(table.run(2).state.log.at(-1), "-Player 2");
    assert.deepEqual(press(table, 1).run(2).state.holding, ["Player 2"]);
  });

  it("are in the history, and are in again after a rewind to before they joined", () => {
    const table = press(new TimeTable(COUCH).run(40), 1).run(40);
    assert.deepEqual(table.seek(50).state.holding, ["Player 2"]);
    assert.deepEqual(table.seek(20).state.log, ["+You"]);
    assert.deepEqual(table.press("play").run(2).state.log, ["+You", "+Player 2"]);
  });

  it("get a part of the screen each in a game with views", () => {
    const view = { schema: schema.record({ id: schema.int }), see: () => (id) => ({ id }) };
    const table = new TimeTable({ ...COUCH, view, draw: ({ id }, screen) => screen.clear(id) });
    const { picture } = press(table.run(1), 1).run(1).frame;
    assert.deepEqual(
      [...pixelsOf(picture).subarray(0, picture.width)],
      [1, 1, 1, 1, 0, 0, 2, 2, 2, 2],
    );
  });

  it("play in a match beside their guest, give way to one who was let in, and leave with theirs", () => {
    const table = new SimulatedMatch(gameOf(COUCH));
    const ann = table.join(2, { runsCode: false, name: "Ann" });
    table.run(100);
    for (const pad of [1, 2, 3]) press(ann, pad);
    table.run(100);
    assert.deepEqual(table.world.state.holding, ["Ann (pad 2)", "Ann (pad 3)"]);
    assert.equal(table.info.padPlayers, 2);
    table.world.state.log = [];
    table.join(3, { runsCode: false, name: "Bo" });
    table.run(100);
    table.leave(ann);
    table.run(100);
    assert.deepEqual(table.world.state.log, ["-Ann (pad 3)", "+Bo", "-Ann", "-Ann (pad 2)"]);
  });

  it("of a watcher do not play", () => {
    const table = new SimulatedMatch(gameOf(COUCH));
    press(table.join(2, { runsCode: false, role: "watcher" }), 1);
    table.run(100);
    assert.deepEqual(table.world.state.log, []);
  });
});

describe("a second player on the keyboard", () => {
  function share(owner) {
    owner.keyboard = 1;
    owner.pads.set(1, []);
    return owner;
  }

  it("takes a bot's seat in a full game at once, gives it back, and is in the history", () => {
    const table = new TimeTable({ ...COUCH, players: 2, soloBots: 1, bot: () => [] }).run(20);
    assert.equal(table.all("frame")[0].stage.isFull, false);
    press(share(table).run(20), 1).run(20).pads.clear();
    const log = ["+You", "+Bot 1", "-Bot 1", "+Player 2", "-Player 2", "+Bot 1"];
    assert.deepEqual(table.run(1).state.log, log);
    assert.deepEqual(table.seek(50).state, { log: log.slice(0, 4), holding: ["Player 2"] });
    assert.deepEqual(table.press("play").run(2).state.log, log);
  });

  it("reads their own keys' names in their part of a split screen", () => {
    const view = { schema: schema.record({}), see: () => () => ({}) };
    const draw = (_, screen, { nameKeys }) => screen.label(nameKeys("{fire}"), 0, 0);
    const table = share(new TimeTable({ ...COUCH, view, draw }));
    const naming = { mainKeys: {}, secondKeys: { fire: "Period" } };
    table.solo.receive({ type: "pull", id: ++table.pulls, ticks: 0, events: [], ...naming });
    assert.deepEqual(
      table
        .run(3)
        .all("frame")
        .findLast(({ labels }) => labels)
        .labels.map(({ text }) => text),
      ["Space", "Period"],
    );
  });

  it("is among the local players of a shared picture, beside one with a gamepad", () => {
    const draw = (_, screen, { nameKeys, localPlayers }) =>
      screen.label(localPlayers.map((id) => nameKeys("{fire}", id)).join(), 0, 0);
    const table = share(new TimeTable({ ...COUCH, controls: "{fire} fires", draw }));
    const naming = { mainKeys: {}, secondKeys: { fire: "Period" }, padKeys: { fire: "PadY" } };
    table.solo.receive({ type: "pull", id: ++table.pulls, ticks: 0, events: [], ...naming });
    const frames = press(table.run(3), 2).run(3).all("frame");
    assert.equal(frames.findLast(({ labels }) => labels).labels[0].text, "Space,Period,Pad Y");
    assert.equal(frames.findLast(({ stage }) => stage).stage.controls, "Space (P2: Period) fires");
  });

  for (const netcode of ["frames", "rollback"]) {
    it(`plays beside a guest with ${netcode}, and outlasts a moment in a hidden page`, () => {
      const table = new SimulatedMatch(gameOf({ ...COUCH, netcode }));
      const ann = share(table.join(2, { runsCode: netcode === "rollback", name: "Ann" }));
      table.run(500);
      press(ann, 1);
      table.run(200);
      assert.deepEqual(table.world.state.holding, ["Ann (keys 2)"]);
      ann.hidden = true;
      table.run(3000);
      assert.deepEqual(table.world.state.holding, []);
      ann.hidden = false;
      table.run(200);
      assert.deepEqual(table.world.state.log, ["+Ann", "+Ann (keys 2)"]);
      ann.pads.clear();
      table.run(200);
      assert.equal(table.world.state.log.at(-1), "-Ann (keys 2)");
    });
  }
});
