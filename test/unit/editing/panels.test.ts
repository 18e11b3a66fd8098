import assert from "node:assert/strict";
import fc from "fast-check";
import { overlap } from "../../../extension/engine";
import { placeCaptions } from "../../../webview/editors/map/captions";
import { mixOf, volumeOf, withMix, withVolume } from "../../../webview/editors/sound/volume";
import { holds } from "../support/seeded";

describe("The captions of a map's objects", () => {
  const place = (boxes) =>
    placeCaptions(
      boxes.map((box, at) => ({ text: `foe ${at}`, color: "", box })),
      { width: 200, height: 100 },
      ({ length }) => 6 * length,
      1,
    );

  it("go below an object if there is no room above it", () => {
    const boxes = [20, 36, 90].map((x) => ({ x, y: 40, width: 16, height: 16 }));
    assert.deepEqual(
      place(boxes).map(({ place }) => place.y),
      [26, 57, 26],
    );
  });

  it("stay in view, never overlap, and always include the first", () => {
    const box = fc.record({ x: fc.nat(199), y: fc.nat(99), width: fc.nat(40), height: fc.nat(40) });
    holds(
      fc.property(fc.array(box, { minLength: 1, maxLength: 30 }), (boxes) => {
        const placed = place(boxes);
        assert.equal(placed[0].text, "foe 0");
        placed.forEach(({ place: own }, at) => {
          assert.ok(
            own.x >= 0 && own.y >= 0 && own.x + own.width <= 200 && own.y + own.height <= 100,
          );
          assert.ok(!placed.slice(0, at).some((other) => overlap(own, other.place)));
        });
      }),
    );
  });
});

describe("The volume of an effect", () => {
  const percent = fc.integer({ min: 1, max: 100 }).map((value) => value / 100);
  const effect = fc.array(fc.record({ volume: percent }, { requiredKeys: [] }), {
    minLength: 2,
    maxLength: 6,
  });

  it("changes no tone while it stays, and keeps the mix when it changes", () =>
    holds(
      fc.property(effect, percent, (tones, volume) => {
        withVolume(tones, volumeOf(tones)).forEach((tone, at) => assert.equal(tone, tones[at]));
        const changed = withVolume(tones, volume);
        assert.equal(volumeOf(changed), volume);
        tones.forEach((_, at) => assert.ok(Math.abs(mixOf(changed, at) - mixOf(tones, at)) < 0.1));
      }),
    ));

  it("stays while one tone is mixed", () =>
    holds(
      fc.property(effect, fc.integer({ min: -30, max: 30 }), (tones, decibels) => {
        const mixed = withMix(tones, 1, decibels);
        assert.deepEqual(
          [volumeOf(mixed), Math.round(mixOf(mixed, 1)) | 0],
          [volumeOf(tones), decibels],
        );
      }),
    ));

  it("can be raised from silence", () =>
    assert.deepEqual(withVolume([{ volume: 0 }], 0.2), [{ volume: 0.2 }]));
});
