// A job for each of the engine's helpers that does not draw. Each takes a size, and gives work that is in proportion to that.
// A map or a list grows with the size too, so a helper that looks at all of it in each call shows up.
import * as engine from "../../../extension/engine";
import { bodiesIn, entities, listOf, savedData, scatteredMap } from "./inputs";

const { Animator, Camera, Particles, random, schema, SpatialGrid, Sprite, TileMap, Timer, vec } =
  engine;

/** The side of a square with this area. */
const sideOf = (area) => Math.round(Math.sqrt(area));

/** Calls a helper once for each of `size` bodies, with what `prepare` has made. The results are kept, so no call is optimised away. */
const each = (call, prepare?) => (size) => {
  const [bodies, made] = [bodiesIn(32 * sideOf(size), size), prepare?.(size)];
  return () => bodies.map((body, at) => call(body, bodies[size - 1 - at], made));
};
const onMap = (call) => each(call, (size) => scatteredMap(4 * sideOf(size), 0.1));
const withNew = (make, call) =>
  each(
    (a, b, all) => call(all[a.id], b),
    (size) => listOf(size, make),
  );
const once = (prepare, call) => (size) => {
  const made = prepare(size);
  return () => call(made);
};

/** A search whose every cell must be looked at, since walls make it go back and forth. */
const throughMaze = (options) =>
  once(
    (size) => {
      const side = sideOf(size);
      const isWall = (x, y) => y % 4 === 2 && (y % 8 === 2 ? x < side - 2 : x > 1);
      const map = TileMap.fromRows(listOf(side, (y) => listOf(side, (x) => +isWall(x, y))));
      return [map, options(map)];
    },
    ([map, how]) => map.findPath(map.cell(0, 0), map.cell(0, map.rows - 1), how),
  );

const artOf = (size) => listOf(sideOf(size), () => "#.".repeat(sideOf(size) / 2)).join("\n");

/** Each call gets another text, so none is remembered. */
const onText = (words, call) => (size) => {
  const text = words.repeat(size / words.length);
  let calls = 0;
  return () => call(calls++ + text);
};
const [ENGLISH, JAPANESE] = ["The quick brown fox jumps. ", "いろはにほへと、散りぬるを。"];

const tiledMap = (size) => {
  const side = 4 * sideOf(size);
  const shape = { id: 1, x: 0, y: 4, width: 8, height: 4 };
  const tiles = [{ id: 0, sprite: new Sprite(8, 8), objectgroup: { objects: [shape] } }];
  const objects = bodiesIn(8 * side, size).map((body) => Object.assign(body, { type: "coin" }));
  return {
    ...{ width: side, height: side, tilewidth: 8, tileheight: 8, orientation: "orthogonal" },
    tilesets: [{ firstgid: 1, name: "all", columns: 0, tilewidth: 8, tileheight: 8, tiles }],
    layers: [
      {
        type: "tilelayer",
        name: "ground",
        width: side,
        height: side,
        data: Array(side * side).fill(1),
      },
      { type: "objectgroup", name: "things", objects },
    ],
  };
};

const VIEW = schema.entities(
  schema.record({ id: schema.int, kind: schema.text, x: schema.smooth(9), y: schema.int }),
);

