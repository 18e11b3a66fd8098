import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import {
  Animator,
  Camera,
  Font,
  Particles,
  Screen,
  Sprite,
  TileMap,
  Timer,
} from "../../../extension/engine";
import { formatSave, parseSave } from "../../../extension/runtime/saves/save-format";
import { Driver } from "../../../extension/simulation/driver";
import { GameAssets } from "../../../extension/simulation/game-assets";
import { decodeValue } from "../../../extension/simulation/saved/decode";
import { encodeValue } from "../../../extension/simulation/saved/encode";
import { load, ROOT, writeProject } from "../bundler/project";
import { holds } from "../support/seeded";
import { gameOf } from "../support/table";
import { source } from "../support/workshop";
import { PICTURES } from "../tiled/random-maps";

const NONE = new GameAssets();
const encode = (value) => encodeValue("k", value, NONE);
/** Opens a value of which nothing may be missing. */
function decode(json, assets): any {
  const { value, gaps } = decodeValue("k", json, assets);
  assert.deepEqual(gaps, []);
  return value;
}
/** As after the game has been closed and opened again. */
const throughFile = (json, assets = NONE): any =>
  decode((parseSave(formatSave(new Map([["k", json]]))) as Map<string, string>).get("k")!, assets);

const key = fc.oneof(fc.string(), fc.constantFrom("$framepull", "__proto__", "0"));
const leaf = fc.oneof(fc.integer(), fc.string({ unit: "binary" }), fc.boolean(), fc.constant(null));
const { json, rich } = fc.letrec((tie) => {
  const containers = (inner) => [
    fc.array(inner),
    fc.array(fc.tuple(key, inner)).map(Object.fromEntries),
  ];
  return {
    json: fc.oneof({ depthSize: "small" }, leaf, ...containers(tie("json"))),
    rich: fc.oneof(
      { depthSize: "small" },
      leaf,
      fc.constantFrom(Infinity, -Infinity, -0),
      ...containers(tie("rich")),
      fc
        .array(fc.tuple(tie("rich"), tie("rich")), { maxLength: 4 })
        .map((entries) => new Map(entries)),
      fc.array(tie("rich"), { maxLength: 4 }).map((items) => new Set(items)),
      fc.oneof(fc.uint8Array(), fc.int16Array(), fc.float64Array(), fc.bigInt64Array()),
    ),
  };
});

describe("a saved value", () => {
  it("comes back as it went in", () => {
    holds(
      fc.property(rich, (value) => assert.deepEqual(throughFile(encode(value)), value)),
      300,
    );
  });

  it("of format 1 opens whole, whatever its keys", () => {
    holds(
      fc.property(json, (value) => {
        const opened = parseSave(JSON.stringify({ format: 1, data: { k: value } })) as Map<
          string,
          string
        >;
        assert.deepEqual(throughFile(opened.get("k")), value);
      }),
      300,
    );
  });

  it("is plain JSON where that can hold it, and otherwise keeps what is shared, linked or undefined", () => {
    const hero: any = { name: "勇者" };
    assert.equal(encode([hero]), '[{"name":"勇者"}]');
    const { foes, target } = throughFile(encode({ foes: [hero], target: hero }));
    assert.equal(target, foes[0]);
    assert.deepEqual(Object.assign({ talk: "Hello" }, throughFile(encode({ talk: undefined }))), {
      talk: undefined,
    });
    const { byId, all } = throughFile(encode({ byId: new Map([[1, hero]]), all: [hero] }));
    assert.equal(byId.get(1), all[0]);
    hero.friend = { friend: hero };
    const linked = throughFile(encode(hero));
    assert.equal(linked.friend.friend, linked);
  });

  it("may hold the engine's helpers, sprites and tile maps", () => {
    const [camera, timer, animator, sparks] = [
      new Camera(4, 3),
      new Timer(5, true),
      new Animator(),
      new Particles(),
    ];
    camera.shake(3);
    timer.update();
    animator.play({ frames: [3, 4] });
    sparks.emit({ x: 1, y: 2 }, { life: [2, 9] });
    const map = TileMap.fromRows([[1, 2]], { tileset: [Sprite.fromText("#.", { "#": 5 }), null] });
    map.set(0, 0, 1, { flipX: true });
    const value = {
      camera,
      timer,
      animator,
      sparks,
      map,
      font: Font.fromGrid(Sprite.fromText("#.", { "#": 5 }), { width: 1 }),
      view: Uint16Array.of(1, 2, 3).subarray(1),
    };
    assert.deepEqual(throughFile(encode(value)), value);
  });

  it("is refused for what would not come back", () => {
    class Hero extends Map {}
    for (const [value, what] of [
      [new Set([NaN]), "NaN"],
      [new Map([[1, () => {}]]), "a Function"],
      [[new Hero()], "a Hero"],
      [{ foes: [{ hp: NaN }] }, 'NaN in "hp"'],
    ]) {
      assert.throws(() => encode(value), {
        message: new RegExp(`^Cannot save "k": it holds ${what}\\.`),
      });
    }
  });

  it("gives way to a fallback of another kind, and if it is damaged", () => {
    const saved = [
      ["map", encode(new Map([[1, 2]]))],
      ["bad", '{"$framepull":[["Uint8Array","?"]]}'],
    ];
    const update = (state, context) =>
      (state.got = [new Map(), new Set(), {}]
        .map((other) => context.saved.get("map", other))
        .concat(context.saved.get("bad", 5)));
    const driver = new Driver<any>(() => gameOf({ update }), {});
    for (const [name, text] of saved) driver.simulation.world.saved.set(name, text);
    assert.deepEqual(driver.step().state.got, [new Map([[1, 2]]), new Set(), {}, 5]);
  });
});

