import assert from "node:assert/strict";
import fc from "fast-check";
import { Sprite } from "../../../extension/engine";
import { listClasses } from "../../../extension/simulation/state/classes";
import { firstDifference } from "../../../extension/simulation/state/compare";
import { pack } from "../../../extension/simulation/state/pack";
import { stateToJson } from "../../../extension/simulation/state/to-json";
import { unpack } from "../../../extension/simulation/state/unpack";
import { holds } from "../support/seeded";

/** Copies a value as another process would, with nothing kept by reference. */
function copy(value, classes = []) {
  const { json, buffers } = pack(value, listClasses(classes));
  return unpack({ json, buffers }, listClasses(classes));
}

const anything = fc.anything({
  withBigInt: true,
  withMap: true,
  withSet: true,
  withTypedArray: true,
  withSparseArray: true,
  withNullPrototype: true,
  withUnicodeString: true,
});

describe("snapshots", () => {
  it("copy any data exactly", () => {
    holds(
      fc.property(anything, (value) => {
        assert.deepEqual(copy({ value }), { value });
        assert.equal(firstDifference({ value }, copy({ value }), "state"), undefined);
      }),
      500,
    );
  });

  it("copy what JSON would mangle", () => {
    const list = Object.assign([1, 2], { extra: 3 });
    const odd = JSON.parse('{"__proto__": {"a": 1}}');
    const value = [-0, NaN, undefined, "\ud800", new Date(5), /a/gu, list, odd, new Array(3)];
    assert.deepEqual(copy(value), value);
  });

  it("keep shared references, cycles and shared buffers", () => {
    const hero = { bytes: new Uint8Array(4) };
    const state = {
      hero,
      byHero: new Map([[hero, 1]]),
      words: new Uint16Array(hero.bytes.buffer, 2),
    };
    hero.state = state;
    const after = copy(state);
    assert.equal(after.hero.state, after);
    assert.equal(after.byHero.get(after.hero), 1);
    after.words[0] = 7;
    assert.deepEqual([after.hero.bytes[2], hero.bytes[2]], [7, 0]);
  });

  it("copy a chain deeper than the call stack", () => {
    let chain = {};
    for (let i = 0; i < 50_000; i++) chain = { next: chain };
    assert.equal(firstDifference(chain, copy(chain), "state"), undefined);
  });

  it("keep sprites, listed classes, their bases and subclasses of built-ins", () => {
    class Thing {}
    class Hero extends Thing {}
    class Bag extends Map {}
    const sprite = Sprite.fromText("#.", { "#": 0xff0000 });
    const state = [new Hero(), new Thing(), new Bag([[1, 2]]), sprite, Hero];
    assert.deepEqual(copy(state, [Hero, Bag]), state);
  });

  it("name what they cannot copy, and hold on to it", () => {
    class Ghost {}
    class Safe {
      #code = 4;
      open() {
        return this.#code;
      }
    }
    const state = {
      list: [{ act: () => 1 }],
      ghosts: new Map([["boo", new Ghost()]]),
      safe: new Safe(),
      weak: new WeakMap(),
      get twice() {
        return this.list.length * 2;
      },
    };
    const classes = listClasses([Safe]);
    const snapshot = pack({ state }, classes);
    assert.deepEqual(snapshot.strays.map(({ path, reason }) => `${path} ${reason}`).sort(), [
      'state.ghosts.get("boo") unlisted',
      "state.list[0].act function",
      "state.safe private",
      "state.twice accessor",
      "state.weak opaque",
    ]);
    const after = unpack(snapshot, classes).state;
    after.list.push({});
    assert.deepEqual([after.list[0].act(), after.safe.open(), after.twice], [1, 4, 4]);
    assert.throws(() => copy(state, [Safe]), /cannot be carried over/);
  });

  it("refuse a state over 16 MB, and take a sparse array for what it is", () => {
    assert.throws(() => copy([new Uint8Array(17 * 2 ** 20)]), /limit of 16 MB/);
    assert.equal(copy(Object.assign([], { 3e9: "far" }))[3e9], "far");
  });

  it("refuse two classes of one name", () => {
    const make = () => class Hero {};
    assert.throws(() => listClasses([make(), make()]), /Two of the game's classes are called Hero/);
  });
});

describe("a state as JSON", () => {
  it("has a form for what JSON lacks", () => {
    const spot = { x: 1 };
    const state = {
      map: new Map([["a", spot]]),
      set: new Set([NaN]),
      bytes: Uint8Array.of(7),
      spot,
    };
    state.self = state;
    assert.deepEqual(JSON.parse(stateToJson(state)), {
      map: { $map: [["a", { x: 1 }]] },
      set: { $set: [{ $number: "NaN" }] },
      bytes: { $Uint8Array: [7] },
      spot: { x: 1 },
      self: { $ref: "state" },
    });
  });

  it("writes each member of a web of cycles once", () => {
    const nodes = Array.from({ length: 40 }, (_, id) => ({ id }));
    for (const node of nodes) node.links = [...nodes];
    assert.equal(stateToJson({ nodes }).match(/"id"/g).length, 40);
  });
});
