import assert from "node:assert/strict";
import { createCanvas } from "@napi-rs/canvas";
import fc from "fast-check";
import { drawInto, Sprite, TileMap } from "../../../extension/engine";
import { BLEND_MODES } from "../../../extension/engine/graphics/blend-modes";
import { holds } from "../support/seeded";
import { open } from "../support/workshop";
import { assertDraws, drawn } from "./pictures";

const color = fc.nat(0xffffff);
const channels = (value) => [16, 8, 0].map((shift) => (value >> shift) & 255);

/** What Skia makes of one colour over another, as red, green, blue and alpha. */
function bySkia(mode, under, underAlpha, over, overAlpha) {
  const context = createCanvas(1, 1).getContext("2d");
  context.fillStyle = `rgba(${channels(under)},${underAlpha})`;
  context.fillRect(0, 0, 1, 1);
  context.globalCompositeOperation = { normal: "source-over", add: "lighter" }[mode] ?? mode;
  context.fillStyle = `rgba(${channels(over)},${overAlpha})`;
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data];
}

const assertNear = (ours, theirs, by) =>
  assert.ok(
    ours.every((value, at) => Math.abs(value - theirs[at]) <= by),
    `${ours} is not ${theirs}`,
  );

describe("blend modes", () => {
  for (const mode of BLEND_MODES) {
    it(`${mode} agrees with Skia, for shapes, sprites and text`, () => {
      holds(
        fc.property(color, color, fc.constantFrom(1, 0.5, 0.25), (under, over, alpha) => {
          const expected = bySkia(mode, under, 1, over, alpha);
          const dot = Sprite.fromText("#", { "#": over });
          for (const draw of [
            (s) => s.fillRect(0, 0, 1, 1, over),
            (s) => s.sprite(dot, 0, 0),
            (s) => s.text("!", 0, 0, over),
          ]) {
            const screen = drawn(
              1,
              1,
              (s) => (s.clear(under), s.setBlend(mode), s.setAlpha(alpha), draw(s)),
            );
            assertNear(channels(screen.pixels[0]), expected, 2);
          }
        }),
        20,
      );
    });
  }

  it("name themselves for one that is none", () => {
    assert.throws(
      () => drawn(1, 1, (s) => s.setBlend("plus")),
      /one of "normal", "add", "multiply".*not "plus"/,
    );
  });
});

describe("drawInto", () => {
  it("lays translucent colours on a sprite as Skia does on a canvas", () => {
    const alpha = fc.constantFrom(1, 0.75, 0.5);
    holds(
      fc.property(
        fc.constantFrom("normal", "add", "multiply"),
        color,
        fc.oneof(alpha, fc.constant(0)),
        color,
        alpha,
        (mode, under, underAlpha, over, overAlpha) => {
          const sprite = new Sprite(1, 1);
          sprite.setPixel(0, 0, under, underAlpha);
          drawInto(
            sprite,
            (s) => (s.setBlend(mode as any), s.setAlpha(overAlpha), s.setPixel(0, 0, over)),
          );
          assertNear(
            [...channels(sprite.data[0]), sprite.data[0] >>> 24],
            bySkia(mode, under, underAlpha, over, overAlpha),
            4,
          );
        },
      ),
    );
  });

  it("draws all that a screen does, keeps within a slice, and leaves the rest transparent", () => {
    const scene = (s) => {
      s.setCamera(-1, 0);
      s.tileMap(TileMap.fromRows([[1, 0, 1]], { tileset: [Sprite.fromText("#####", { "#": 3 })] }));
      s.fillCircle(5, 5, 3, 2);
      s.text("A", 9, 2, 4);
      s.line(-5, 11, 40, 11, 5);
    };
    const sheet = new Sprite(30, 20);
    drawInto(sheet.slice(4, 3, 16, 12), scene);
    const direct = drawn(
      30,
      20,
      (s) => (s.clear(1), s.sprite(drawInto(new Sprite(16, 12), scene), 4, 3)),
    );
    assert.deepEqual(
      drawn(30, 20, (s) => (s.clear(1), s.sprite(sheet, 0, 0))).pixels,
      direct.pixels,
    );
    assert.deepEqual(
      drawn(16, 12, (s) => s.sprite(sheet, -4, -3)).pixels,
      drawn(16, 12, scene).pixels,
    );
  });

  it("clears to transparent, or to a colour", () => {
    const sprite = drawInto(
      new Sprite(3, 1),
      (s) => (s.clear(0), s.setClip(1, 0, 1, 1), s.clear(), assert.equal(s.getPixel(0, 0), 0)),
    );
    assertDraws(".7.", (s) => (s.clear(7), s.sprite(sprite, 0, 0)));
  });

  it("is undone by a rewind when a tick does it, and costs snapshots nothing when draw does", async () => {
    const shop = await open(
      'import { drawInto } from "framepull"; const [marks, light] = [new Sprite(8, 8), new Sprite(200, 200)];',
      `update(s, { tick }) { if (tick === 40) drawInto(marks, (on) => on.clear(0x808080)); },
      draw(s, screen, { tick }) {
        screen.clear(0x404040); screen.sprite(marks, 0, 0); screen.setBlend("multiply");
        screen.sprite(drawInto(light, (on) => on.clear(tick % 2 ? 0xff00ff : 0xffff00)), 0, 0);
      }`,
    );
    assert.equal(shop.run(100).pixels[0], 0x808000);
    assert.ok(shop.session.simulation.snapshot().buffers.every(({ length }) => length < 1000));
    assert.deepEqual(
      [shop.send({ type: "seek", tick: 31 }).pixels[0], shop.notices],
      [0x400040, []],
    );
  });
});
