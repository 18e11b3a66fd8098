import assert from "node:assert/strict";
import { newProject, source, Workshop } from "../support/workshop";

const END = 100;

/**
 * A game whose `step` runs in each tick, and gives what is logged for it. `hazard` stands where a mistake can be put.
 * The log is in the state, so every check of the state covers it.
 */
export const logging = ({ top = "", init = "{}", step, draw = "" }) =>
  source(
    top,
    `init(context) { return Object.assign((${init}), { log: [] }); },
    update(s, { tick, input, sound }) {
      const entry = (() => { ${step} })();
      /* hazard */
      s.log.push(JSON.stringify(entry));
    },
    draw(s, screen) { screen.clear(0x101010); ${draw} },`,
  );

const retouch = (shop) => shop.edit("screen.clear(", "screen.clear(1 + ");

/** Each takes a game that is at tick 45 through something, and gives its log at the end. */
const DISTURBANCES = {
  "a reload": async (shop) => (await retouch((await retouch(shop)).run(20))).runTo(END).state.log,
  "a rewind": async (shop) => shop.run(30).rewind(38).run(30).rewind(7).runTo(END).state.log,
  "a rewind past a reload": async (shop) =>
    (await retouch(shop)).run(30).rewind(38).runTo(END).state.log,
  async "an exception"(shop) {
    await shop.edit("/* hazard */", "if (tick === 70) throw new Error('oops');");
    assert.deepEqual([shop.run(40).tick, shop.fault.message], [70, "Error: oops"]);
    return (await shop.edit("tick === 70", "tick < 0")).runTo(END).state.log;
  },
  "a hang": async (shop) => {
    await retouch(await shop.run(25).hang());
    assert.ok(shop.tick >= 55, `It went on from tick ${shop.tick}: ${shop.notices}`);
    return shop.runTo(END).state.log;
  },
  "a replay": async (shop) => shop.runTo(END).replay().log,
  "a hang after a reload": async (shop) => DISTURBANCES["a hang"](await retouch(shop)),
  "a replay after a reload": async (shop) => (await retouch(shop)).runTo(END).replay().log,
};

/** Tests that a game plays, whatever happens to it, as it does when left alone. `check` sees that log. */
export function survives(what, { check, files = {}, ...parts }) {
  describe(what, () => {
    const open = () => Workshop.open({ "game.ts": logging(parts), ...files }, project);
    let project, undisturbed, expected;

    before(async () => {
      project = newProject();
      undisturbed = (await open()).run(END);
      expected = undisturbed.state.log;
    });
    after(async () => {
      await project.bundler.dispose();
      project = undisturbed = undefined;
    });

    it("plays", () => {
      assert.deepEqual([undisturbed.notices, undisturbed.tick], [[], END]);
      check(expected.map((entry) => JSON.parse(entry)));
    });

    for (const [name, disturb] of Object.entries(DISTURBANCES)) {
      it(`is right after ${name}, with no notice`, async () => {
        const shop = (await open()).run(45);
        const log = await disturb(shop);
        assert.deepEqual(
          shop.sent.filter(({ type }) => type === "notice"),
          [],
        );
        assert.deepEqual([shop.notices, log], [[], expected]);
      });
    }
  });
}

export const endsWith = (last) => (log) => assert.deepEqual(log.at(-1), last);
