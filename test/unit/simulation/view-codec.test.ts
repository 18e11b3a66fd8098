import assert from "node:assert/strict";
import fc from "fast-check";
import { schema, SpatialGrid, ViewDecoder, ViewEncoder } from "../../../extension/engine";
import { holds } from "../support/seeded";

const thing = schema.record({ id: schema.int, x: schema.smooth(8), name: schema.text });
const shape = schema.record({
  me: schema.optional(thing),
  things: schema.entities(thing),
  scores: schema.list(schema.optional(schema.int)),
  ground: schema.bytes,
  board: schema.frozen(schema.list(schema.text)),
  mood: schema.oneOf(["calm", "wild"]),
  a: schema.bool,
  b: schema.bool,
  ninth: schema.int,
});

const anyThing = fc.record({
  id: fc.nat(5),
  x: fc.oneof(fc.nat(2), fc.integer()),
  name: fc.constantFrom("", "Ann", "\ufeff戦車🙂"),
});
const anyView = fc.record({
  me: fc.option(anyThing),
  things: fc.array(anyThing, { maxLength: 5 }),
  scores: fc.array(fc.option(fc.nat(2)), { maxLength: 3 }),
  ground: fc.oneof(fc.uint8Array({ minLength: 12, maxLength: 12, max: 1 }), fc.uint8Array()),
  board: fc.constantFrom([], ["a"], ["a", "b"]),
  mood: fc.constantFrom("calm", "wild"),
  a: fc.boolean(),
  b: fc.boolean(),
  ninth: fc.nat(1),
});

describe("the view codec", () => {
  it("gives back each view of any series, and leaves earlier ones as they were", () => {
    holds(
      fc.property(fc.array(anyView, { maxLength: 8 }), (views) => {
        const [encoder, decoder] = [new ViewEncoder(shape), new ViewDecoder(shape)];
        const decoded = views.map((view) => decoder.decode(encoder.encode(view)));
        assert.deepEqual(decoded, structuredClone(views));
        if (views.length > 0) assert.equal(encoder.encode(views.at(-1)).length, 0);
      }),
      500,
    );
  });

  it("notices changes made in place, and sends them in a few bytes", () => {
    const things = [1, 2, 3].map((id) => ({ id, x: 1000, name: "Someone" }));
    const view = { ...shape.empty, things, ground: new Uint8Array(1000) };
    const [encoder, decoder] = [new ViewEncoder(shape), new ViewDecoder(shape)];
    decoder.decode(encoder.encode(view));
    things[1].x += 3;
    view.ground[500] = 9;
    const bytes = encoder.encode(view);
    assert.deepEqual([decoder.decode(bytes), bytes.length], [view, 15]);
  });

  it("takes any bytes for a view of the right shape, or for damage", () => {
    holds(
      fc.property(anyView, fc.nat(), fc.nat(255), (view, at, byte) => {
        const bytes = new ViewEncoder(shape).encode(view);
        bytes[at % bytes.length] = byte;
        let decoded;
        try {
          decoded = new ViewDecoder(shape).decode(bytes);
        } catch (error) {
          return assert.equal(error.message, "The view is damaged.");
        }
        assert.deepEqual(
          new ViewDecoder(shape).decode(new ViewEncoder(shape).encode(decoded)),
          decoded,
        );
      }),
      1000,
    );
  });
});

describe("SpatialGrid", () => {
  it("finds what a search of all items finds", () => {
    const place = fc.oneof(fc.integer({ min: -50, max: 50 }), fc.double({ min: -1e9, max: 1e9 }));
    const points = fc.array(fc.record({ x: place, y: place }), { maxLength: 30 });
    holds(
      fc.property(
        points,
        fc.integer({ min: 1, max: 40 }),
        place,
        place,
        fc.nat(80),
        (items, size, x, y, side) => {
          const inside = items.filter(
            (p) => p.x >= x && p.x < x + side && p.y >= y && p.y < y + side,
          );
          const found = new SpatialGrid(items, size).query(x, y, side, side);
          assert.deepEqual(
            found.map((p) => items.indexOf(p)).sort(),
            inside.map((p) => items.indexOf(p)).sort(),
          );
        },
      ),
      1000,
    );
  });
});
