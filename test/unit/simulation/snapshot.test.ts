import assert from "node:assert/strict";
import fc from "fast-check";
import { Sprite } from "../../../extension/engine";
import { firstDifference } from "../../../extension/simulation/state/compare";
import { pack } from "../../../extension/simulation/state/pack";
import { portable } from "../../../extension/simulation/state/snapshot";
import { stateToJson } from "../../../extension/simulation/state/to-json";
import { unpack } from "../../../extension/simulation/state/unpack";
import { portable } from "../../../extension/simulation/state/snapshot";
import { holds } from "../support/seeded";
import { gameOf } from "../support/table";

/** Copies a value as another process would, with nothing kept by reference. */
function copy(value) {
  const game = gameOf({});
  return unpack(portable(pack(value, game.scope)), game.scope).objects[0];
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

  it("keep the engine's classes", () => {
    const state = [Sprite.fromText("#.", { "#": 0xff0000 }), Sprite];
    assert.deepEqual(copy(state), state);
  });

  it("restore in place what they cannot copy, and say why that cannot leave its process", () => {
    class Ghost {}
    const state = {
      list: [{ act: () => 1 }],
      ghosts: new Map([["boo", new Ghost()]]),
      format: new Intl.NumberFormat("en"),
      get twice() {
        return this.list.length * 2;
      },
    };
    const { scope } = gameOf({});
    const snapshot = pack({ state }, scope);
    Object.assign(state, { list: [], extra: 1 }).ghosts.clear();
    assert.equal(unpack(snapshot, scope).objects[0].state, state);
    state.list.push({});
    assert.deepEqual([state.list[0].act(), state.twice, "extra" in state], [1, 4, false]);
    assert.ok(state.ghosts.get("boo") instanceof Ghost);
    assert.throws(() => copy({ state }), /state\.format is a native object/);
  });

  it("restore any data in place, whatever has been done to it", () => {
    const { scope } = gameOf({});
    const objectsIn = (value) =>
      typeof value === "object" && value && !ArrayBuffer.isView(value)
        ? [
            value,
            ...(value instanceof Map || value instanceof Set
              ? [...value.values()]
              : Object.values(value)
            ).flatMap(objectsIn),
          ]
        : [];
    const vandalism = fc.array(fc.tuple(fc.nat(), fc.nat(2), anything), { maxLength: 6 });
    const property = fc.property(anything, vandalism, (value, acts) => {
      const [state, expected] = [{ value }, copy({ value })];
      const objects = objectsIn(state);
      const snapshot = pack(state, scope);
      for (const [place, act, other] of acts) {
        const object = objects[place % objects.length];
        if (object instanceof Map) object.set(act, other);
        else if (object instanceof Set) object.clear();
        else if (act === 0) delete object[Object.keys(object)[0]];
        else object[act] = other;
      }
      unpack(snapshot, scope);
      assert.deepEqual(state, expected);
      assert.deepEqual(portable(pack(state, scope)), portable(snapshot));
    });
    holds(property);
  });

  it("refuse a state over 16 MB, and take a sparse array for what it is", () => {
    assert.throws(() => copy([new Uint8Array(17 * 2 ** 20)]), /limit of 16 MB/);
    assert.equal(copy(Object.assign([], { 3e9: "far" }))[3e9], "far");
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

  /** Makes the objects again, with each `$ref` followed. */
  function relink(json) {
    const ids = new Map();
    const state = JSON.parse(json, (_key, value) =>
      value?.$id ? ids.set(value.$id, value.$value).get(value.$id) : value,
    );
    const objects = new Set([state]);
    for (const object of objects) {
      for (const [key, value] of Object.entries(object)) {
        if (typeof value?.$ref === "number") object[key] = ids.get(value.$ref);
        else if (value?.$ref) object[key] = new Function("state", `return ${value.$ref}`)(state);
        else if (typeof value === "object") objects.add(value);
      }
    }
    return state;
  }

  it("can be linked up again to the same graph", () => {
    const links = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 12 });
    const property = fc.property(links, fc.constantFrom("to", "to".repeat(40)), (targets, key) => {
      const nodes = targets.map((_, id) => ({ id }));
      nodes.forEach((node, id) => (node[key] = targets[id].map((n) => nodes[n % nodes.length])));
      const pairs = new Map([[relink(stateToJson(nodes[0])), nodes[0]]]);
      for (const [copy, node] of pairs) {
        const idsIn = (holder) => [holder.id, ...holder[key].map(({ id }) => id)];
        assert.deepEqual(idsIn(copy), idsIn(node));
        copy[key].forEach((next, index) => pairs.set(next, node[key][index]));
      }
    });
    holds(property);
  });

  for (const [shape, count, neighbours] of [
    ["a grid whose cells know each other", 64 * 64, (i) => [i - 1, i + 1, i - 64, i + 64]],
    ["a grid with no cycle and very many routes", 64 * 64, (i) => [i + 1, i + 64]],
    ["a long chain that is linked both ways", 20_000, (i) => [i - 1, i + 1]],
  ]) {
    it(`is linear in ${shape}`, () => {
      const cells = Array.from({ length: count }, (_, id) => ({ id }));
      for (const cell of cells) cell.near = neighbours(cell.id).flatMap((i) => cells[i] ?? []);
      for (const state of [{ cells }, { first: cells[0] }]) {
        const json = stateToJson(state);
        assert.ok(JSON.parse(json) && json.length < 200 * count, `${json.length} characters`);
        assert.equal(json.match(/"id"/g).length, count);
      }
    });
  }

  it("writes each member of a web of cycles once", () => {
    const nodes = Array.from({ length: 40 }, (_, id) => ({ id }));
    for (const node of nodes) node.links = [...nodes];
    assert.equal(stateToJson({ nodes }).match(/"id"/g).length, 40);
  });
});
