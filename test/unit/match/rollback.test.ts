import assert from "node:assert/strict";
import { inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { Bundler } from "../../../extension/bundler/bundle";
import { packRecord, unpackRecord } from "../../../extension/match/packets/rollback-packet";
import { fromWire } from "../../../extension/match/wire";
import { loadScript } from "../../../extension/node/load-script";
import { fixedOrigin } from "../../../extension/protocol/record";
import { writeProject } from "../bundler/project";
import { holds } from "../support/seeded";
import { gameOf } from "../support/table";
import { SimulatedMatch, TICK_MS, withCode } from "./simulated";

const SLOW = { roundTripMs: 150, jitterMs: 30 };

/** Each player walks to the right while they hold that, and beeps at a press of fire. */
const WALKERS = {
  netcode: "rollback",
  players: 4,
  width: 4,
  height: 4,
  init: () => ({ x: {} }),
  join: (state, { id }) => (state.x[id] = 0),
  update(state, { players, sound }) {
    for (const { id, input } of players) {
      if (input.down("right")) state.x[id]++;
      if (input.pressed("fire")) sound.tone({ pitch: 100 * id + state.x[2], duration: id / 100 });
    }
  },
};

function matchOf(parts = {}, options = {}) {
  const table = new SimulatedMatch(gameOf({ ...WALKERS, ...parts }), { ...SLOW, ...options });
  table.show = structuredClone;
  const guests = [table.join(2), table.join(3)];
  table.run(2500);
  return { table, guests };
}

/** Classes, #private fields, module-level variables, randomness and a bot, as authors write them. */
const ordinary = (speed) => `import { defineGame, random } from "framepull";
const LUCK = Math.random();
const KINDS = { slow: { speed: ${speed} }, fast: { speed: 3 } };
let shots = 0;
class Shot {
  static next = 1;
  id = Shot.next++;
  #age = 0;
  constructor(readonly kind: { speed: number }, public x: number) {}
  fly() { this.x += Math.sin(this.kind.speed + LUCK); return ++this.#age < 20; }
}
export default defineGame({
  netcode: "rollback", players: 8, width: 4, height: 4,
  init: () => ({ x: new Map<number, number>(), shots: [] as Shot[], total: 0 }),
  join: (state, { id }) => void state.x.set(id, random.int(0, 99)),
  leave: (state, { id }) => void state.x.delete(id),
  bot: () => (random.chance(0.2) ? ["fire"] : ["left"]),
  update(state, { players }) {
    for (const { id, input } of players) {
      state.x.set(id, state.x.get(id)! + input.axis("left", "right") * KINDS.slow.speed + input.mouse.x + input.text.length);
      if (input.pressed("fire")) state.shots.push(new Shot(++shots % 2 ? KINDS.slow : KINDS.fast, state.x.get(id)!));
    }
    state.shots = state.shots.filter((shot) => shot.fly());
    state.total = shots;
  },
  draw() {},
});`;

async function build(source) {
  const bundler = new Bundler(`${writeProject({ "game.ts": source })}/game.ts`);
  const { bundle } = await bundler.build();
  await bundler.dispose();
  return { id: 1, ...bundle };
}

describe("rollback", function () {
  this.timeout(120_000);

  it("gives every guest the host's state, under random delay, stalls, joins and reloads", async () => {
    const scripts = [await build(ordinary(1)), await build(ordinary(2))];
    const who = fc.nat(3);
    const deed = fc.oneof(
      {
        weight: 6,
        arbitrary: fc.tuple(fc.constant("hold"), who, fc.subarray(["left", "right", "fire"])),
      },
      fc.tuple(fc.constant("point"), who, fc.nat(9)),
      fc.tuple(fc.constant("stall"), who, fc.nat(3500)),
      fc.tuple(
        fc.constantFrom("join", "watch", "drop", "leave", "bot", "reload", "restart", "freeze"),
        who,
      ),
    );
    const link = fc.record({ seed: fc.nat(), roundTripMs: fc.nat(400), jitterMs: fc.nat(80) });
    let compared = 0;
    holds(
      fc.property(
        link,
        fc.array(fc.tuple(deed, fc.nat(300)), { maxLength: 25, size: "max" }),
        (options, deeds) => {
          const table = new SimulatedMatch(loadScript(scripts[0], fixedOrigin(options.seed)), {
            ...options,
            reloadable: true,
          });
          table.buildsApart = true;
          const everyone = [table.join(2), table.join(3)];
          const guests = new Map(everyone.entries());
          const hashes = new Map();
          let version = 0;
          const run = (ms) => {
            for (let left = ms; left > 0; left -= 4) {
              table.run(4);
              hashes.set(table.world.tick, table.session.simulation.hash);
            }
          };
          for (const [[what, at, detail], waitMs] of deeds as any) {
            const guest = guests.get(at);
            if (what === "join" || what === "watch") {
              guests.set(at, table.join(at + 2, { role: what === "join" ? "player" : "watcher" }));
              everyone.push(guests.get(at));
            } else if (what === "bot")
              table.match.takeEvents([
                { type: "member", member: { id: 10 + at, name: `Bot ${at}`, role: "bot" } },
              ]);
            else if (what === "reload")
              table.reload(
                loadScript(
                  scripts[++version % 2],
                  table.session.version.game.origin,
                  table.session.version.game,
                ),
              );
            else if (what === "restart") {
              table.game = loadScript(scripts[version % 2], fixedOrigin(at));
              table.restart(at);
            } else if (what === "freeze") table.frozen = !table.frozen;
            else if (what === "hold") guest?.hold(...detail);
            else if (what === "point")
              for (const event of [
                { type: "move", x: detail, y: 0 },
                { type: "text", text: "é" },
              ])
                guest?.input(event);
            else if (what === "stall") guest?.stall(detail);
            else if (guest && guests.delete(at)) table[what](guest);
            run(waitMs);
          }

          table.frozen = false;
          run(6500);
          // With the host at a stand, all its records arrive.
          table.frozen = true;
          run(600);
          for (const guest of guests.values()) {
            const { rollback } = guest.runtime.netcode;
            rollback.runTo(rollback.end, () => assert.fail());
            assert.ok(
              table.world.tick - rollback.end <= 2,
              `At ${rollback.end} of ${table.world.tick}`,
            );
            assert.equal(rollback.simulation.hash, hashes.get(rollback.tick));
            compared++;
          }
          const complaints = everyone
            .flatMap(({ said }) => said)
            .filter((each) => each.driftedAt || each.type === "failed");
          assert.deepEqual([complaints, table.failures], [[], []]);
        },
      ),
      25,
    );
    assert.ok(compared > 25);
  });

  it("shows a guest's own input in the next frame, and never has to take it back", () => {
    const {
      table,
      guests: [ann, bo],
    } = matchOf();
    for (let n = 0; n < 6; n++) {
      const before = ann.shown.at(-1).x[2];
      ann.hold("right");
      table.run(2 * TICK_MS);
      assert.ok(ann.shown.at(-1).x[2] > before);
      table.run(130);
      ann.hold();
      table.run(170);
    }
    table.run(500);
    const walked = ann.shown.map(({ x }) => x[2]);
    assert.deepEqual(
      walked,
      walked.toSorted((a, b) => a - b),
    );
    assert.deepEqual([ann.shown.at(-1), bo.shown.at(-1)], [table.world.state, table.world.state]);
  });

  it("plays each sound once, one's own at once, though corrections change their pitch and tick", () => {
    const taps = fc.array(fc.tuple(fc.nat(1), fc.boolean(), fc.integer({ min: 40, max: 200 })), {
      maxLength: 20,
      size: "max",
    });
    holds(
      fc.property(taps, fc.nat(), (done, seed) => {
        const { table, guests } = matchOf({}, { seed });
        const counts = [0, 0];
        for (const [who, walks, waitMs] of done) {
          const own = () =>
            guests[who].sounds.filter(({ duration }) => duration === (who + 2) / 100).length;
          guests[who].hold("fire", ...(walks ? ["right"] : []));
          table.run(40);
          assert.equal(own(), ++counts[who]);
          guests[who].hold(...(walks ? ["right"] : []));
          table.run(waitMs);
        }
        table.run(600);
        for (const { sounds } of guests)
          assert.deepEqual(
            [0.02, 0.03].map((each) => sounds.filter(({ duration }) => duration === each).length),
            counts,
          );
      }),
      20,
    );
  });

  it("lets a watcher see only what has happened, smoothly", () => {
    const {
      table,
      guests: [ann],
    } = matchOf();
    const watcher = table.join(4, { role: "watcher" });
    table.run(3000);
    watcher.shown.length = 0;
    ann.hold("right");
    table.run(1000);
    ann.hold();
    table.run(1000);
    const steps = watcher.shown.map(({ x }, at, all) => x[2] - (all[at - 1]?.x[2] ?? 0));
    assert.deepEqual(
      [Math.min(...steps), Math.max(...steps) <= 2, watcher.shown.at(-1)],
      [0, true, table.world.state],
    );
  });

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
    const update = (state, { tick }) => void (tick === 200 && (state.later = () => 1));
    const {
      table,
      guests: [ann],
    } = matchOf({ update });
    table.run(2000);
    const late = table.join(4);
    table.run(4500);
    assert.match(
      table.notice("netcode"),
      /Guests get frames.*state\.later is a function that was made during play/,
    );
    assert.deepEqual(
      [table.info.netcode, ann.runtime, late.runtime],
      ["frames", undefined, undefined],
    );
    assert.ok(late.frames.some(({ picture }) => picture));
    assert.equal(matchOf({ init: () => ({ x: {}, f: () => 1 }) }).table.program, undefined);
  });

  it("waits out a closure that is in the state for a moment, and comes back from frames after one that stays longer", () => {
    const update = (state, { tick }) => {
      if (tick === 150 || tick === 400) state.timer = () => 1;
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

  it("packs any input without loss", () => {
    const axis = fc.oneof(
      fc.integer({ min: -100, max: 100 }).map((each) => each / 100),
      fc.double({ min: 0.001, max: 1, noNaN: true }),
    );
    const change = fc.record(
      {
        keys: fc.subarray(["left", "Space"]),
        mouse: fc.tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.nat(99)),
        sticks: fc.option(fc.tuple(axis, axis, axis, axis)),
        text: fc.string({ unit: "binary", maxLength: 4 }),
      },
      { requiredKeys: [], noNullPrototype: true },
    );
    holds(
      fc.property(fc.array(fc.tuple(fc.nat(99), change)), (inputs: any) => {
        assert.deepEqual(unpackRecord(packRecord({ inputs, leaves: [1] })), {
          inputs,
          leaves: [1],
        });
      }),
    );
  });
});
