import assert from "node:assert/strict";
import fc from "fast-check";
import { NODES_KEY } from "../../../extension/protocol/record";
import { encodeValue } from "../../../extension/simulation/saved/encode";
import { plainSaved } from "../support/plain-saved";
import { holds } from "../support/seeded";

describe("the text of a saved value", () => {
  it("is what a plain encoder writes, whether or not JSON can hold the value", () => {
    const shared = { hp: 3 };
    const odd = fc.constantFrom(undefined, -0, Infinity, shared, new Array(2), { [NODES_KEY]: 1 });
    const values = fc.anything({
      values: [
        fc.integer(),
        fc.double({ noNaN: true }),
        fc.string(),
        fc.constantFrom(null, true),
        odd,
      ],
      withMap: true,
      withSet: true,
    });
    holds(
      fc.property(fc.oneof(values, fc.jsonValue({ stringUnit: "binary" })), (value) => {
        fc.pre(value !== undefined);
        const copy = structuredClone(value);
        assert.equal(encodeValue("key", copy, { imports: [] }), plainSaved(copy));
      }),
      1000,
    );
  });
});
