import assert from "node:assert/strict";
import fs from "node:fs";
import fc from "fast-check";
import { JitterBuffer } from "../../../extension/match/host/jitter-buffer";
import { packRecord, unpackRecord } from "../../../extension/match/packets/rollback-packet";
import { PROTOCOL_VERSION } from "../../../extension/protocol/guest-messages";
import { InputChangeSchema } from "../../../extension/protocol/input-schemas";

const position = fc.integer({ min: -999, max: 999 });
const axis = fc.integer({ min: -1000, max: 1000 }).map((thousandths) => thousandths / 1000);
const FIELDS = {
  keys: fc.subarray(["KeyA", "Space", "MouseLeft"]),
  mouse: fc.tuple(position, position),
  wheel: fc.integer({ min: -3, max: 3 }),
  sticks: fc.option(fc.tuple(axis, axis, axis, axis)),
  touches: fc.array(fc.tuple(fc.nat(9), position, position), { maxLength: 2 }),
  text: fc.string({ maxLength: 1 }),
};
const change = fc.record(FIELDS, { requiredKeys: [], noNullPrototype: true });
const check = (property) => fc.assert(property, { seed: 1, numRuns: 200 });

describe("A change of input", () => {
  it("has no field that these tests leave out", () => {
    assert.deepEqual(Object.keys(FIELDS), Object.keys(InputChangeSchema.entries));
  });

  it("reaches a rollback guest whole, and packs alike whatever the order of its fields", () => {
    check(
      fc.property(change, (made) => {
        const packed = packRecord({ inputs: [[1, made]] });
        assert.deepEqual(unpackRecord(packed), { inputs: [[1, made]] });
        const reversed = Object.fromEntries(Object.entries(made).reverse());
        assert.deepEqual(packRecord({ inputs: [[1, reversed]] }), packed);
      }),
    );
  });

  it("keeps its notches and its text when it piles up at the host", () => {
    const sum = (changes) => ({
      wheel: changes.reduce((total, { wheel = 0 }) => total + wheel, 0),
      text: changes.map(({ text = "" }) => text).join(""),
      mouse: changes.findLast(({ mouse }) => mouse)?.mouse,
      keys: changes.findLast(({ keys }) => keys)?.keys,
    });
    check(
      fc.property(fc.array(change, { minLength: 40, maxLength: 60 }), (sent) => {
        const [buffer, played] = [new JitterBuffer(), []];
        sent.forEach((each, at) => buffer.push(at, each, 100));
        for (let next; (next = buffer.take(1000));) played.push(next);
        assert.deepEqual(sum(played), sum(sent));
      }),
    );
  });
});

describe("The protocol's manual", () => {
  it("names the version that the code speaks", () => {
    assert.match(
      fs.readFileSync("docs/protocol.md", "utf8"),
      RegExp(`^This is version ${PROTOCOL_VERSION}\\.`, "m"),
    );
  });
});
