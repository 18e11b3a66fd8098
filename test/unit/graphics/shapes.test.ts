import assert from "node:assert/strict";
import { palette, Screen } from "../../../extension/engine";
import { assertDraws, drawn } from "./pictures";

const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

describe("Screen", () => {
  it("floors fractions, also below zero", () => {
    assertDraws("1... ..22", (s) => {
      s.fillRect(-0.5, 0.9, 2.9, 1, 1);
      s.fillRect(2.9, 1.5, 9, 9, 2);
    });
  });

  it("reads a pixel where it was set, and 0 off the screen", () => {
    const screen = drawn(2, 2, (s) => s.clear(5));
    screen.setCamera(10, 20);
    screen.setPixel(11, 20, 0xff123456);
    assert.deepEqual([...screen.pixels], [5, 0x123456, 5, 5]);
    assert.deepEqual(
      [11, 12, 9.5, NaN].map((x) => screen.getPixel(x, 20)),
      [0x123456, 0, 0, 0],
    );
  });

  it("clears the clip solidly, whatever the camera and alpha", () => {
    assertDraws(".... .77. ....", (s) => {
      s.setCamera(50, 50);
      s.setAlpha(0.1);
      s.setClip(1, 1, 2, 1);
      s.clear(7);
    });
  });

  it("forgets picture, camera, clip and alpha at a reset", () => {
    assertDraws(".. .3", (s) => {
      s.clear(1);
      s.setCamera(5, 5);
      s.setClip(0, 0, 1, 1);
      s.setAlpha(0);
      s.reset();
      s.setPixel(1, 1, 3);
    });
  });

  it("blends each channel", () => {
    const screen = drawn(1, 1, (s) => s.clear(0xff0040));
    screen.setAlpha(0.25);
    screen.setPixel(0, 0, 0x00ff80);
    assert.equal(screen.pixels[0], 0xbf4050);
  });

  it("names a wrong colour, size or point", () => {
    const screen = new Screen(1, 1);
    assert.throws(() => screen.clear("red"), /colour is a number.*"red"/);
    assert.throws(() => screen.setPixel(0, 0, palette.mauve), /not undefined/);
    assert.throws(() => screen.polygon([0, 0, 1, 1], 1), /list of points/);
    assert.throws(() => new Screen(0.5, 1), /width must be a whole number/);
  });
});

describe("shapes", () => {
  it("draws a line with both ends, the same from either", () => {
    assertDraws("11.... ..11.. ....11", (s) => s.line(0, 0, 5, 2, 1));
    assertDraws("11.... ..11.. ....11", (s) => s.line(5, 2, 0, 0, 1));
    assertDraws(".1 .1 1. 1.", (s) => s.line(1, 0, 0, 3, 1));
    assertDraws(".1", (s) => s.line(1, 0, 1, 0, 1));
  });

  it("outlines rectangles, and draws none of no size", () => {
    assertDraws("1111. 1..1. 1111.", (s) => s.rect(0, 0, 4, 3, 1));
    assertDraws("... ...", (s) => s.rect(2, 1, -2, 1, 1));
  });

  it("draws round circles and ellipses", () => {
    assertDraws("1", (s) => s.circle(0, 0, 0, 1));
    assertDraws(".1. 111 .1.", (s) => s.fillCircle(1, 1, 1, 1));
    assertDraws(".111. 1...1 1...1 1...1 .111.", (s) => s.circle(2, 2, 2, 1));
    assertDraws(".11111. 1.....1 .11111.", (s) => s.ellipse(3, 1, 3, 1, 1));
    assertDraws("11111", (s) => s.fillEllipse(2, 0, 2, 0, 1));
  });

  it("outlines and fills polygons, concave ones too", () => {
    const triangle = points([0, 0], [4, 0], [0, 4]);
    assertDraws("11111 1..1. 1.1.. 11... 1....", (s) => s.polygon(triangle, 1));
    assertDraws("11111 1111. 111.. 11... 1....", (s) => s.fillPolygon(triangle, 1));
    const notched = points([0, 0], [2, 2], [4, 0], [4, 4], [0, 4]);
    assertDraws("1...1 11.11 11111 11111 11111", (s) => s.fillPolygon(notched, 1));
  });

  for (const far of [1e9, 1e18, 1e308, Infinity]) {
    it(`draws the visible part of shapes that reach ${far}`, () => {
      assertDraws("1.. .1. ..1", (s) => s.line(-far, -far, far, far, 1));
      assertDraws("... 111 ...", (s) => s.line(-far, 1, far, 1, 1));
      assertDraws("11 11", (s) => s.fillRect(-far, -far, far * 2, far * 2, 1));
      assertDraws("... .11 .1.", (s) => s.rect(1, 1, far, far, 1));
      assertDraws("11 11", (s) => s.fillCircle(0, 0, far, 1));
      assertDraws(".. ..", (s) => s.circle(0, 0, far, 1));
      const half = points([-far, -far], [far, far], [-far, far]);
      assertDraws("1.. 11. 111", (s) => s.fillPolygon(half, 1));
    });
  }

  it("puts the edge of a huge circle on the right pixel", () => {
    assertDraws("... 111 ...", (s) => s.circle(1, 1e9 + 1, 1e9, 1));
    assertDraws(".11 .11", (s) => s.fillCircle(1e9 + 1, 0, 1e9, 1));
  });
});
