// What becomes of a save when its game has changed since.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { PNG } from "pngjs";
import { fileKey } from "../../../extension/bundler/file-key";
import { drive } from "../../../extension/cli/driver";
import { Font, readTiled, Screen, Sprite } from "../../../extension/engine";
import { MAX_SAVED_BYTES } from "../../../extension/protocol/limits";
import { parseSave } from "../../../extension/runtime/saves/save-format";
import { Driver } from "../../../extension/simulation/driver";
import { GameAssets } from "../../../extension/simulation/game-assets";
import { decodeValue } from "../../../extension/simulation/saved/decode";
import { encodeValue } from "../../../extension/simulation/saved/encode";
import { describeGaps } from "../../../extension/simulation/saved/trouble";
import { readWorld } from "../../../extension/simulation/simulation";
import { load, ROOT, writeProject } from "../bundler/project";
import { holds } from "../support/seeded";
import { open, source } from "../support/workshop";
import { warningsOf } from "./warnings";

const NONE = new GameAssets();
const FIXTURES = path.join(ROOT, "test/fixtures");
const MAGENTA = 0xff00ff;

function png(color, width = 4, height = width) {
  const picture = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) picture.data.writeUInt32BE(color * 256 + 255, 4 * at);
  return PNG.sync.write(picture);
}

/** The assets of a game that imports these files, and by name what it gets. */
async function importing(files, names = Object.keys(files)) {
  const top = names.map((name, at) => `import f${at} from "./${name}";`).join("");
  const fields = names.map((name, at) => `"${name}": f${at}`);
  const text = source(top, `init: () => ({ ${fields} })`);
  const game = await load(path.join(writeProject({ ...files, "game.ts": text }), "game.ts"));
  return { ...new Driver<any>(() => game, {}).state, assets: game.assets };
}

const encode = (value, { assets }) => encodeValue("run", value, assets);
function decode(json, { assets }, fallback?) {
  const { value, gaps } = decodeValue("run", json, assets, fallback);
  return { value: value as any, ...describeGaps(gaps) };
}

describe("a save whose picture", () => {
  let before, after;
  beforeEach(async () => {
    before ??= await importing({ "勇者.png": png(1), "foe.png": png(2) });
    after ??= await importing({ "knight.png": png(3), "foe.png": png(2) });
  });

  it("is gone keeps all the rest wherever that was, and is whole once the file is back", () => {
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { depthSize: "small" },
        fc.integer(),
        fc.constantFrom(0, 1, 2).map((x) => before["勇者.png"].slice(x, 1, 2, 2)),
        fc.constantFrom(before["勇者.png"], before["foe.png"]),
        fc.array(tie("tree"), { maxLength: 3 }),
        fc.record({ a: tie("tree"), b: tie("tree") }, { noNullPrototype: true }),
        fc.array(tie("tree"), { maxLength: 3 }).map((items) => new Set(items)),
        fc.tuple(tie("tree"), tie("tree")).map((entry) => new Map([entry])),
      ),
    }));
    const property = fc.property(tree, (part) => {
      const json = encode({ gold: 900, part }, before);
      const { value, text, isLossy } = decode(json, after);
      assert.equal(value.gold, 900);
      assert.equal(text?.includes("勇者.png") ?? false, json.includes("%E5"));
      assert.ok(!isLossy);
      assert.equal(encode(decode(encode(value, after), before).value, before), json);
    });
    holds(property, 100);
  });

  it("is gone has stripes of its size, or what the fallback has under the same name", () => {
    const [hero, knight] = [before["勇者.png"], after["knight.png"]];
    const json = encode({ pack: [hero.frame(1, 2)], me: { look: hero }, same: hero }, before);
    const { pack, me } = decode(json, after).value;
    assert.deepEqual([pack[0].width, me.look.width, me.look.getPixel(0, 0)], [2, 4, MAGENTA]);
    const { value, text, isLossy } = decode(json, after, { pack: [knight], me: { look: knight } });
    assert.deepEqual([value.me.look, value.same, isLossy], [knight, knight, true]);
    assert.equal(value.pack[0].getPixel(0, 0), MAGENTA);
    assert.match(text!, /run\.me\.look is from 勇者\.png, which the game does not import/);
    assert.equal(decode(encode(hero, before), after, knight).value, knight);
  });

  it("has another size comes back whole, and says which frames are cut off", async () => {
    const hero = before["勇者.png"];
    const json = encode([hero, hero.frame(0, 2), hero.frame(3, 2)], before);
    const resized = await importing({ "勇者.png": png(7, 8, 2) });
    const { value, text } = decode(json, resized);
    assert.equal(value[0], resized["勇者.png"]);
    assert.deepEqual([value[1].getPixel(0, 0), value[2].getPixel(0, 0)], [7, MAGENTA]);
    assert.match(text!, /run\[2\] is a frame that lies outside 勇者\.png/);
  });

  for (const [onDisk, written] of [
    ["Art/Hero.png", "art/hero.png"],
    ["ボス.png".normalize("NFD"), "ボス.png".normalize("NFD")],
  ])
    it(`is imported as ${written} and has been edited is found by the key of that spelling`, async () => {
      const before = await importing({ [onDisk]: png(1) }, [written]);
      const edited = await importing({ [onDisk]: png(2) }, [written]);
      const json = encode(before[written], before);
      const key = createHash("sha256").update(written).digest("hex");
      for (const id of [key.slice(0, 6), `${key.slice(0, 24)}:x.png`]) {
        const older = json.replace(/"\w{24}:[^"]*"/, `"${id}"`);
        assert.notEqual(older, json);
        assert.equal(decode(older, edited).value, edited[written]);
      }
    });

  it("shares its short key with another file never finds that one", async () => {
    assert.equal(fileKey("3400.png"), fileKey("7872.png"));
    const both = await importing({ "3400.png": png(1), "7872.png": png(2) });
    const edited = await importing({ "3400.png": png(3), "7872.png": png(4) });
    const other = await importing({ "3400.png": png(5) });
    const json = encode(both["7872.png"], both);
    const colors = (text) =>
      [both, edited, other].map((game) => decode(text, game).value.getPixel(0, 0));
    assert.deepEqual(colors(json), [2, 4, MAGENTA]);
    const format2 = json.replace(/"(\w{6})\w{18}:7872.png"/, '"$1"');
    assert.deepEqual(colors(format2).slice(0, 2), [2, MAGENTA]);
  });
});

