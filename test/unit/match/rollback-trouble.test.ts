import assert from "node:assert/strict";
import { inflateRawSync } from "node:zlib";
import { Bundler } from "../../../extension/bundler/bundle";
import { fromWire } from "../../../extension/match/wire";
import { writeProject } from "../bundler/project";
import { loadScript } from "../../../extension/node/load-script";
import { fixedOrigin } from "../../../extension/protocol/record";
import { gameOf } from "../support/table";
import { SimulatedMatch, TICK_MS, withCode } from "./simulated";
import { build, matchOf, ordinary, SLOW, WALKERS } from "./rollback-games";

describe("rollback, when something is amiss,", () => {
  it("mends a drift and tells the author, and gives frames to a guest that drifts again and again", () => {
    const {
      table,
      guests: [ann],
    } = matchOf();
    ann.runtime.netcode.rollback.simulation.world.state.x[2] = 77;
    table.run(2000);
    assert.deepEqual(ann.shown.at(-1), table.world.state);
    assert.match(table.notice("drift"), /^Guest 2's copy of the game had drifted/);

    const odd = table.join(4);
    odd.alter = (game) => withCode(game, { update: (state) => state.x[2]++ });
    table.run(10_000);
    assert.deepEqual(
      [odd.runtime, odd.frames.at(-1).tick > table.world.tick - 30],
      [undefined, true],
    );
  });

  it("finds a drift in a module-level variable that the state does not show", async () => {
    const script = await build(ordinary(1).replace("state.total = shots +", "state.total ="));
    const table = new SimulatedMatch(loadScript(script, fixedOrigin(1)), SLOW);
    table.buildsApart = true;
    table.join(2).alter = (game) =>
      withCode(game, {
        update(state, context) {
          game.code.update(state, context);
          if (context.tick === 200) game.scope.script.evaluate("shots += 2");
        },
      });
    table.run(2500);
    assert.equal(table.notice("drift"), undefined);
    table.run(3000);
    assert.match(table.notice("drift"), /^Guest 2's copy of the game had drifted/);
  });

  for (const stallMs of [1600, 6000]) {
    it(`lets go of the keys of a guest who is silent for ${stallMs} ms, and goes on with them afterwards`, () => {
      const {
        table,
        guests: [ann],
      } = matchOf();
      const setSilent = (isSilent) =>
        table.match.takeEvents([{ type: "member", member: { ...ann.member, isSilent } }]);
      const walkedIn = (ms) => -table.world.state.x[2] + (table.run(ms), table.world.state.x[2]);
      ann.hold("right");
      table.run(500);
      ann.stall(stallMs);
      table.run(1400);
      setSilent(true);
      assert.deepEqual(
        [walkedIn(stallMs - 1400), table.world.players.get(2).connected],
        [0, false],
      );
      setSilent(false);
      table.run(1000);
      assert.ok(walkedIn(500) >= 29);
      ann.hold();
      table.run(1000);
      assert.deepEqual([ann.shown.at(-1), table.notice("drift")], [table.world.state, undefined]);
    });
  }

  it("waits where a wrong guess throws, and goes on with the host", () => {
    const update = (state, context) => {
      WALKERS.update(state, context);
      if (state.x[2] > 15) throw new Error("Too far");
    };
    const {
      table,
      guests: [ann, bo],
    } = matchOf({ update });
    ann.hold("right");
    table.run(12 * TICK_MS);
    ann.hold();
    table.run(1000);
    assert.deepEqual(
      [bo.shown.at(-1), bo.said.map(({ type }) => type), table.failures],
      [table.world.state, ["sync", "reset"], []],
    );
  });

  it("sends no saved data but what the game reads, in a tick or in draw", () => {
    const saved = {
      early: "read-in-init",
      late: "read-later",
      drawn: "read-in-draw",
      secret: "never-read",
    };
    const table = new SimulatedMatch(
      gameOf({
        ...WALKERS,
        init: ({ saved }) => ({ x: {}, early: saved.get("early", "") }),
        update(state, { tick, saved }) {
          if (tick === 100) saved.set("late", (state.late = `${saved.get("late", "")}!`));
        },
        draw: (_, __, { saved }) => (drawn = saved.get("drawn", "")),
      }),
      { saved },
    );
    let drawn;
    let received = "";
    const ann = table.join(2);
    ann.onWire = ({ bytes }) => {
      const parts = bytes?.[0]
        ? (fromWire(bytes) as any).state.map((part) => inflateRawSync(part))
        : [bytes ?? []];
      received += Buffer.concat(parts.map((part) => Buffer.from(part)));
    };
    table.run(3000);
    table.session.savedChanged();
    table.run(500);
    const { simulation } = ann.runtime.netcode.rollback;
    assert.deepEqual(Object.fromEntries(simulation.world.saved), {
      early: '"read-in-init"',
      late: '"read-later!"',
      drawn: '"read-in-draw"',
    });
    assert.deepEqual(
      [drawn, ann.said.length, received.includes("read-in-init")],
      ["read-in-draw", 2, true],
    );
    assert.doesNotMatch(received, /never-read/);
  });

  it("sends no path of a file, not even in a stack that the game has kept", async () => {
    const table = new SimulatedMatch(
      gameOf({ ...WALKERS, init: () => ({ x: {}, kept: new Error("oops").stack }) }),
    );
    let state;
    table.join(2).onWire = ({ bytes }) => (state ??= bytes && (fromWire(bytes) as any).state);
    table.run(200);
    assert.match(`${inflateRawSync(state[0])}`, /"Error: oops"/);

    const folder = writeProject({
      "game/game.ts": `import "../private/lib"; import "pack"; ${ordinary(1)}`,
      "private/lib.ts": "console.assert(true);",
      "node_modules/pack/index.js": "exports.a = 1;",
    });
    const bundler = new Bundler(`${folder}/game/game.ts`);
    const { code, assets } = (await bundler.build()).bundle;
    await bundler.dispose();
    assert.doesNotMatch(
      code + Object.values(assets).map((each) => inflateRawSync(each)),
      /private\/|node_modules|\.\.\//,
    );
  });

  it("gives frames for a state that cannot leave its process, also from the middle of a match on, and says why", () => {
    const update = (state, { tick }) => void (tick === 200 && (state.later = new Intl.Collator()));
    const {
      table,
      guests: [ann],
    } = matchOf({ update });
    table.run(2000);
    const late = table.join(4);
    table.run(4500);
    assert.match(table.notice("netcode"), /Guests get frames.*state\.later is a native object/);
    assert.deepEqual(
      [table.info.netcode, ann.runtime, late.runtime],
      ["frames", undefined, undefined],
    );
    assert.ok(late.frames.some(({ picture }) => picture));
    assert.equal(
      matchOf({ init: () => ({ x: {}, f: new Intl.Collator() }) }).table.program,
      undefined,
    );
  });

  it("waits out a native object that is in the state for a moment, and comes back from frames after one that stays longer", () => {
    const update = (state, { tick }) => {
      if (tick === 150 || tick === 400) state.timer = new Intl.Collator();
      if (tick === 240 || tick === 700) delete state.timer;
    };
    const {
      table,
      guests: [ann],
    } = matchOf({ update });
    table.show = () => undefined;
    const [{ runtime }, first] = [ann, table.join(4)];
    table.run(4300);
    assert.deepEqual([ann.runtime === runtime, first.shown.length > 0], [true, true]);
    const second = table.join(5);
    table.run(4200);
    assert.equal(table.info.netcode, "frames");
    table.run(3000);
    assert.deepEqual(
      [table.info.netcode, second.shown.length > 0, table.notice("netcode")],
      ["rollback", true, undefined],
    );
  });

  it("outlasts a draw that throws for a while, and takes frames if it goes on", () => {
    let throws = true;
    const { table, guests } = matchOf({ draw: () => assert.ok(!throws) });
    table.painting = true;
    for (const [does, ms, runs] of [
      [true, 5000, true],
      [false, 100, true],
      [true, 9000, true],
      [true, 2000, false],
    ]) {
      throws = does;
      table.run(ms);
      assert.equal(guests[0].runtime !== undefined, runs);
    }
  });

  it("goes on past a tick that throws, when the host says so", () => {
    const update = (state, context) => {
      WALKERS.update(state, context);
      if (context.tick === 200) throw new Error("Always");
    };
    const {
      table,
      guests: [ann],
    } = matchOf({ update }, { host: { id: 1, name: "Host", role: "host" } });
    table.run(2000);
    assert.deepEqual([table.world.tick, table.failures.length], [200, 1]);
    table.match.receive({ type: "time", action: "play" });
    ann.hold("right");
    table.run(1500);
    ann.hold();
    table.run(500);
    assert.ok(table.world.state.x[2] > 30);
    assert.deepEqual([ann.shown.at(-1), table.failures.length], [table.world.state, 1]);
  });

  it("starts a guest who has come while the game stood still", () => {
    const { table } = matchOf();
    table.frozen = true;
    const late = table.join(4);
    table.run(5000);
    table.frozen = false;
    table.run(1500);
    assert.deepEqual(late.shown.at(-1), table.world.state);
  });

  it("refuses a netcode that cannot be had", () => {
    assert.throws(() => gameOf({ ...WALKERS, players: 9 }), /up to 8 players, not 9/);
    assert.throws(() => gameOf({ netcode: "views" }), /no view/);
    assert.throws(() => gameOf({ netcode: "lockstep" }), /rollback/);
  });
});
