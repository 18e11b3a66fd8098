import assert from "node:assert/strict";
import path from "node:path";
import { openFile, saveFile } from "../../../extension/assets/editable/formats";
import { fileKey } from "../../../extension/bundler/file-key";
import { artFileName, findArt } from "../../../extension/bundler/text-art";
import { toPixel } from "../../../extension/editing/contents";
import { toGrid } from "../../../extension/editing/grid";
import { Drafts } from "../../../extension/node/drafts";
import { musicTimeIn } from "../../../extension/simulation/context/music";
import { changeTiles } from "../../../webview/editors/map/map-edits";
import { open } from "../support/workshop";
import { withCell } from "./arbitraries";

const NEW = Buffer.alloc(0);
const dot = (color) => toGrid(1, 1, Uint32Array.of(toPixel(color)));

/** Gives a function that makes an unsaved edit, as the builder and the supervisor take one. */
function editorOf(shop, name, kind) {
  const drafts = new Drafts();
  drafts.feed((message) => shop.bundler.drafts.receive(structuredClone(message)));
  return async (content) => {
    drafts.set(path.join(shop.folder, name), content && { kind, content });
    const swapped = await shop.bundler.swapAssets([path.join(shop.folder, name)]);
    const built = await shop.bundler.build();
    // A picture or a map needs no build, and gives the very same.
    assert.deepEqual(swapped, ["json", "art"].includes(kind) ? undefined : built);
    shop.supervisor.load({ ...built.bundle, isDraft: true });
    shop.process.drain();
    return shop.run(2);
  };
}