describe("a save whose map", () => {
  const tileset = (name, firstgid) => ({
    name,
    firstgid,
    tilewidth: 2,
    tileheight: 2,
    columns: 2,
    image: "t.png",
  });
  const withMap = ({
    side = 3,
    layers = ["ground", "dug", "roofs"],
    tilesets = [tileset("a", 1), tileset("b", 5)],
  }) => {
    const map = {
      ...{
        orientation: "orthogonal",
        width: side,
        height: side,
        tilewidth: 2,
        tileheight: 2,
        tilesets,
      },
      layers: layers.map((name) => ({ name, data: Array(side * side).fill(1) })),
    };
    return importing({ "t.png": png(9), "a.tmj": map }, ["a.tmj"]);
  };
  let original;
  const played = async (play) => {
    const level = readTiled((original ??= await withMap({}))["a.tmj"]);
    return encode({ level, ...play(level.layers) }, original);
  };

  it("has lost a layer says so only if play had changed that, or holds it", async () => {
    const edited = await withMap({ layers: ["ground", "roofs"] });
    const untouched = decode(await played(() => ({})), edited);
    assert.deepEqual(
      [Object.keys(untouched.value.level.layers), untouched.text],
      [["ground", "roofs"], undefined],
    );

    const changed = decode(await played(({ dug }) => dug.set(0, 0, 2)), edited);
    assert.match(changed.text!, /the layer "dug", which is not in a\.tmj/);
    assert.deepEqual([changed.isLossy, changed.value.level.layers.roofs.get(0, 0)], [true, 1]);

    const held = decode(await played(({ dug }) => (dug.set(0, 0, 0), { dug })), edited);
    assert.match(held.text!, /run\.dug is the layer "dug"/);
    held.value.dug.set(1, 0, 3);
    const { dug, level } = decode(encode(held.value, edited), original).value;
    assert.deepEqual(
      [0, 1, 2].map((x) => dug.get(x, 0)),
      [0, 3, 1],
    );
    assert.equal(level.layers.dug, dug);
  });

  it("was large and is gone keeps its changes, in a stand-in that is small", async () => {
    const large = await withMap({ side: 1100, layers: ["ground"] });
    const { ground } = readTiled(large["a.tmj"]).layers;
    ground.set(900, 900, 3);
    const { value } = decode(encode(ground, large), { assets: NONE });
    assert.equal(value.tiles.length, 1);
    assert.equal(decode(encode(value, { assets: NONE }), large).value.get(900, 900), 3);
  });

  it("has lost a changed cell's place or tileset keeps the other cells, and says so", async () => {
    const json = await played(({ ground }) => {
      ground.set(0, 0, 2);
      ground.set(2, 2, 2);
      ground.set(1, 0, 6);
    });
    const cells = async (edit) => {
      const { value, isLossy = false } = decode(json, await withMap(edit));
      const { ground } = value.level.layers;
      return [ground.get(0, 0), ground.get(2, 2), ground.get(1, 0), isLossy];
    };
    assert.deepEqual(await cells({ side: 2 }), [2, 0, 6, true]);
    assert.deepEqual(await cells({ tilesets: [tileset("b", 1)] }), [1, 1, 2, true]);
    assert.deepEqual(await cells({ tilesets: [tileset("a", 1), tileset("new", 5)] }), [
      2,
      2,
      6,
      false,
    ]);
  });
});

