import assert from "node:assert/strict";
import { schema } from "../../../extension/engine";
import { DEFAULT_BINDINGS } from "../../../extension/engine/input/bindings";
import { mainKeysOf } from "../../../extension/engine/input/key-names";
import { chatKey } from "../../../webview/widgets/chat-box";
import { gameOf } from "../support/table";
import { SimulatedMatch } from "./simulated";

const HOST = { id: 1, name: "Host", role: "host" };

function matchOf(parts = {}, options = {}) {
  const game = gameOf({
    players: 20,
    width: 2,
    height: 2,
    init: () => ({ log: [] }),
    join: ({ log }, { name }) => log.push(`+${name}`),
    leave: ({ log }, { name }) => log.push(`-${name}`),
    netcode: "views",
    view: { schema: schema.record({}), see: () => () => ({}) },
    ...parts,
  });
  return new SimulatedMatch(game, options);
}

describe("a match", () => {
  it("runs no tick before it has the roster, so that a resumed game loses nobody", () => {
    const table = matchOf({}, { host: HOST, roster: false });
    table.run(100);
    assert.equal(table.world.tick, 0);
    table.match.takeEvents([{ type: "roster", members: [HOST] }]);
    table.run(100);
    assert.deepEqual(table.world.state.log, ["+Host"]);
  });

  it("stands still while there are only bots", () => {
    const table = matchOf({ bot: () => [] });
    table.match.takeEvents([{ type: "member", member: { id: 2, name: "Bot", role: "bot" } }]);
    assert.equal(table.match.rate, 0);
  });

  it("sees a player leave who comes back within a tick, to watch or under another name", () => {
    const table = matchOf();
    table.join(2, { name: "Ann" });
    table.join(3, { name: "Bo" });
    table.run(50);
    table.join(2, { name: "Ann", role: "watcher" });
    table.join(3, { name: "Cy" });
    table.run(50);
    assert.deepEqual(table.world.state.log, ["+Ann", "+Bo", "-Ann", "-Bo", "+Cy"]);
  });

  for (const [kind, runsCode] of Object.entries({ "frame guest": false, "view guest": true })) {
    describe(`with a ${kind}`, () => {
      function holdingKey() {
        const seen = { down: false, stick: 0 };
        const update = (_, { input }) =>
          Object.assign(seen, { down: input.down("KeyA"), stick: input.pad.leftX });
        const table = matchOf({ update }, { roundTripMs: 20 });
        const guest = table.join(2, { runsCode });
        guest.hold("KeyA");
        guest.input({ type: "pad", sticks: [1, 0, 0, 0] });
        table.run(300);
        assert.deepEqual(seen, { down: true, stick: 1 });
        return { table, guest, seen };
      }

      const silences = {
        drops: (table, guest) => (table.join(3, { role: "watcher" }), table.drop(guest)),
        "goes quiet": (_, guest) => guest.stall(9000),
        "comes back with a hidden panel": (table) => (table.join(2, { runsCode }).hidden = true),
      };
      for (const [name, silence] of Object.entries(silences)) {
        it(`lets go of the keys and sticks of one who ${name}`, () => {
          const { table, guest, seen } = holdingKey();
          silence(table, guest);
          table.run(3000);
          assert.deepEqual(seen, { down: false, stick: 0 });
        });
      }

      it("has a held key down in the first tick after a restart", () => {
        const { table, seen } = holdingKey();
        table.restart();
        table.run(17);
        assert.deepEqual(seen, { down: true, stick: 1 });
      });

      it("plays the taps of a stalled link in their order, while the pointer moves", () => {
        const pressed = [];
        const update = (_, { input }) => {
          const keys = input.recentKeys().filter((key) => input.pressed(key));
          if (keys.length > 0) pressed.push(keys.join("+"));
        };
        const table = matchOf({ update }, { roundTripMs: 20 });
        const guest = table.join(2, { runsCode });
        table.run(300);
        guest.stall(1000);
        const taps = ["KeyA", "KeyA", "KeyA", "Space", "MouseLeft", "KeyA"];
        for (let x = 0; x < 55; x++) {
          guest.input({ type: "move", x, y: 0 });
          for (const type of ["down", "up"])
            if (taps[x / 3]) guest.input({ type, key: taps[x / 3] });
          table.run(17);
        }
        table.run(2000);
        assert.deepEqual(pressed, taps);
      });

      it("names each player's own keys, in the picture and under it", () => {
        const draw = (_, screen, { nameKeys }) => screen.label(nameKeys("{fire}"), 0, 0);
        const controls = "{fire} fires".padEnd(200, "!");
        const table = matchOf({ draw, controls }, { host: HOST });
        table.painting = true;
        table.match.saveName = "file-12";
        const guests = [2, 3].map((id) => table.join(id, { runsCode }));
        const keys = (key) => mainKeysOf({ ...DEFAULT_BINDINGS, fire: [key] });
        table.run(200);
        guests[0].mainKeys = keys("ShiftRight");
        table.run(500);
        table.match.receive({ type: "pull", id: 1, ticks: 1, events: [], mainKeys: keys("KeyK") });
        table.run(100);
        assert.equal(guests[0].frames.findLast(({ stage }) => stage).stage.game, "file-12");
        const named = [table.toHost, ...guests.map(({ frames }) => frames)].map((frames) => [
          frames.findLast(({ labels }) => labels).labels[0].text,
          frames.findLast(({ stage }) => stage).stage.controls.split(" fires")[0],
        ]);
        assert.deepEqual(named, [
          ["K", "K"],
          ["Right Shift", "Right Shift"],
          ["Space", "Space"],
        ]);
      });

      it("plays a sound to one player or to all, watchers included", () => {
        const update = (_, { sound, tick }) => {
          if (tick !== 30) return;
          sound.to(2).tone({ pitch: 200 });
          sound.tone({ pitch: 300 });
          sound.to(3).play({ data: new Float32Array(9), rate: 8000 });
          sound.to(99).tone({ pitch: 400 });
        };
        const table = matchOf({ update });
        const guests = [2, 3, 4].map((id) =>
          table.join(id, { runsCode, role: id === 4 ? "watcher" : "player" }),
        );
        table.run(1000);
        const heard = guests.map(({ sounds }) => sounds.map((s) => s.fromHertz ?? s.pcm.length));
        assert.deepEqual(
          heard.map((each) => each.sort()),
          [[200, 300], [18, 300], [300]],
        );
      });
    });
  }

  it("gives 60 frames a second to four frame guests, and 30 to each of more", () => {
    for (const [count, fps] of [
      [4, 60],
      [16, 30],
    ]) {
      const table = matchOf({}, { roundTripMs: 100 });
      const guests = Array.from({ length: count }, (_, i) =>
        table.join(i + 2, { runsCode: false }),
      );
      table.run(500);
      for (const { frames } of guests) frames.length = 0;
      table.run(1000);
      for (const { frames } of guests) assert.ok(Math.abs(frames.length - fps) <= 1);
    }
  });

  for (const [kind, runsCode] of Object.entries({ draw: false, see: true })) {
    it(`goes on, with one report, when ${kind} throws for one viewer, who has a picture again after a fix`, () => {
      const refuse = (viewer) => (viewer === 3 ? assert.fail("not for three") : {});
      const view = { schema: schema.record({}), see: () => refuse };
      const table = matchOf(runsCode ? { view } : { draw: (_, __, { viewer }) => refuse(viewer) }, {
        reloadable: true,
      });
      const guests = [2, 3, 4].map((id) => table.join(id, { runsCode }));
      table.run(500);
      assert.deepEqual([table.failures, table.info.stopped], [[], false]);
      assert.equal(table.toHost.filter(({ type }) => type === "failure").length, 1);
      assert.match(table.notice("picture"), /for Guest 3 .*not for three/);
      assert.ok(guests[2].frames.at(-1).tick > 10);

      table.reload(matchOf({ draw: (_, screen) => screen.clear(7) }).game);
      table.painting = true;
      for (const { frames } of guests) frames.length = 0;
      table.run(500);
      assert.equal(table.notice("picture"), undefined);
      for (const { frames } of guests) assert.ok(frames.some(({ picture }) => picture));
    });
  }

  it("has the host's panel draw from views while there is a crowd, but not over a message box", () => {
    const update = (_, { input, window }) => input.pressed("fire") && window.showMessage("Hello");
    const table = matchOf({ players: 99, update }, { host: HOST });
    const runs = () =>
      table.toHost.filter(({ type }) => type === "run").map(({ program }) => !!program);
    for (let id = 2; id < 50; id++) table.join(id).hidden = true;
    table.run(100);
    assert.deepEqual(runs(), [false]);
    table.join(50).hidden = true;
    table.run(100);
    assert.deepEqual(runs(), [false, true]);
    table.match.receive({ type: "sync", program: table.program.id });
    table.match.receive({ type: "input", at: 0, seen: 0, change: { keys: ["fire"] } });
    table.run(200);
    assert.deepEqual(
      [runs(), table.toHost.some(({ type }) => type === "packet")],
      [[false, true, false], true],
    );
  });

  it("leaves T to a game that reads it", () => {
    const table = matchOf({ update: (_, { input }) => input.down("KeyT") });
    const { frames } = table.join(2, { runsCode: false });
    table.run(100);
    const { usedKeys } = frames.findLast(({ stage }) => stage).stage;
    assert.equal(chatKey(usedKeys, {}), "Slash");
    assert.equal(chatKey(usedKeys, { talk: ["Slash"] }), "Backquote");
  });
});