describe("a whole run", () => {
  const FIXTURE = path.join(ROOT, "test/fixtures/format-4");

  async function play(folder, json?) {
    const game = await load(path.join(folder, "game.ts"));
    const driver = new Driver<any>(() => game, {});
    const level = json ? decode(json, game.assets) : undefined;
    return { driver, level, encoded: () => encodeValue("run", driver.state, game.assets) };
  }

  const files = (name, side) => ({
    ...PICTURES,
    [name]: {
      orientation: "orthogonal",
      width: side,
      height: side,
      tilewidth: 8,
      tileheight: 8,
      tilesets: [{ firstgid: 1, name: "a", tilewidth: 8, tileheight: 8, image: "sheet.png" }],
      layers: [
        { name: "ground", offsetx: 2, data: Array(side * side).fill(1) },
        { name: "things", objects: [{ id: 1, gid: 3, x: 0, y: 16 }] },
      ],
    },
    "game.ts": source(
      `import map from "./${name}"; import sheet from "./sheet.png";`,
      `init() { const level = readTiled(map); return { level, ground: level.layers.ground, face: sheet.slice(3, 4, 5, 6) }; },
      update({ ground, level }) { ground.set(1, 0, 5, { flipX: true }); level.objects[0].x++; }`,
    ),
  });
  const picture = ({ level, face }) => {
    const screen = new Screen(24, 24);
    screen.tiledMap(level);
    screen.sprite(face, 18, 18);
    return screen.pixels;
  };

  for (const side of [2, 1100]) {
    it(`is saved with its map of ${side}×${side}, whose file may be renamed since`, async () => {
      const { driver, encoded } = await play(writeProject(files("a.tmj", side)));
      driver.step(3);
      assert.ok(encoded().length < 2000, `${encoded().length}`);
      for (const name of ["a.tmj", "renamed.tmj"]) {
        const { level: run } = await play(writeProject(files(name, side)), encoded());
        assert.equal(run.ground, run.level.layers.ground);
        assert.deepEqual(picture(run), picture(driver.state));
      }
    });
  }

  it("takes later edits of its map, and keeps what play has changed", async () => {
    const { driver, encoded } = await play(writeProject(files("a.tmj", 2)));
    driver.step(3);
    const edited: any = files("a.tmj", 3);
    const { layers, tilesets } = edited["a.tmj"];
    tilesets.unshift({ ...tilesets[0], name: "first" });
    tilesets[1].firstgid = 101;
    Object.assign(layers[0], { name: "floor", data: Array(9).fill(102) });
    layers[1].objects = [
      { id: 1, gid: 103, x: 0, y: 16 },
      { id: 2, x: 7, y: 7 },
    ];
    layers.push({ name: "ground 2", data: Array(9).fill(1) });
    const game = await load(path.join(writeProject(edited), "game.ts"));
    const { level, ground } = decode(encoded(), game.assets);
    assert.deepEqual(Object.keys(level.layers), ["floor", "ground 2"]);
    assert.equal(level.layers.floor, ground);
    assert.deepEqual([ground.get(0, 0), ground.get(1, 0), ground.get(2, 2)], [102, 105, 102]);
    assert.equal(ground.getFlip(1, 0).flipX, true);
    assert.equal(level.layers["ground 2"].get(1, 1), 1);
    assert.deepEqual(
      level.objects.map(({ x, tile }) => [x, tile]),
      [
        [3, 103],
        [7, 0],
      ],
    );
    assert.equal(level.width, 24);
  });

  it("goes from one driver into the next", async () => {
    const folder = writeProject(files("a.tmj", 2));
    const { driver, encoded } = await play(folder);
    driver.step(3).simulation.world.saved.set("run", encoded());
    const game = await load(path.join(folder, "game.ts"));
    const next = new Driver<any>(() => game, { saved: driver.saved });
    assert.deepEqual(picture(next.saved.run as any), picture(driver.state));
  });

  it("opens from a file of format 3", async () => {
    const folder = path.join(ROOT, "test/fixtures/save-format-3");
    const saved = parseSave(fs.readFileSync(path.join(folder, "save.json"), "utf8")) as Map<
      string,
      string
    >;
    const { driver, level: run } = await play(folder, saved.get("run"));
    const { state } = driver.step();
    assert.deepEqual(picture(run), picture(state));
    for (const name of ["sheet", "theme", "font", "map"])
      assert.equal(run[name], state[name], name);
    assert.deepEqual([run.numbers, run.letters], [[Infinity, -Infinity, -0], state.letters]);
    assert.equal(decode(saved.get("lap"), NONE), Infinity);
  });

  it("opens from a file of format 2", async () => {
    const saved = parseSave(
      fs.readFileSync(path.join(FIXTURE, "save-format-2.json"), "utf8"),
    ) as Map<string, string>;
    const { driver, level: run } = await play(FIXTURE, saved.get("run"));
    const { state } = driver.step(20);
    const drawnOf = ({ level, sparks }) => {
      const screen = new Screen(8, 8);
      screen.setCamera(run.camera);
      screen.tiledMap(level);
      screen.particles({ ...sparks.bursts[0], seed: 0 });
      return screen.pixels;
    };
    assert.deepEqual(drawnOf(run), drawnOf(state));
    for (const name of ["foes", "seen", "counts", "bytes", "timer", "walk"])
      assert.deepEqual(run[name], state[name], name);
    // Its camera lies between two pixels, and knows nothing of what it has followed.
    assert.ok(run.camera instanceof Camera && !Number.isInteger(run.camera.x));
    assert.equal(run.camera.follow({ x: 20, y: 0 }, { pull: 1 }).x, 16);
    assert.equal(run.counts.keys().next().value, run.foes[0]);
  });
});