describe("a stored save whose files are all gone", () => {
  for (const [folder, file] of [
    ["format-4", "save-format-2.json"],
    ["save-format-3", "save.json"],
  ]) {
    it(`can be drawn, heard and saved again, and is whole once they are back: ${folder}`, async () => {
      const text = fs.readFileSync(path.join(FIXTURES, folder, file), "utf8");
      const json = (parseSave(text) as Map<string, string>).get("run")!;
      const draw = ({ level, face, font, letters, map }, screen = new Screen(16, 16)) => {
        screen.tiledMap(level, 0, 0, { except: ["foes"] });
        screen.tileMap(level.layers.ground);
        screen.sprite(face, 9, 9, { flipX: true });
        for (const each of [font, letters]) screen.text("A", 0, 8, 5, { font: each });
        if (map) screen.tileMap(readTiled(map).layers.ground, 8, 0);
        return screen.pixels;
      };
      const game = drive({
        init: () => ({}),
        update(state: any, { saved, sound }) {
          Object.assign(state, saved.get("run", {}));
          sound.music(state.theme, { loopStart: 0.01 });
          sound.play(state.theme);
          saved.set("run", state);
        },
        draw: (state, screen) => void draw(state, screen),
      });
      game.simulation.world.saved.set("run", json);
      assert.equal(warningsOf(() => game.step(2).screen).length, 1);
      assert.ok(
        game.state.face instanceof Sprite && (!game.state.font || game.state.font instanceof Font),
      );

      const { simulation } = game;
      const copy = readWorld(simulation.game, simulation.snapshot()).state;
      assert.equal(encodeValue("run", copy, NONE), simulation.world.saved.get("run"));

      const { assets } = await load(path.join(FIXTURES, folder, "game.ts"));
      const [whole, healed] = [json, game.simulation.world.saved.get("run")].map((each) =>
        decode(each, { assets }),
      );
      assert.equal(healed.text, undefined);
      assert.deepEqual(draw(healed.value), draw(whole.value));
      assert.equal(encode(healed.value, { assets }), encode(whole.value, { assets }));
    });
  }
});

