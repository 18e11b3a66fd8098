import assert from "node:assert/strict";
import { StateBrowser, stateQueries } from "../../../extension/tools/state-rows";
import { gameOf } from "../support/table";
import { open } from "../support/workshop";

describe("browsing the state", () => {
  const browse = (state, place) =>
    new StateBrowser().list({ state, scope: gameOf({}).scope }, place).rows;
  const rows = (state, place = { path: [] }) =>
    browse(state, place).map(
      ({ label, preview, hasChildren }) => `${hasChildren ? "+" : " "}${label} ${preview}`,
    );

  it("previews each kind of value, and opens only what has children", () => {
    class Hero {
      x = 1;
      bag = [];
    }
    const state = {
      name: "勇者",
      hero: new Hero(),
      at: { x: 1.5, y: NaN },
      cells: Uint8Array.of(1, 2, 3, 4, 5, 6, 7),
      byName: new Map([["a", { n: 1 }]]),
      none: {},
      long: "x".repeat(1e6),
    };
    assert.deepEqual(rows(state), [
      ' name "勇者"',
      "+hero Hero { x: 1, bag: Array(0) }",
      "+at { x: 1.5, y: NaN }",
      "+cells Uint8Array(7) [1, 2, 3, 4, 5, 6, …]",
      "+byName Map(1)",
      " none {}",
      ` long "${"x".repeat(80)}…"`,
    ]);
    assert.deepEqual(rows(state, { path: ["byName"] }), ['+"a" { n: 1 }']);
    assert.deepEqual(rows(state, { path: ["byName", '"a"'] }), [" n 1"]);
    assert.deepEqual(rows(state, { path: ["gone", 3] }), []);
  });

  it("reaches any of a million items through ranges, a hundred rows at a time", () => {
    const state = { list: Uint32Array.from({ length: 1_000_001 }, (_, i) => 2 * i) };
    let nodes = browse(state, { path: ["list"] });
    const labels = [0, 12, 34].map((index) => {
      const place = nodes[index];
      nodes = browse(state, place);
      assert.equal(nodes.length, 100);
      return place.label;
    });
    assert.deepEqual(labels, ["[0 … 999999]", "[120000 … 129999]", "[123400 … 123499]"]);
    assert.deepEqual([nodes[56].label, nodes[56].preview], ["123456", "246912"]);
  });

  it("lists the module's variables, and what closures and generators have", async () => {
    const shop = await open(
      `const RULES = { speed: 2 }; let score = 0; function helper() {}
      class Foe { #hp = 3; }
      function* walk(steps) { for (const step of [7, 8]) yield step; }`,
      "init: () => ({ foe: new Foe(), script: walk(5), get: ((n) => () => n)(4) }), update(s) { score++; s.script.next(); }",
    );
    const shown = (...path) =>
      stateQueries(shop.runtime)
        .state({ path })
        .rows.map(({ label, preview }) => `${label} ${preview}`);
    shop.run(1);
    assert.deepEqual(shown(), [
      "foe Foe { #hp: 3 }",
      "script generator walk { step: 7 }",
      "get function",
      "Module variables 2",
    ]);
    assert.deepEqual(
      [shown(-1), shown(-1, "RULES"), shown("get")],
      [["score 1", "RULES { speed: 2 }"], ["speed 2"], ["n 4"]],
    );
  });

  it("runs no getter", () => {
    const state = Object.defineProperty({}, "x", { enumerable: true, get: assert.fail });
    assert.equal(rows({ state }).length + rows(state).length, 2);
  });

  it("rounds long fractions, and keeps the exact value for the tooltip", () => {
    const state = { a: 0.1 + 0.2, b: 1234.56789, c: 0.9999999, d: 1.5, e: 1e-9, at: { x: 2 / 3 } };
    assert.deepEqual(rows(state), [
      " a 0.300",
      " b 1234.568",
      " c 1.00",
      " d 1.5",
      " e 1e-9",
      "+at { x: 0.667 }",
    ]);
    assert.equal(browse(state, { path: [] })[0].exact, "0.30000000000000004");
  });

  it("shows classes by the names that the author knows", async () => {
    const shop = await open(
      "class Foe { static of() { return new Foe(); } }",
      "init: () => ({ foe: Foe.of() })",
    );
    const { rows } = await shop.ask("state", { path: [] });
    assert.equal(rows[0].preview, "Foe");
    const map = new (class _TileMap {})();
    assert.equal(browse({ map }, { path: [] })[0].preview, "TileMap");
  });

  it("filters by any part of a name, at any depth, through loops and among the variables", async () => {
    const shop = await open(
      "let maxHp = 3;",
      `init() { const hero = { hp: 5, bag: new Map([["hp pot", { n: 1 }]]) }; hero.self = hero; return { hero, foes: [{ hp: 1, x: 1, y: 2 }] }; }`,
    );
    const names = async (filter, kinds?) =>
      (await shop.ask("state", { path: [], filter, kinds })).rows.map(({ name }) => name);
    assert.deepEqual(await names("HP"), [
      "hero.hp",
      'hero.bag.get("hp pot")',
      "foes[0].hp",
      "maxHp",
    ]);
    assert.deepEqual(await names("hero.h"), ["hero.hp"]);
    assert.deepEqual(await names("", ["point"]), ["foes[0]"]);
    const many = new StateBrowser().list(
      { state: { list: Array.from({ length: 1e5 }, () => ({ n: 1 })) }, scope: gameOf({}).scope },
      { path: [], filter: "nothing" },
    );
    assert.deepEqual(many, { rows: [], isCut: true });
  });

  it("keeps a thing's key as its list shifts, and a place's key when the things are copied", () => {
    const browser = new StateBrowser();
    const state = { foes: [{ n: 0 }, { n: 1 }, { n: 2 }] };
    const keys = () =>
      browser
        .list({ state, scope: gameOf({}).scope }, { path: ["foes"] })
        .rows.map(({ key }) => key);
    const [, second, third] = keys();
    state.foes.shift();
    assert.deepEqual(keys(), [second, third]);
    state.foes = structuredClone(state.foes);
    assert.deepEqual(keys(), [second, third]);
    state.foes.push(state.foes[0]);
    assert.equal(new Set(keys()).size, 3);
  });
});