/** A job's name lists the exports that it times. */
export const JOBS = {
  "clamp, wrap, lerp, approach": each(({ x, y }) =>
    engine.approach(engine.clamp(x, 9, 99), engine.lerp(engine.wrap(y, 0, 64), x, 0.3), 2),
  ),
  "distance, angleTo": each((a, b) => engine.distance(a, b) + engine.angleTo(a, b)),
  "overlap, contains": each((a, b) => engine.overlap(a, b) || engine.contains(a, b)),
  overlapCircles: withNew(
    (x) => ({ x, y: 9, radius: 5 }),
    (circle, { x, y }) => engine.overlapCircles(circle, { x, y, radius: 6 }),
  ),
  "vec: add, sub, scale, dot, lerp, center": each((a, b) =>
    vec.dot(vec.add(a, vec.scale(vec.sub(b, a), 2)), vec.lerp(a, vec.center(b), 0.3)),
  ),
  "vec: length, normalize, approach": each((a, b) =>
    vec.length(vec.normalize(vec.approach(a, b, 2))),
  ),
  "vec: rotate, angle, fromAngle": each((a, b) => vec.angle(vec.rotate(vec.fromAngle(a.x), b.x))),
  ease: each(({ id }) => engine.ease(id % 2 ? "outBounce" : "inOutElastic", (id % 100) / 100)),
  "rgb, hsl, mix": each(({ x, y }) => engine.mix(engine.rgb(x, y, 9), engine.hsl(x), 0.3)),
  "random: range, int, chance": each(() =>
    random.chance(0.5) ? random.range(0, 9) : random.int(0, 9),
  ),
  "random: pick": each((a, b, all) => random.pick(all), entities),
  "random: shuffle": once(entities, random.shuffle),
  Timer: withNew(
    () => new Timer(9),
    (timer) => (timer.update() ? timer.restart() : timer.progress),
  ),
  Menu: (size) => {
    const menu = new engine.Menu("page");
    const input = { mouse: { x: 0, y: 0, wheel: 0 }, recentKeys: () => [] };
    return () => {
      for (let tick = 0; tick < size / 8; tick++) {
        menu.update({ input, window: { width: 320, height: 180 } } as never);
        for (let line = 0; line < 8; line++) menu.slider("Speed", 0.5);
      }
      return menu.lines;
    };
  },
  wait: each(() => [...engine.wait(8)]),
  tween: each((a, b) => [...engine.tween({ x: a.x, y: a.y }, { x: b.x, y: b.y }, 8, "outQuad")]),
  together: (size) => () => [...engine.together(...listOf(size, (at) => engine.wait(at % 8)))],
  Animator: withNew(
    () => new Animator(),
    (animator) => (animator.play({ frames: [0, 1, 2, 3] }), animator.done || animator.frame),
  ),
  Camera: withNew(
    () => new Camera(320, 180),
    (camera, body) => (camera.shake(3), camera.follow(body).toWorld(body)),
  ),
  "Particles: emit, update": once(
    (size) => bodiesIn(999, size),
    (bodies) => {
      const particles = new Particles();
      for (const body of bodies) particles.emit(body, { count: 20, colors: [0xff0000] });
      particles.update();
    },
  ),
  "SpatialGrid: new": once(
    (size) => bodiesIn(32 * sideOf(size), size),
    (bodies) => new SpatialGrid(bodies, 64),
  ),
  "SpatialGrid: query": each(
    ({ x, y }, _, grid) => grid.query(x, y, 64, 64),
    (size) => new SpatialGrid(bodiesIn(32 * sideOf(size), size), 64),
  ),
  "TileMap: get, set, getFlip": onMap(({ x, y }, _, map) => {
    const [column, row] = [x >> 3, y >> 3];
    map.set(column, row, map.get(column, row), map.getFlip(column, row));
  }),
  "TileMap: cell, cellAt": onMap(({ x, y }, _, map) => map.cell(map.cellAt(x, y).column + 1, 0)),
  "TileMap: cellsIn": onMap((body, _, map) => map.cellsIn(body)),
  "TileMap: touches": onMap((body, _, map) => map.touches(body, [1])),
  "TileMap: touches, for all of the map": once(
    (size) => scatteredMap(sideOf(size), 0.5),
    (map) => map.touches(map),
  ),
  "TileMap: move": onMap((body, _, map) =>
    map.move(body, random.range(-2, 2), random.range(-2, 2)),
  ),
  "TileMap: move, on slopes": onMap((body, _, map) =>
    map.move(body, random.range(-2, 2), 1, { shapes: { 1: { left: 0, right: 8 } } }),
  ),
  "TileMap: raycast": onMap(({ x, y }, _, map) => map.raycast({ x, y }, { x: x + 90, y: y + 40 })),
  "TileMap: move, by obstacle": once(
    (size) => [scatteredMap(256, 0.05), bodiesIn(2048, 1)[0], bodiesIn(2048, size)],
    ([map, body, obstacles]) => map.move(body, random.range(-2, 2), 1, { obstacles, edges: true }),
  ),
  "TileMap: find": once(
    (size) => scatteredMap(sideOf(size), 0.01),
    (map) => map.find(1),
  ),
  "TileMap: findPath, of a few steps": onMap(({ x, y }, _, map) =>
    map.findPath({ x, y }, { x: x + 24, y: y + 16 }, { maxCost: 12 }),
  ),
  "TileMap: findPath, through a maze": throughMaze(() => ({ diagonal: true })),
  "TileMap: findPath, with a cost": throughMaze(() => ({
    cost: (tile, column) => (tile ? Infinity : 1 + (column % 3)),
  })),
  "TileMap: findPath, with obstacles": throughMaze((map) => ({
    obstacles: map.find(1).filter(({ column }) => column % 8 === 0),
  })),
  "TileMap: fromText, fromRows": once(artOf, (art) => TileMap.fromText(art, { "#": 1 })),
  "Sprite: fromText": once(artOf, (art) => Sprite.fromText(art, { "#": 0xffffff })),
  "Sprite: fromRgba": once(
    (size) => [sideOf(size), new Uint8Array(4 * sideOf(size) ** 2)],
    ([side, bytes]) => Sprite.fromRgba(side, side, bytes),
  ),
  "Sprite: getPixel, setPixel": each(
    ({ x, y }, _, sprite) => sprite.setPixel(x / 8, y / 8, sprite.getPixel(y / 8, x / 8) ?? 0),
    (size) => new Sprite(4 * sideOf(size), 4 * sideOf(size)),
  ),
  "Sprite: frames, frame, slice": once(
    (size) => new Sprite(4 * sideOf(size), 4 * sideOf(size)),
    (sheet) => sheet.frames(4),
  ),
  measureText: onText(ENGLISH, engine.measureText),
  "wrapText: English": onText(ENGLISH, (text) => engine.wrapText(text, { maxWidth: 200 })),
  "wrapText: Japanese": onText(JAPANESE, (text) => engine.wrapText(text, { maxWidth: 200 })),
  "wrapText: one long word": onText("a", (text) => engine.wrapText(text, { maxWidth: 200 })),
  "Font: fromGrid, by pixel": once(
    (size) => new Sprite(8 * Math.round(size / 64), 8),
    (sheet) => {
      const characters = listOf(sheet.width / 8, (at) => String.fromCharCode(0x4e00 + at)).join("");
      return engine.measureText(characters, {
        font: engine.Font.fromGrid(sheet, { characters, width: 8, height: 8 }),
      });
    },
  ),
  readTiled: once(tiledMap, engine.readTiled),
  shapesAt: each(
    ({ x, y }, _, level) =>
      engine.shapesAt(level, level.layers.ground, { column: x >> 3, row: y >> 3 }),
    (size) => engine.readTiled(tiledMap(size)),
  ),
  "schema, ViewEncoder, ViewDecoder": once(
    (size) => [entities(size / 4), new engine.ViewEncoder(VIEW), new engine.ViewDecoder(VIEW)],
    ([all, encoder, decoder]) => {
      for (const entity of all) entity.x += entity.id % 2;
      all.push(all.shift());
      return decoder.decode(encoder.encode(all));
    },
  ),
  "saved: set": once(
    (size) => [savedData(), entities(size)],
    ([saved, all]) => (all[0].x++, saved.set("run", all)),
  ),
  "saved: set, of a Map": once(
    (size) => [savedData(), new Map(entities(size / 2).entries())],
    ([saved, all]) => (all.get(0).x++, saved.set("run", all)),
  ),
  ...Object.fromEntries(
    Object.entries({
      "saved: get": (all) => all,
      "saved: get, of a Map": (all) => new Map(all.slice(all.length / 2).entries()),
    }).map(([name, wrap]) => [
      name,
      once(
        (size) => {
          const saved = savedData();
          saved.set("run", wrap(entities(size)));
          return saved;
        },
        (saved) => saved.get("run", null),
      ),
    ]),
  ),
  "saved: keepBest, delete": each(
    ({ id }, _, saved) => (
      saved.keepBest(`level ${id}`, random.int(0, 99)),
      saved.delete(`level ${id - 9}`)
    ),
    savedData,
  ),
};