describe("a damaged part of a saved value", () => {
  it("costs only itself", () => {
    const json = encodeValue("run", { gold: 9, seen: new Uint8Array(2) }, NONE);
    for (const damaged of [json.replace(/"Uint8Array","/, "$&?"), json.replace("Uint8", "Odd")]) {
      const { value, text, isLossy } = decode(damaged, { assets: NONE });
      assert.deepEqual([value, isLossy], [{ gold: 9, seen: undefined }, true]);
      assert.match(text!, /run has a part that is damaged/);
    }
  });
});

describe("the author of a game that cannot read a save whole", () => {
  const stored = (shop) =>
    Object.fromEntries(shop.sent.flatMap(({ type, changes }) => (type === "save" ? changes : [])));

  it("sees a notice until the file is back, and no rewind or save loses the part", async () => {
    const shop = await open(
      'import HERO from "./hero.png";',
      `update(s, { tick, saved }) {
        if (tick === 0) saved.set("run", { gold: 900, look: HERO });
        if (tick % 100 === 10) s.run = saved.get("run", { gold: -1 });
        if (tick % 100 === 90) saved.set("run", { ...s.run, tick });
      }`,
      { "hero.png": png(1, 2100), "knight.png": png(2) },
    );
    await shop.run(5).edit("hero.png", "knight.png");
    assert.deepEqual(shop.runTo(80).notices, [
      "In the saved data, run.look is from hero.png, which the game does not import. The game gets a stand-in for it.",
    ]);
    shop.rewind(50).runTo(95);
    assert.equal(warningsOf(() => assert.equal(shop.replay().run.gold, 900)).length, 1);
    assert.deepEqual(Object.keys(stored(shop)), ["run"]);
    await shop.runTo(115).edit("knight.png", "hero.png");
    assert.equal(shop.runTo(215).state.run.look.getPixel(0, 0), 1);
    assert.deepEqual(shop.notices, []);
  });

  it("is told of another type, and the first value that the game replaces is kept", async () => {
    const shop = await open(
      "",
      'update(s, { tick, saved }) { saved.get("gold", {}); saved.set("gold", 900 + tick); }',
    );
    assert.match(
      shop.run(5).notices[0],
      /"gold" is a number, not an object\. The game gets the fallback/,
    );
    assert.deepEqual(stored(shop), { gold: "904", "$unread:gold": "900" });
  });

  it("is told once, however often the game reads the key and with whatever fallbacks", async () => {
    const shop = await open(
      "",
      'init: ({ saved }) => (saved.set("n", 1), {}), update(s, { saved }) { saved.get("n", ""); }, draw(s, screen, { saved }) { saved.get("n", null); saved.get("n", []); }',
    );
    const told = () => shop.sent.filter(({ notice }) => notice?.kind === "unread").length;
    const first = (shop.run(2), told());
    await shop.run(20).edit("(s, screen,", "(state, screen,");
    assert.deepEqual(
      shop
        .run(20)
        .notices[0].match(/not an? \w+/g)
        .sort(),
      ["not a string", "not an array"],
    );
    assert.ok(told() <= first + 2, `${told()}`);
  });

  it("is told even if the fallback makes init throw", async () => {
    const shop = await open("", 'update(s, { saved }) { saved.set("name", 5); }');
    await shop.run(1).edit("update(s", 'init: ({ saved }) => saved.get("name", "").a.b, update(s');
    shop.supervisor.load((await shop.bundler.build()).bundle, true);
    shop.process.drain();
    assert.match(shop.fault.message, /TypeError/);
    assert.ok(shop.notices.some((text) => text.includes('"name" is a number, not a string')));
  });

  it("finds it in the console once where there is no panel", () => {
    const update = (_, { saved }) => {
      saved.get("name", 0);
      saved.get("nothing", 0);
      saved.keepBest("best", 1);
    };
    const saved = { name: "Ada", nothing: null, best: [3] };
    const warnings = warningsOf(() =>
      drive({ init: () => ({}), update, draw() {} }, { saved }).step(3),
    );
    assert.equal(warnings.length, 2);
    assert.match(warnings[0], /"name" is a string, not a number/);
    assert.match(warnings[1], /"best" is an array, not a number\. keepBest replaces it/);
  });

  it("can read and delete the copy, which takes none of the game's room", () => {
    const large = "x".repeat(MAX_SAVED_BYTES - 100);
    const update = (_, { saved }) => {
      saved.set("run", saved.get("$unread:run", ""));
      assert.throws(() => saved.set("$unread:run", 1), /are Framepull's/);
      saved.delete("$unread:run");
    };
    const game = drive(
      { init: () => ({}), update, draw() {} },
      { saved: { "$unread:run": large } },
    );
    assert.deepEqual(game.step().saved, { run: large });
  });
});

describe("two source files with one short key", () => {
  it("keep their own variables through a reload", async () => {
    const byKey = new Map<string, string>();
    let names: string[] | undefined;
    for (let n = 0; !names; n++) {
      const key = fileKey(`${n}.ts`);
      if (byKey.has(key)) names = [byKey.get(key)!, `${n}.ts`];
      byKey.set(key, `${n}.ts`);
    }
    const counter = (step) => `let count = 0; export const next = () => (count += ${step});`;
    const shop = await open(
      `import { next as a } from "./${names[0]}"; import { next as b } from "./${names[1]}";`,
      "update(s) { s.counts = [a(), b()]; }",
      { [names[0]]: counter(1), [names[1]]: counter(100) },
    );
    await shop.run(2).edit("s.counts", "s.now");
    assert.deepEqual(shop.run(1).state.now, [3, 300]);
  });
});
