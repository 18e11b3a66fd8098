import assert from "node:assert/strict";
import fc from "fast-check";
import { deflateSync, inflateSync } from "fflate";
import {
  decodePicture,
  inflatedLength,
  PictureEncoder,
} from "../../../extension/assets/picture-codec";
import { holds } from "../support/seeded";
import { pixelsOf } from "../support/table";

const screenOf = ([width, height, colors, changed]) => {
  const pixels = Uint32Array.from(
    { length: width * height },
    (_, i) => ((i % colors) * 0x10307) & 0xffffff,
  );
  if (changed) pixels[pixels.length - 1] = pixels[0] ^ (colors > 1 ? 0 : 1);
  return { width, height, pixels };
};

describe("the picture codec", () => {
  it("gives back every picture, and sends one only when it differs from the last", () => {
    const side = fc.constantFrom(1, 3, 19, 21);
    const screen = fc
      .tuple(side, side, fc.constantFrom(1, 2, 256, 257), fc.boolean())
      .map(screenOf);
    holds(
      fc.property(fc.array(screen, { maxLength: 12 }), (screens) => {
        const encoder = new PictureEncoder(deflateSync);
        let shown;
        for (const next of screens) {
          const picture = encoder.encode(next);
          if (picture) {
            assert.notDeepEqual(shown, next);
            assert.equal(inflateSync(picture.data).length, inflatedLength(picture));
            const rgba = new Uint8Array(4 * next.pixels.length);
            decodePicture(picture, new Uint32Array(rgba.buffer), true);
            const bytesOf = (pixel) => [pixel >> 16, (pixel >> 8) & 255, pixel & 255, 255];
            assert.deepEqual([...rgba], [...next.pixels].flatMap(bytesOf));
            shown = { width: picture.width, height: picture.height, pixels: pixelsOf(picture) };
          }
          assert.deepEqual(shown, next);
        }
      }),
      400,
    );
  });
});
