import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import { SharedVariable } from "../../../extension/simulation/scope/variables";
import { describeValue, toScript } from "../../../extension/vscode/debugging/author-terms";

describe("An expression for the debugger", () => {
  const names = {
    renamed: new Map([["game.ts", new Map([["total", "total2"]])]]),
    shared: new Set(["hits"]),
  };

  for (const [expression, expected] of [
    ["total + hits", 43],
    ["hits === 3", true],
    ["JSON.stringify({ total, hits })", '{"total":40,"hits":3}'],
    ["({ total: 1 }).total + 'total'", "1total"],
    ["[5].map((hits) => hits + total)[0]", 45],
    ["hits = 8, hits++, total += hits", 49],
  ] as const) {
    it(`means what it does in its file, with a box or without: ${expression}`, () => {
      for (const hits of [3, Object.assign(new SharedVariable(), { value: 3 })]) {
        const scope = { total: 700, total2: 40, hits };
        assert.equal(runInNewContext(toScript(expression, names, "game.ts"), scope), expected);
        assert.equal(typeof scope.hits, typeof hits);
      }
    });
  }

  it("is left alone in another file, and if it does not parse", () => {
    assert.equal(toScript("total", names, "other.ts"), "total");
    assert.equal(toScript("total +", names, "game.ts"), "total +");
  });
});

describe("A value in the debugger", () => {
  for (const [value, type, expected] of [
    ["(foe) =>{if(__fpAsk)return 1;return( foe)}", "Function", "(foe) => {…}"],
    ["ƒ make(size/*__fpAsk*/) {\n  return 1;\n}", "Function", "ƒ make(size) {…}"],
    ["class _Boss extends Foe {static{__fp.type()}}", "Function", "class Boss extends Foe {…}"],
    ["() => 1", "Function", "() => 1"],
    [
      "{foe: _Foe, _Key: 1, script: GameGenerator}",
      "Object",
      "{foe: Foe, _Key: 1, script: Generator}",
    ],
    ["'a: _Foe'", "string", "'a: _Foe'"],
  ])
    it(`shows as ${expected}`, () => assert.equal(describeValue(value, type), expected));
});
