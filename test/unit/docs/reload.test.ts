import assert from "node:assert/strict";
import { listings } from "../support/listings";
import { source, Workshop } from "../support/workshop";

/** Opens the game that `wrap` makes of a diff's old lines, plays three ticks, and saves its new lines. */
async function saved(diff, wrap) {
  const without = (sign) => diff.replace(RegExp(`^[${sign}].*\n`, "gm"), "").replace(/^./gm, "");
  const shop = await Workshop.open(wrap(without("+")));
  return shop.run(3).save({ "game.ts": wrap(without("-")) });
}

describe("The manual's example", () => {
  const [RENAME, FIELDS, CLOSURE, GENERATOR] = listings("docs/writing-games.md", "diff");

  it("of a rename keeps the value", async () => {
    const shop = await saved(RENAME, (code) => {
      const [top, step] = code.split("\n");
      return source(top, `update(s) {\ns.seen = ${step}\n}`);
    });
    assert.deepEqual([shop.run(1).state.seen, shop.notices], [40, []]);
  });

  it("of new fields gives init's foe both, and play's foe the constant", async () => {
    const fields = "init: () => ({ foes: [foe(1)] }), update(s) { s.foes[1] ??= foe(2); }";
    const shop = await saved(FIELDS, (code) => source(code, fields));
    assert.deepEqual(shop.state.foes, [
      { x: 1, hp: 3, home: 1 },
      { x: 2, hp: 3 },
    ]);
    assert.match(shop.notices.join(), /^The new field home is missing from state\.foes\[1\]/);
  });

  it("of a closure counts twice as fast, and has no bonus", async () => {
    const fields = "update(s) { s.seen = (s.next ??= counter(1, 50))(); }";
    const shop = await saved(CLOSURE, (code) => source(code, fields));
    assert.deepEqual([shop.run(1).state.seen, shop.notices], [5, []]);
    await shop.edit("n += 2 * step", "n += bonus");
    assert.equal(shop.run(1).state.seen, 7);
    assert.match(shop.notices.join(), /needs bonus/);
  });

  it("of a generator finishes its wait, fires twice and does not roar", async () => {
    const wait = "function* wait(ticks) { while (ticks-- > 0) yield; }\n";
    const fields = "init: () => ({ log: [] }), update(s) { (s.boss ??= boss(s)).next(); }";
    const shop = await saved(GENERATOR, (code) => source(wait + code, fields));
    assert.deepEqual(shop.runTo(60).state.log, []);
    assert.deepEqual([shop.run(1).state.log, shop.notices], [["fire twice"], []]);
  });

  it("of a whole reload goes as the architecture says", async () => {
    const [diff] = listings("docs/architecture.md", "diff");
    const shop = await saved(diff, (code) => `import { defineGame } from "framepull";\n${code}`);
    assert.deepEqual(shop.notices, [
      "The new field home is missing from state.foes[0], since its value depends on how each was made.",
    ]);

    await shop.run(1).edit("state.next();", "state.next();\nstate.seen = points;");
    assert.deepEqual([shop.state.foes, shop.run(1).state.seen], [[{ x: 50, hp: 3 }], 110 + 70]);
  });
});
