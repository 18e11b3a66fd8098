// Every drawing call with every option. A scene draws on a `Screen`, or on its stand-in for Skia.
import { drawInto, palette, Particles, Screen, Sprite } from "../../../extension/engine";
import { BLEND_MODES } from "../../../extension/engine/graphics/blend-modes";
import { backdrop, COLORS, disc, glow, hills, MAPS, next, smoothDisc, tileMap } from "./art";

export interface Scene {
  name: string;
  /** How many times as fast as Skia it is to be. */
  wanted: number;
  draw(screen: Screen, into: typeof drawInto): void;
}

const STORY = "The quick brown fox jumps over a lazy dog, and the old wizard pays for it. ";

/** The counts are those at a width of 1280, and shrink with the width. */
export function scenesFor(width: number, height: number): Scene[] {
  const scenes: Scene[] = [];
  const add = (name, draw, wanted = 2) => scenes.push({ name, wanted, draw });
  const places = (count) =>
    Array.from({ length: Math.ceil((count * width) / 1280) }, (_, n) => ({
      x: Math.floor(next() * (width + 32)) - 32,
      y: Math.floor(next() * (height + 32)) - 32,
      color: COLORS[n % COLORS.length],
      n,
    }));
  const many = (name, count, drawOne, { alpha = 1, blend = "normal" } = {}) => {
    const all = places(count);
    add(name, (screen) => {
      screen.setAlpha(alpha);
      screen.setBlend(blend);
      for (const place of all) drawOne(screen, place);
    });
  };

  const [ball, soft] = [disc(32), glow(32)];
  const sprites = (name, sprite, optionsOf?, look?, count = 500) =>
    many(`sprites${name}`, count, (s, { x, y, n }) => s.sprite(sprite, x, y, optionsOf?.(n)), look);
  const recolor = { [COLORS[0]]: palette.white, [COLORS[1]]: palette.blue };
  sprites("", ball);
  sprites(" of 8 px", disc(8), undefined, {}, 4000);
  sprites(" of 128 px", disc(128), undefined, {}, 60);
  sprites(", flipped", ball, (n) => ({ flipX: n % 3 > 0, flipY: n % 3 < 2 }));
  sprites(" at scale 2", ball, () => ({ scale: 2 }));
  sprites(" at scale 0.5", ball, () => ({ scale: 0.5 }));
  sprites(", squashed", ball, (n) => ({ scaleX: 1 + (n % 7) / 10, scaleY: 1.3 - (n % 7) / 10 }));
  sprites(", turned", ball, (n) => ({ angle: n }));
  sprites(", turned by quarters", ball, (n) => ({ angle: (n * Math.PI) / 2 }));
  sprites(", turned on a pivot and scaled", ball, (n) => ({
    angle: n,
    scale: 1.5,
    pivot: { x: 4, y: 9 },
  }));
  sprites(", recoloured", ball, () => ({ recolor }));
  sprites(" as silhouettes", ball, () => ({ silhouette: palette.white }));
  sprites(", translucent", ball, undefined, { alpha: 0.5 });
  sprites(" of 48 px with smooth edges", smoothDisc(48));
  sprites(", soft", soft);
  sprites(", soft and additive", soft, undefined, { blend: "add" });
  sprites(", soft and multiplied", soft, undefined, { blend: "multiply" });
  sprites(", soft, additive and scaled", soft, (n) => ({ scale: 1 + (n % 5) / 4 }), {
    blend: "add",
  });

  const [sky, smallSky] = [backdrop(width, height), backdrop(width / 4, height / 4)];
  const range = hills(width, height);
  const scroll = (s, picture, by) => [-by, width - by].forEach((x) => s.sprite(picture, x, 0));
  add("a backdrop", (s) => scroll(s, sky, 101));
  add("a backdrop at scale 4", (s) => s.sprite(smallSky, 0, 0, { scale: 4 }));
  add("three layers of parallax", (s) =>
    [sky, range, range].forEach((layer, n) => scroll(s, layer, 77 * n)),
  );

  const star = ({ x, y }, radius, corners) =>
    Array.from({ length: corners }, (_, at) => ({
      x: x + Math.cos((2 * Math.PI * at) / corners) * radius * (at % 2 ? 1 : 0.7),
      y: y + Math.sin((2 * Math.PI * at) / corners) * radius * (at % 2 ? 1 : 0.7),
    }));
  const half = { alpha: 0.5 };
  many("pixels", 10_000, (s, { x, y, color }) => s.setPixel(x, y, color));
  many("lines", 500, (s, { x, y, n, color }) =>
    s.line(x, y, (n * 97) % width, (n * 61) % height, color),
  );
  many(
    "short translucent lines",
    2000,
    (s, { x, y, n, color }) => s.line(x, y, x + (n % 9), y + 12, color),
    half,
  );
  many("rectangles", 500, (s, { x, y, color }) => s.rect(x, y, 60, 40, color));
  for (const [kind, look] of [
    ["filled", {}],
    ["translucent", half],
  ] as const) {
    many(`${kind} rectangles`, 500, (s, { x, y, color }) => s.fillRect(x, y, 40, 30, color), look);
    many(`${kind} circles`, 500, (s, { x, y, color }) => s.fillCircle(x, y, 20, color), look);
    many(`${kind} polygons`, 200, (s, at) => s.fillPolygon(star(at, 32, 10), at.color), look);
  }
  many("circles", 500, (s, { x, y, color }) => s.circle(x, y, 20, color));
  many("ellipses", 200, (s, { x, y, color }) => s.ellipse(x, y, 60, 25, color));
  many("large filled ellipses", 20, (s, { x, y, color }) => s.fillEllipse(x, y, 200, 90, color));
  many("polygons", 200, (s, at) => s.polygon(star(at, 32, 10), at.color));
  many("thick lines", 200, (s, { x, y, n, color }) =>
    s.line(x, y, (n * 97) % width, (n * 61) % height, color, 5),
  );
  many(
    "short, thick and translucent lines",
    1000,
    (s, { x, y, n, color }) => s.line(x, y, x + (n % 9), y + 12, color, 4),
    half,
  );
  many("thick circles", 500, (s, { x, y, color }) => s.circle(x, y, 20, color, 4));
  many("thick polygons", 200, (s, at) => s.polygon(star(at, 32, 10), at.color, 3));
  many("radial gradients", 60, (s, { x, y, n, color }) =>
    s.radialGradient(x, y, 50 + (n % 9), color),
  );
  many(
    "additive radial gradients",
    60,
    (s, { x, y, n, color }) => s.radialGradient(x, y, 50 + (n % 9), color),
    { blend: "add" },
  );
  add("a radial gradient of two colours over the screen", (s) =>
    s.radialGradient(width / 2, height / 2, width * 0.6, palette.sky, palette.navy),
  );
  many(
    "dithered rectangles",
    500,
    (s, { x, y, color }) => (s.setDither(0.5), s.fillRect(x, y, 40, 30, color)),
  );
  many(
    "dithered circles",
    500,
    (s, { x, y, color }) => (s.setDither(0.25), s.fillCircle(x, y, 20, color)),
  );
  add(
    "a dithered screen",
    (s) => (s.setDither(0.75), s.fillRect(0, 0, width, height, palette.sky)),
  );
  const panel = backdrop(24, 24);
  many("nine-slice boxes", 100, (s, { x, y, n }) => s.nineSlice(panel, x, y, 80 + n, 50, 8));
  const coast = star({ x: width / 2, y: height / 2 }, height / 2, 1000);
  add("a polygon of 1,000 corners", (s) => s.fillPolygon(coast, palette.green));

  const sparks = new Particles();
  for (const { x, y } of places(50))
    sparks.emit({ x, y }, { count: 100, life: 60, size: 4, colors: COLORS });
  for (let tick = 0; tick < 15; tick++) sparks.update();
  add("particles", (s) => s.particles(sparks));
  add("additive particles", (s) => (s.setBlend("add"), s.particles(sparks)));

  const texts = (name, count, options, look?) =>
    many(
      `text${name}`,
      count,
      (s, { x, y, n, color }) => s.text(`Score ${n * 37}`, x, y, color, options),
      look,
    );
  texts("", 400, {});
  texts(" with a shadow, centred", 200, { shadow: palette.slate, align: "center" });
  texts(" at scale 3", 100, { scale: 3 });
  texts(", translucent", 200, {}, half);
  const story = STORY.repeat((width * height) / 5000);
  add("a screen of wrapped text", (s) => s.text(story, 0, 0, palette.white, { maxWidth: width }));

  add("a tile map", (s) => s.tileMap(tileMap, -205, -307));
  add("a map of three layers", (s) => s.tiledMap(MAPS.plain, -205, -307));
  add("a tinted map of three layers", (s) => s.tiledMap(MAPS.tinted, -205, -307));
  add("a translucent map of three layers", (s) => s.tiledMap(MAPS.translucent, -205, -307));
  add("an isometric map", (s) => s.tiledMap(MAPS.isometric, width / 2 - 1024, height / 2 - 512));
  add("a map of 20,000 objects", (s) => s.tiledMap(MAPS.crowded, -3000, -3000));
  for (const zoom of [0.5, 1.5, 2, 4]) {
    add(`a tile map at zoom ${zoom}`, (s) => (s.setCamera(0, 0, zoom), s.tileMap(tileMap, -5, -7)));
  }
  const crowd = places(500);
  add("sprites and circles at zoom 2", (s) => {
    s.setCamera(0, 0, 2);
    for (const { x, y, n, color } of crowd)
      if (n % 2) s.sprite(ball, x >> 1, y >> 1);
      else s.fillCircle(x >> 1, y >> 1, 10, color);
  });

  const overSky = (name, draw, wanted) =>
    add(name, (s, into) => (s.sprite(sky, 0, 0), draw(s, into)), wanted);
  const cover = (s) => s.fillRect(0, 0, width, height, 0x6080c0);
  overSky("a full-screen fade", (s) => (s.setAlpha(0.4), cover(s)), 1);
  overSky("a cross-fade of two pictures", (s) => (s.setAlpha(0.4), scroll(s, sky, 101)), 1);
  for (const mode of BLEND_MODES.slice(1)) {
    const wanted = mode === "add" || mode === "multiply" ? 1 : 0.5;
    overSky(`full-screen ${mode}, of a colour`, (s) => (s.setBlend(mode), cover(s)), wanted);
    // All the other modes take the same way through the engine, and these are Skia's quickest and slowest.
    if (wanted === 1 || mode === "screen" || mode === "soft-light")
      overSky(
        `full-screen ${mode}, of a picture`,
        (s) => (s.setBlend(mode), scroll(s, sky, 101)),
        wanted,
      );
  }
  const light = new Sprite(width, height);
  overSky(
    "the lighting recipe",
    (s, into) => {
      into(light, (dark) => {
        dark.clear(palette.navy);
        dark.setBlend("add");
        for (let n = 0; n < 8; n++)
          dark.radialGradient(
            ((n * 0.37) % 1) * width,
            ((n * 0.61) % 1) * height,
            width / 8,
            0xc09050,
          );
      });
      s.setBlend("multiply");
      s.sprite(light, 0, 0);
    },
    1,
  );
  return scenes;
}