describe("unsaved edits", () => {
  /** It makes each version of the game take about 200 kB. */
  const PADDING = `const padding = "${"x".repeat(40_000)}";`;

  it("of a picture leave all of the history, which goes to each tick with its state", async () => {
    const shop = await open(
      `import hero from "./hero.png"; ${PADDING}`,
      "init: () => ({ count: 0 }), update(s) { s.count++; }, draw: (s, screen) => screen.sprite(hero, 0, 0)",
      { "hero.png": saveFile("sprite", dot(7), NEW) },
    );
    const draw = editorOf(shop.run(100), "hero.png", "sprite");
    for (let color = 100; color < 220; color++)
      assert.equal((await draw(dot(color))).pixels[0], color);
    const { timeline } = shop.session;
    assert.equal(timeline.first, 0);
    assert.ok(new Set(timeline.checkpoints.map(({ version }) => version)).size < 25);
    assert.equal(shop.send({ type: "seek", tick: 50 }).run(1).pixels[0], 7);
    for (let tick = 95; tick < 340; tick += 7)
      assert.equal(shop.send({ type: "seek", tick }).state.count, tick);
    assert.deepEqual(
      [shop.rewind(201).run(1).pixels[0], shop.state.count, shop.notices],
      [219, 202, []],
    );
    assert.equal((await draw(undefined)).pixels[0], 7);
  });

  it("of a map that play depends on are never shown as a past that was not", async () => {
    const tilesets = [{ firstgid: 1, name: "a", image: "a.png", tilewidth: 1, tileheight: 1 }];
    const blank = { ...openFile("map", NEW).content, tilesets };
    const shop = await open(
      `import map from "./level.tmj"; ${PADDING}`,
      "init: () => ({ sum: 0, level: readTiled(map) }), update(s) { s.sum += s.level.layers.ground.get(0, 0); }",
      { "a.png": saveFile("sprite", dot(7), NEW), "level.tmj": saveFile("map", blank, NEW) },
    );
    const paint = editorOf(shop.run(10), "level.tmj", "map");
    const sums = new Map([[10, 0]]);
    for (let tile = 1; tile <= 60; tile++) {
      await paint(changeTiles(blank, 0, (tiles) => withCell(tiles, 0, tile)));
      sums.set(shop.tick - 1, shop.state.sum - tile).set(shop.tick, shop.state.sum);
    }
    for (let tick = 11; tick < 130; tick += 3) {
      shop.send({ type: "seek", tick });
      assert.equal(shop.state.sum, sums.get(shop.tick));
    }
    assert.deepEqual(
      [
        shop.rewind(61).run(1).state.level.layers.ground.get(0, 0),
        shop.session.timeline.first,
        shop.notices,
      ],
      [60, 0, []],
    );
  });

  it("of text art go into the saved code, however that changes, for each art alone", async () => {
    const shop = await open(
      'const KEY = { x: 1 }, a = { one: Sprite.fromText(`x`, KEY), "a/%2F": Sprite.fromText(`x`, KEY) };',
      "draw(s, screen) { Object.values(a).forEach((art, x) => screen.sprite(art, x, 0)); }",
    );
    const [one, two] = findArt(shop.files["game.ts"]).map(({ name }) =>
      editorOf(shop, `game.ts/${artFileName(name)}`, "art"),
    );
    const shown = () => [...shop.run(2).pixels].slice(0, 3);
    await one(dot(2));
    await two(dot(3));
    assert.deepEqual(shown(), [2, 3, 0]);
    await shop.edit("art, x,", "art, x + 1,");
    assert.deepEqual(shown(), [0, 2, 3]);
    await one(undefined);
    assert.deepEqual(shown(), [0, 1, 3]);
  });

  it("of a picture, a map, an effect or a song give the very code that their save does, which a replay names", async () => {
    const [map, sound, song] = ["map", "sound", "song"].map((kind) => openFile(kind, NEW).content);
    const files = {
      "a.png": ["sprite", "sprite", dot(1), dot(2)],
      "a.tmj": ["map", "map", map, { ...map, backgroundcolor: "#102030" }],
      "a.sound.json": ["sound", "json", sound, { tones: [{ pitch: 500 }, ...sound.tones] }],
      "a.song.json": ["song", "json", song, { ...song, tempo: 99 }],
    } as Record<string, any[]>;
    const entries = Object.entries(files);
    const shop = await open(
      entries.map(([name], at) => `import a${at} from "./${name}";`).join(""),
      "init: () => ({ count: [a0, a1, a2, a3].length })",
      Object.fromEntries(entries.map(([name, [kind, , old]]) => [name, saveFile(kind, old, NEW)])),
    );
    for (const [name, [kind, draftKind, , edited]] of entries) {
      const edit = editorOf(shop, name, draftKind);
      await edit(edited);
      const { code } = (await shop.bundler.build()).bundle;
      await shop.save({ [name]: saveFile(kind, edited, shop.files[name]) });
      await edit(undefined);
      assert.equal((await shop.bundler.build()).bundle.code, code, name);
    }
  });

  it("of a song reach the music that is playing, which keeps its step", async () => {
    const song = { tempo: 60, stepsPerBeat: 1, tracks: [{ notes: "C4 D4 E4 F4" }] };
    const shop = await open(
      'import theme from "./theme.song.json"; import jump from "./jump.sound.json";',
      "init: ({ sound }) => (sound.music(theme), {}), update: (s, { sound, tick }) => tick === 0 && sound.play(jump, { speed: 2 })",
      {
        "theme.song.json": song,
        "jump.sound.json": { tones: [{ pitch: 100 }, { pitch: "A4", delay: 1 }] },
      },
    );
    const sounds = shop.run(120).sent.flatMap((message) => message.sounds ?? []);
    assert.deepEqual(
      sounds.map(({ fromHertz, delay }) => [fromHertz, delay]),
      [
        [200, 0],
        [880, 0.5],
      ],
    );
    await editorOf(
      shop,
      "theme.song.json",
      "json",
    )({ ...song, tempo: 120, tracks: [{ notes: "C4 D4 G4 F4" }] });
    const { simulation } = shop.session;
    assert.equal(simulation.world.music.tracks[0].notes, "C4 D4 G4 F4");
    assert.equal(musicTimeIn(simulation), 1 + 2 / 60);
  });

  for (const [when, condition] of [
    ["once", "tick === 0"],
    ["in every tick", "tick < 200"],
  ]) {
    it(`of an effect that is looped ${when} change that one loop, which can still be stopped`, async () => {
      const hum = (pitch) => ({ tones: [{ pitch }] });
      const shop = await open(
        'import hum from "./hum.sound.json"; const BUZZ = { tones: [{ pitch: 7 }] };',
        `update(s, { sound, tick }) { for (const each of [hum, BUZZ]) {
          if (${condition}) sound.play(each, { loop: true });
          if (tick === 200) sound.stop(each);
        } }`,
        { "hum.sound.json": hum(100) },
      );
      const pitches = () =>
        shop.session.simulation.world.loops.map(({ source }) => source.tones[0].fromHertz);
      const slide = editorOf(shop.run(5), "hum.sound.json", "json");
      for (const pitch of [200, 300]) await slide(hum(pitch));
      await shop.edit("pitch: 7", "pitch: 8");
      assert.deepEqual([pitches(shop.run(2)), shop.notices], [[300, 8], []]);
      assert.equal(shop.session.simulation.world.loops[0].name, "hum.sound.json");
      assert.deepEqual(pitches(shop.run(200)), []);
    });
  }

  it("of a tileset with a transparent colour show, and no version of the code holds another copy", async () => {
    const sheet = (color) =>
      toGrid(
        1024,
        1024,
        new Uint32Array(1024 * 1024).fill(toPixel(0x808080)).fill(toPixel(color), 0, 1),
      );
    const size = { tilewidth: 16, tileheight: 16 };
    const tilesets = [
      { firstgid: 1, name: "a", image: "sheet.png", transparentcolor: "#808080", ...size },
    ];
    const shop = await open(
      'import map from "./level.tmj"; const SPEED = 10;',
      "init: () => readTiled(map), draw(level, screen) { screen.clear(SPEED); screen.tiledMap(level); }",
      {
        "sheet.png": saveFile("sprite", sheet(1), NEW),
        "level.tmj": {
          orientation: "orthogonal",
          width: 1,
          height: 1,
          ...size,
          tilesets,
          layers: [{ name: "ground", data: [1] }],
        },
      },
    );
    const shown = () => [...shop.pixels].slice(0, 2);
    const draw = editorOf(shop.run(10), "sheet.png", "sprite");
    for (let step = 10; step < 18; step++) {
      await shop.edit(`SPEED = ${step}`, `SPEED = ${step + 1}`);
      await draw(sheet(step));
      assert.deepEqual(shown(), [step, step + 1]);
    }
    assert.deepEqual([shop.session.timeline.first, shop.notices], [0, []]);
    shop.send({ type: "seek", tick: 5 }).run(1);
    assert.deepEqual(shown(), [1, 10]);
  });

  it("of a picture leave another alone whose file has the same short key", async () => {
    assert.equal(fileKey("3400.png"), fileKey("7872.png"));
    const shop = await open(
      'import a from "./3400.png"; import b from "./7872.png";',
      "draw(s, screen) { screen.sprite(a, 0, 0); screen.sprite(b, 1, 0); }",
      { "3400.png": saveFile("sprite", dot(1), NEW), "7872.png": saveFile("sprite", dot(2), NEW) },
    );
    assert.deepEqual([...shop.run(2).pixels].slice(0, 2), [1, 2]);
    await editorOf(shop, "7872.png", "sprite")(dot(3));
    assert.deepEqual([...shop.pixels].slice(0, 2), [1, 3]);
  });

  it("of a large picture send only their band, and each version has its own pixels", async () => {
    const sheet = (first, last) =>
      toGrid(
        512,
        500,
        Uint32Array.from({ length: 512 * 500 }, (_, at) => toPixel(at))
          .fill(toPixel(first), 0, 1)
          .fill(toPixel(last), -1),
      );
    const shop = await open(
      'import sheet from "./sheet.png";',
      "draw(s, screen) { [[0, 0], [511, 499], [3, 250]].forEach((at, x) => screen.setPixel(x, 0, sheet.getPixel(...at))); }",
      { "sheet.png": saveFile("sprite", sheet(1, 2), NEW) },
    );
    const hashes = () => Object.keys(shop.session.simulation.game.assets.deflated);
    const shown = ({ pixels }) => [...pixels.slice(0, 3)];
    const [draw, before] = [editorOf(shop.run(30), "sheet.png", "sprite"), hashes()];
    assert.deepEqual(shown(await draw(sheet(1, 3))), [1, 3, 128_003]);
    assert.deepEqual(
      [before.length, hashes().filter((hash) => !before.includes(hash)).length],
      [8, 1],
    );
    assert.deepEqual(shown(await draw(sheet(4, 3))), [4, 3, 128_003]);
    assert.deepEqual(shown(shop.send({ type: "seek", tick: 10 }).run(1)), [1, 2, 128_003]);
    assert.deepEqual(shown(shop.rewind(10).run(1)), [4, 3, 128_003]);
  });

  it("of a loop that init began do not bring it back, nor end the loops of play", async () => {
    const shop = await open(
      'import hum from "./hum.sound.json";',
      `init: ({ sound }) => (sound.play(hum, { loop: true }), {}),
      update(s, { sound, tick }) { if (tick === 1) { sound.stop(hum); sound.play("blip", { loop: true }); } }`,
      { "hum.sound.json": { tones: [{ pitch: 100 }] } },
    );
    await editorOf(shop.run(5), "hum.sound.json", "json")({ tones: [{ pitch: 200 }] });
    assert.deepEqual(
      shop.session.simulation.world.loops.map(({ name }) => name),
      ["blip"],
    );
  });

  it("of the first song do not bring it back once play has gone on to another", async () => {
    const shop = await open(
      'import theme from "./theme.song.json";',
      'init: ({ sound }) => (sound.music(theme), {}), update: (s, { sound, tick }) => tick === 1 && sound.music({ tracks: [{ notes: "B2" }] })',
      { "theme.song.json": { tracks: [{ notes: "C4" }] } },
    );
    await editorOf(shop.run(5), "theme.song.json", "json")({ tracks: [{ notes: "D4" }] });
    assert.equal(shop.session.simulation.world.music.tracks[0].notes, "B2");
  });
});
