import assert from "node:assert/strict";
import { inflateRawSync } from "node:zlib";
import { open } from "../support/workshop";

const drawing = (body, fields = "") =>
  open(
    `import { drawInto, schema } from "framepull";`,
    `${fields} draw(state, screen, { tick }) { ${body} }`,
  );

const lastFrame = (shop) => shop.sent.findLast(({ type }) => type === "frame");

/** Each pixel that is not transparent, as "x,y:aarrggbb". */
function debugPixels(shop) {
  const { data, width } = lastFrame(shop).debug;
  const pixels = new Uint32Array(new Uint8Array(inflateRawSync(data)).buffer);
  return [...pixels].flatMap((value, at) =>
    value ? `${at % width},${Math.floor(at / width)}:${value.toString(16)}` : [],
  );
}

describe("screen.debug", () => {
  it("shows only while it is on, through the camera, and follows the time bar", async () => {
    const shop = await drawing(`
      screen.setCamera(100, 0);
      screen.setAlpha(0);
      screen.debug.setPixel(100 + tick, 1, 0);
      screen.debug.label("hp", 102, 2);
      drawInto(new Sprite(8, 8), (other) => other.debug.clear(1));
      screen.debug.setCamera(0, 0);
      screen.debug.setPixel(screen.debug.width - 1, 7, 0x00ff00);`);
    assert.equal(lastFrame(shop.run(3)).debug, undefined);
    await shop.ask("toggleDebugDrawing");
    assert.deepEqual(debugPixels(shop), ["3,1:ff000000", "7,7:ff00ff00"]);
    const [{ text, x }] = lastFrame(shop).debug.labels;
    assert.deepEqual([text, x, shop.views.debugDrawing], ["hp", 2, true]);
    assert.equal(debugPixels(shop.send({ type: "seek", tick: 1 }))[0], "1,1:ff000000");
    await shop.ask("toggleDebugDrawing");
    assert.deepEqual([lastFrame(shop).debug, shop.views.debugDrawing], [undefined, undefined]);
  });

  it("follows the camera's zoom", async () => {
    const shop = await drawing("screen.setCamera(10.5, 0, 2); screen.debug.setPixel(11, 0, 1);");
    await shop.run(1).ask("toggleDebugDrawing");
    assert.deepEqual(
      debugPixels(shop),
      ["1,0", "2,0", "1,1", "2,1"].map((at) => `${at}:ff000001`),
    );
  });

  it("changes no picture and stops no game, whatever is done with it", async () => {
    const shop = await drawing(`
      screen.debug.clear(0xffffff);
      screen.debug.debug.pixels.fill(5);
      screen.debug.label("secret", 0, 0);
      screen.debug.sprite(undefined, 0, 0);
      screen.clear(screen.debug.getPixel(0, 0) + tick);`);
    await shop.run(20).ask("toggleDebugDrawing");
    for (const tick of [3, 19]) {
      assert.deepEqual(new Set(shop.send({ type: "seek", tick }).pixels), new Set([tick]));
      assert.match(lastFrame(shop).debug.error, /^screen\.debug\.sprite: .*takes a Sprite/);
    }
    assert.deepEqual(shop.notices, []);
    assert.deepEqual(
      shop.sent.flatMap(({ labels = [] }) => labels),
      [],
    );
    assert.equal((await shop.ask("pickPixel", { x: 0, y: 0 })).calls.length, 1);
  });

  it("lies over each part of a split screen", async () => {
    const view = `players: 2, view: { schema: schema.record({ me: schema.int }), see: () => (me) => ({ me }) },`;
    const shop = await drawing("screen.debug.setPixel(1, state.me, 1);", view);
    await shop.ask("toggleDebugDrawing");
    const pads = [[1, [{ type: "down", key: "PadA" }]]];
    shop.send({ type: "pull", id: 1, ticks: 2, events: [], pads });
    assert.deepEqual(debugPixels(shop), ["1,1:ff000001", "11,2:ff000001"]);
  });
});
