import assert from "node:assert/strict";
import fs from "node:fs";
import fc from "fast-check";
import { loadScript } from "../../../extension/node/load-script";
import { encodeReplay, readReplay } from "../../../extension/node/sharing/replay-file";
import { replayHeadless } from "../../../extension/processes/game/jobs";
import { fixedOrigin } from "../../../extension/protocol/record";
import { DIST } from "../support/scratch";
import { holds } from "../support/seeded";
import { pixelsOf } from "../support/table";
import { build, ordinary, SLOW } from "./rollback-games";
import { SimulatedMatch } from "./simulated";

const HOST = { id: 1, name: "Host", role: "host" };

function open(script, options = {}) {
  const table = new SimulatedMatch(loadScript(script, fixedOrigin(1)), { host: HOST, ...options });
  table.buildsApart = true;
  return table;
}

const addBot = (table, id) =>
  table.match.takeEvents([{ type: "member", member: { id, name: `Bot ${id}`, role: "bot" } }]);

/** Writes the match's replay as Save Replay does, and reads it. The file must lead to the state that the match has. */
async function saved(table, script) {
  const { id, title, known, ...run } = structuredClone(table.match.recording());
  const { recording } = replayHeadless({ script, recording: { ...run, hashes: [], outlines: [] } });
  const bytes = await encodeReplay({ ...recording, game: { title, name: "", code: "" } });
  const replay = await readReplay({ name: "a", size: bytes.length, read: async () => bytes });
  const again = replayHeadless({ script, recording: replay, stateHashAfter: known.ticks });
  assert.deepEqual(
    [again.divergence, again.stateHash],
    [undefined, table.session.simulation.stateHash],
  );
  return { ...replay, failure: again.failure };
}

describe("the replay of a match", () => {
  for (const netcode of ["frames", "rollback", "views"]) {
    it(`with netcode ${netcode} leads to the host's state, whoever comes and goes`, async () => {
      const script =
        netcode === "views"
          ? { id: 1, code: fs.readFileSync(`${DIST}/games/tanks.js`, "utf8") }
          : await build(ordinary(1).replace("rollback", netcode));
      const act = fc.constantFrom("join", "join", "bot", "drop", "leave", "left", "fire", "start");
      const steps = fc.array(fc.tuple(act, fc.integer({ min: 2, max: 4 }), fc.nat(300)), {
        minLength: 10,
      });
      const property = fc.asyncProperty(steps, async (steps) => {
        const [table, guests] = [open(script, SLOW), new Map()];
        for (const [what, id, ms] of steps) {
          const guest = guests.get(id);
          if (what === "join") guests.set(id, table.join(id));
          else if (what === "bot") addBot(table, id + 3);
          else if (guest && (what === "drop" || what === "leave")) table[what](guest);
          else guest?.hold(what);
          table.run(ms + 20);
        }
        const { start, records, viewer } = await saved(table, script);
        assert.deepEqual([table.failures, table.info.netcode], [[], netcode]);
        assert.deepEqual([start.players, records.length, viewer], [[], table.session.tick, 1]);
      });
      await holds(property, 4);
    });
  }

  it("ends with a tick that threw, goes on past it as the host did, and begins at new code", async () => {
    const source = (speed) =>
      ordinary(speed).replace("state.total =", "if (players.length === 2) throw Error(); $&");
    const [script, next] = [await build(source(1)), await build(source(2))];
    const table = open(script, { reloadable: true });
    table.run(700);
    addBot(table, 5);
    table.run(100);
    assert.equal((await saved(table, script)).failure.heading, "The game stopped in update");
    table.match.takeEvents([{ type: "gone", id: 5 }]);
    table.match.receive({ type: "time", action: "play" });
    table.run(700);
    const { records, failure } = await saved(table, script);
    assert.deepEqual([failure, records.filter(({ skip }) => skip).length], [undefined, 1]);

    const { tick } = table.session;
    table.reload(loadScript(next, fixedOrigin(1), table.session.version.game));
    table.run(700);
    assert.equal((await saved(table, next)).records.length, table.session.tick - tick);
  });

  it("keeps at least the last 15 minutes of a long match, and at most 30", async () => {
    const script = await build(ordinary(1).replace("netcode", "fps: 1, $&"));
    const table = open(script);
    addBot(table, 5);
    const minutes = async (more) => {
      for (let i = 0; i < more; i++) table.match.advance(60);
      return Math.round((await saved(table, script)).records.length / 60);
    };
    assert.deepEqual([await minutes(29), await minutes(2)], [29, 16]);
  });

  it("is drawn for its viewer, for someone else before they join, and for nobody in an empty game", async () => {
    const script = await build(
      ordinary(1).replace("draw() {", "draw(_, screen, { viewer }) { screen.clear(viewer ?? 99);"),
    );
    const table = open(script);
    table.run(100);
    addBot(table, 5);
    table.run(100);
    const replay = await saved(table, script);
    const shown = (viewer, ticks?) => {
      const job = { script, recording: { ...replay, viewer }, ticks, wants: "still" };
      return pixelsOf(replayHeadless(job).still.picture)[0];
    };
    assert.deepEqual([shown(1), shown(5), shown(null), shown(5, 2), shown(5, 0)], [1, 5, 99, 1, 0]);
  });
});
