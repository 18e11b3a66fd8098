import assert from "node:assert/strict";
import { renderStill } from "../../../extension/assets/screenshot";
import { open } from "../support/workshop";

const colorAt = (i, tick) => ((i + tick) * 0x10307) & 0xffffff;
const pixelsAt = (tick) => Uint32Array.from({ length: 400 }, (_, i) => colorAt(i, tick));

const scrolling = () =>
  open(
    `const colorAt = ${colorAt};`,
    `width: 20, height: 20, draw(state, screen, { tick }) {
      for (let i = 0; i < 400; i++) screen.setPixel(i % 20, Math.floor(i / 20), colorAt(i, tick));
    },`,
  );

describe("a game in true colour", () => {
  it("goes back with no alarm, and Pick Pixel and a clip have the colours of that moment", async () => {
    const shop = (await scrolling()).run(20).send({ type: "seek", tick: 7 });
    assert.ok(shop.picture.changes.step > 0);
    assert.deepEqual(shop.notices, []);
    const { calls, note } = await shop.ask("pickPixel", { x: 3, y: 2 });
    assert.deepEqual([calls[0].color, note], [colorAt(43, 7), undefined]);
    const { stills } = await shop.ask("clip");
    assert.deepEqual(
      stills.map((still) => renderStill(still).pixels),
      [0, 1, 2, 3, 4, 5, 6, 7].map(pixelsAt),
    );
  });
});
