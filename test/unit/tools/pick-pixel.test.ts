import assert from "node:assert/strict";
import fc from "fast-check";
import { Screen, Sprite } from "../../../extension/engine";
import { PixelProbe } from "../../../extension/tools/pixel-probe";
import { open } from "../support/workshop";

const TOP = `import { drawInto, schema } from "framepull";
const RING = Sprite.fromText("rrr\\nr.r\\nrrr", { r: 0xff0000 });`;

const drawing = (lines, top = "", fields = "") =>
  open(
    `${TOP}\n${top}`,
    `${fields} draw(state, screen, { tick, viewer }) {\n${lines.join("\n")}\n}`,
  );

const pick = (shop, x, y) => shop.ask("pickPixel", { x, y });

async function linesAt(shop, x, y) {
  const { calls, note } = await pick(shop, x, y);
  assert.equal(note, undefined);
  return calls.map(({ places, depth }) => " ".repeat(depth) + shop.linesAt(places)[0]);
}

describe("Pick Pixel", () => {
  it("lists the calls top first, with one that paints the same colour again, and not a sprite's hole", async () => {
    const lines = [
      "screen.clear(0);",
      "screen.fillRect(0, 0, 4, 4, 0xff0000);",
      "screen.setPixel(1, 1, 0xff0000);",
      "screen.sprite(RING, 0.5, 0);",
    ];
    const shop = await drawing(lines);
    assert.deepEqual(await linesAt(shop, 1, 1), [lines[2], lines[1], lines[0]]);
    assert.deepEqual(await linesAt(shop, 7, 7), [lines[0]]);
    const { calls } = await pick(shop, 0, 0);
    assert.deepEqual(
      calls.map(({ text, color, isCovered }) => [text, color, isCovered]),
      [
        ["sprite(3×3, 0.5, 0)", 0xff0000, false],
        ["fillRect(0, 0, 4, 4, #ff0000)", 0xff0000, true],
        ["clear(#000000)", 0, true],
      ],
    );
  });

  it("goes by the camera, the clip, the alpha and the blend mode", async () => {
    const shop = await drawing([
      "screen.setCamera(100, 100); screen.setPixel(102, 102, 0x808080); screen.setPixel(2, 2, 1);",
      "screen.setCamera(0, 0); screen.setClip(4, 4, 4, 4); screen.clear(2); screen.resetClip();",
      "screen.setAlpha(0); screen.fillRect(0, 0, 8, 8, 3); screen.sprite(RING, 2, 2);",
      "screen.setAlpha(0.5); screen.fillCircle(2, 2, 1, 0x808080); screen.setAlpha(1);",
      "screen.setBlend('multiply'); screen.fillRect(0, 0, 3, 3, 0xffffff);",
    ]);
    const { calls } = await pick(shop, 2, 2);
    assert.deepEqual(
      calls.map(({ text, mix, isCovered }) => [text, mix, isCovered]),
      [
        ["fillRect(0, 0, 3, 3, #ffffff)", "multiply", false],
        ["fillCircle(2, 2, 1, #808080)", "50%", false],
        ["setPixel(102, 102, #808080)", undefined, false],
      ],
    );
    assert.match((await pick(shop, 7, 0)).note, /No call painted/);
  });

  it("names text and tile maps only where they have ink", async () => {
    const top = `const MAP = TileMap.fromText("a.", { a: 1 }, { tileWidth: 3, tileset: RING });`;
    for (const line of ["screen.tileMap(MAP);", "screen.text('H', 0, 0);"]) {
      const shop = await drawing([line], top);
      const inked = shop.pixels.map((color) => (color ? 1 : 0));
      assert.ok(inked.includes(0) && inked.includes(1));
      for (const [at, count] of inked.entries())
        assert.equal((await pick(shop, at % 8, at >> 3)).calls.length, count, `${line} ${at}`);
    }
  });

  it("gives the callers of a helper function", async () => {
    const top = "function dot(screen) {\nscreen.setPixel(0, 0, 5);\n}";
    const shop = await drawing(["dot(screen);"], top);
    const [{ places }] = (await pick(shop, 0, 0)).calls;
    assert.deepEqual(shop.linesAt(places), ["screen.setPixel(0, 0, 5);", "dot(screen);"]);
  });

  it("looks into a sprite that has been drawn into, at the pixel that was used and as it was then", async () => {
    const lines = [
      "drawInto(SHEET.slice(4, 1, 2, 2), (layer) => {",
      "layer.clear();",
      "layer.setPixel(0, 0, 0x00ff00);",
      "layer.setPixel(1, 0, 0x0000ff);",
      "});",
      "screen.sprite(SHEET.slice(4, 1, 2, 2), 2, 2, { scale: 2, flipX: true });",
      "drawInto(SHEET, (layer) => layer.clear(9));",
    ];
    const shop = await drawing(lines, "const SHEET = new Sprite(8, 4);");
    assert.deepEqual(await linesAt(shop, 3, 3), [lines[5], ` ${lines[3]}`, ` ${lines[1]}`]);
    assert.deepEqual(await linesAt(shop, 4, 2), [lines[5], ` ${lines[2]}`, ` ${lines[1]}`]);
  });

  it("finds writes to the pixels, and says so where it cannot tell the line", async () => {
    const lines = [
      "screen.pixels.fill(0);",
      "screen.pixels[9] = 0;",
      "screen.pixels.set([7], 10);",
      "new Uint8Array(screen.pixels.buffer)[0] = 1;",
    ];
    const shop = await drawing(lines);
    assert.deepEqual(await linesAt(shop, 1, 1), [lines[1], lines[0]]);
    assert.deepEqual(await linesAt(shop, 2, 1), [lines[2], lines[0]]);
    assert.match((await pick(shop, 0, 0)).calls[0].text, /unknown line/);
  });

  it("draws for the player whose part of a split screen the pixel is in", async () => {
    const lines = [
      "if (state.me === 1) screen.setPixel(1, 1, 1);",
      "else screen.setPixel(1, 1, 2);",
    ];
    const view = `players: 2, view: { schema: schema.record({ me: schema.int }), see: () => (me) => ({ me }) },`;
    const shop = await drawing(lines, "", view);
    const pads = [[1, [{ type: "down", key: "PadA" }]]];
    shop.send({ type: "pull", id: 1, ticks: 2, events: [], pads });
    assert.deepEqual(await linesAt(shop, 1, 1), [lines[0]]);
    assert.deepEqual(await linesAt(shop, 11, 1), [lines[1]]);
    assert.match((await pick(shop, 8, 1)).note, /outside the players' pictures/);
  });

  it("follows the lines of older code into the newest", async () => {
    const shop = await drawing(["screen.clear(1);", "screen.setPixel(0, 0, 2);"]);
    await shop.run(10).edit("screen.clear(1);", "screen.line(5, 5, 6, 6, 4);\nscreen.clear(1);");
    await shop.edit("0, 0, 2", "7, 7, 2");
    shop.run(10).send({ type: "seek", tick: 5 });
    const { calls } = await pick(shop, 0, 0);
    assert.deepEqual(
      calls.map(({ text, places }) => [text, shop.linesAt(places)[0], places[0].isChanged]),
      [
        ["setPixel(0, 0, #000002)", "screen.setPixel(7, 7, 2);", true],
        ["clear(#000001)", "screen.clear(1);", undefined],
      ],
    );
  });

  it("pauses, changes nothing, and says if the picture does not come out the same again", async () => {
    const shop = await drawing(["screen.clear(++frames);"], "let frames = 0;");
    const { fillRect } = Screen.prototype;
    const first = await pick(shop.run(3), 99, -1);
    assert.deepEqual([first.x, first.y], [7, 0]);
    assert.match(first.note, /another colour/);
    assert.deepEqual(await pick(shop, 7, 0), first);
    assert.deepEqual([shop.run(2).tick, Screen.prototype.fillRect], [3, fillRect]);
  });

  it("names functions as the source does, also in a game that keeps its screens in variables", async () => {
    const top = `import { paint as paintSky } from "./sky";
let kept;
function paint() { paintSky(kept[0]); kept[1].clear(1); }`;
    const sky = "export function paint(screen) { screen.clear(1); }";
    const shop = await open(top, "draw(_, screen) { kept = [screen, screen.debug]; paint(); }", {
      "sky.ts": sky,
    });
    const [{ places }] = (await pick(shop.run(70), 0, 0)).calls;
    assert.deepEqual(
      places.map(({ name }) => name),
      ["paint", "paint", "draw"],
    );
    assert.deepEqual([shop.rewind(40).run(70).tick, shop.notices], [110, []]);
  });

  it("works on a game that is being debugged", async () => {
    const shop = await drawing(["screen.clear(++ticks.seen && 1);"], "const ticks = { seen: 0 };");
    const { send } = shop.process;
    shop.process.send = (message) =>
      send(
        message.script ? { ...message, script: { ...message.script, inlineMap: "\n" } } : message,
      );
    await shop.edit("&& 1", "&& 2");
    assert.ok(shop.run(40).session.simulation.game.plainCopy);
    assert.deepEqual(await linesAt(shop, 0, 0), ["screen.clear(++ticks.seen && 2);"]);
  });

  it("says so if draw throws", async () => {
    const shop = await drawing(["if (tick === 2) throw new Error('No');"]);
    assert.match((await pick(shop.run(3), 0, 0)).note, /draw throws/);
  });

  it("counts a call just if it changes the pixel on some background", () => {
    const sprite = Sprite.fromText("rr.\n.rr\nr..", { r: 0xff0000 });
    sprite.setPixel(1, 1, 0xff0000, 0.5);
    const at = fc.integer({ min: -2, max: 9 });
    const options = fc.record({ angle: fc.nat(6), scale: fc.constantFrom(1, 2.5) });
    const call = fc.oneof(
      fc.tuple(
        fc.constantFrom("rect", "line", "fillEllipse"),
        at,
        at,
        at,
        at,
        fc.constant(0xff0000),
      ),
      fc.tuple(fc.constant("sprite"), fc.constant(sprite), at, at, options),
      fc.tuple(fc.constant("text"), fc.constant("Wg"), at, at, fc.constant(0xff0000)),
    );
    const [alpha, mode] = [
      fc.constantFrom(0, 0.3, 1),
      fc.constantFrom("normal", "add", "multiply"),
    ];
    const property = fc.property(call, alpha, mode, at, ([name, ...args], alpha, mode, clip) => {
      const on = (color) => {
        const screen = new Screen(8, 8);
        screen.clear(color);
        screen.setClip(clip, 1, 6, 6);
        screen.setAlpha(alpha);
        screen.setBlend(mode);
        return screen;
      };
      const [black, white, red] = [on(0), on(0xffffff), on(0xff0000)];
      for (const screen of [black, white]) screen[name](...args);
      for (let index = 0; index < 64; index++) {
        const touch = new PixelProbe(64, index).tryCall(red, () => red[name](...args));
        assert.equal(!!touch, black.pixels[index] !== 0 || white.pixels[index] !== 0xffffff);
      }
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });
});
