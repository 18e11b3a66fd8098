import assert from "node:assert/strict";
import { setImmediate as turn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { observeCalls } from "../../../extension/simulation/game-call";
import { afterTest } from "../../setup/after-test.cjs";
import { source, Workshop } from "../support/workshop";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

const gameWith = (step) =>
  source(
    "class Foe { #hp = 3; hit = () => this.#hp--; }",
    `init: () => ({ foe: new Foe(), n: 0 }), update(s) { s.foe.hit(); s.n += ${step}; }`,
  );

describe("Code that a save has replaced", () => {
  it("is freed once the history has dropped it", async () => {
    const shop = await Workshop.open(gameWith(1));
    const scopes = [];
    for (let step = 2; step <= 6; step++) {
      scopes.push(new WeakRef(shop.run(2).runtime.session.version.game.scope));
      await shop.save({ "game.ts": gameWith(step) });
    }
    shop.run(40).runtime.session.timeline.trim(0);
    await turn();
    collectGarbage();
    // The run's log may keep the first version, and the engine the latest ones that it has met.
    assert.deepEqual(
      scopes.slice(1, -1).map((scope) => !!scope.deref()),
      [false, false, false],
    );
  });

  it("shares the outlines of unchanged files with the new code", async () => {
    const shop = await Workshop.open({
      "rules.ts": "export const speed = () => 1;",
      "game.ts": source('import { speed } from "./rules";', "update() { speed() + 1; }"),
    });
    const outlines = () => Object.values(shop.runtime.session.version.game.scope.script.outlines);
    const rulesIn = (all) => all.find(({ tokens }) => tokens.includes("=>\u00001\0"));
    const before = rulesIn(outlines());
    await shop.edit("+ 1", "+ 2");
    assert.ok(before);
    assert.equal(rulesIn(outlines()), before);
  });
});

describe("Reading large data", () => {
  const objects = Array.from({ length: 5000 }, (_, id) => ({ id, name: "crate", x: 0, y: 0 }));
  const layers = [{ id: 1, name: "things", type: "objectgroup", objects }];
  const size = { width: 1, height: 1, tilewidth: 8, tileheight: 8 };
  const map = { type: "map", orientation: "orthogonal", ...size, tilesets: [], layers };

  for (const [name, content] of Object.entries({ "things.json": objects, "level.tmj": map })) {
    it(`does not count against the time of the game's top level: ${name}`, async () => {
      const [{ parse }, parts] = [JSON, []];
      let part;
      observeCalls({ onCall: (now) => (part = now), onReturn: () => (part = undefined) });
      JSON.parse = (text, reviver) => {
        if (part && text.includes("crate")) parts.push(part);
        return parse(text, reviver);
      };
      afterTest(() => {
        JSON.parse = parse;
        observeCalls(undefined);
      });
      const game = source(`import data from "./${name}";`, "init: () => ({ has: !!data })");
      await Workshop.open({ [name]: content, "game.ts": game });
      assert.deepEqual(parts, ["snapshot"]);
    });
  }
});
