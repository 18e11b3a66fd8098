import assert from "node:assert/strict";
import fc from "fast-check";
import { packRecord, unpackRecord } from "../../../extension/match/packets/rollback-packet";
import { loadScript } from "../../../extension/node/load-script";
import { fixedOrigin } from "../../../extension/protocol/record";
import { holds } from "../support/seeded";
import { SimulatedMatch, TICK_MS } from "./simulated";
import { matchOf, ordinary, build } from "./rollback-games";

describe("rollback", () => {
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
              hashes.set(table.world.tick, table.session.simulation.stateHash);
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
            assert.equal(rollback.simulation.stateHash, hashes.get(rollback.tick));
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
