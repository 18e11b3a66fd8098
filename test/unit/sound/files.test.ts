import assert from "node:assert/strict";
import path from "node:path";
import { inflateRawSync } from "node:zlib";
import { linuxOnly } from "../../setup/after-test.cjs";
import { gameSource, imported, load, refusal, writeProject } from "../bundler/project";
import { SimulatedMatch } from "../match/simulated";
import { open } from "../support/workshop";
import { soundFile } from "./sox.mjs";

describe("Importing a sound file", () => {
  for (const type of ["ogg", "opus", "mp3", "wav"]) {
    it(`gives the name and the length of a ${type}`, async () => {
      const name = `音 楽/Theme.${type.toUpperCase()}`;
      const { file, duration } = await imported(`./${name}`, {
        // SoX writes no Opus, and the two are the same kind of file.
        [name]: soundFile(type.replace("opus", "ogg"), "synth 12 sine 440", { channels: 2 }),
      });
      assert.equal(file, name);
      assert.ok(Math.abs(duration - 12) < (type === "mp3" ? 0.1 : 1e-6), `${duration}`);
    });
  }

  it("goes by what a file holds, whatever its extension", async () => {
    for (const [type, name] of [
      ["wav", "a.mp3"],
      ["mp3", "a.ogg"],
      ["ogg", "a.wav"],
    ]) {
      const { duration, data } = await imported(`./${name}`, {
        [name]: soundFile(type, "synth 2 sine 440"),
      });
      assert.deepEqual([Math.round(duration), Boolean(data)], [2, type === "wav"]);
    }
  });

  it("takes ten minutes, and refuses more", async () => {
    const silence = (seconds) => ({
      "a.ogg": soundFile("ogg", `trim 0 ${seconds}`, { rate: 8000 }),
    });
    assert.equal((await imported("./a.ogg", silence(600))).duration, 600);
    assert.match(
      (await refusal("./a.ogg", silence(615))).message,
      /10 min 15 s, and the limit is 10 minutes/,
    );
  });

  for (const [what, name, bytes, message] of [
    ["an empty file", "a.ogg", () => "", /the sound is empty/],
    ["text", "a.mp3", () => "hello ".repeat(999), /not an OGG, MP3 or WAV file/],
    [
      "a file that is cut off",
      "a.ogg",
      () => soundFile("ogg", "synth 1 sine 440").subarray(0, 200),
      /a\.ogg: the OGG is cut off/,
    ],
    [
      "a FLAC under another name",
      "a.ogg",
      () => soundFile("flac", "synth 1 sine 440"),
      /its format is really FLAC/,
    ],
    [
      "surround sound",
      "a.ogg",
      () => soundFile("ogg", "synth 1 sine 440", { channels: 6 }),
      /6 channels/,
    ],
  ] as const) {
    it(`refuses ${what}`, async () =>
      assert.match((await refusal(`./${name}`, { [name]: bytes() })).message, message));
  }

  it("tells nothing of the folders around the game", async () => {
    const folder = writeProject({
      "secret/a.ogg": soundFile("ogg", "synth 1 sine 440"),
      "game/game.ts": gameSource({ top: 'import a from "../secret/a.ogg";', state: "a" }),
    });
    const { file } = (await load(path.join(folder, "game/game.ts"))).code.init(undefined) as any;
    assert.match(file, /^\w{6}\/a\.ogg$/);
  });
});

describe("A sound file in a running game", () => {
  before(linuxOnly);
  const TOP = 'import theme from "./theme.ogg"; import step from "./step.wav";';
  let files;
  before(
    () =>
      (files = {
        "theme.ogg": soundFile("ogg", "synth 60 whitenoise"),
        "step.wav": soundFile("wav", "synth 0.1 sine 440"),
      }),
  );
  const frames = ({ sent }) => sent.filter(({ type }) => type === "frame");

  it("is in no snapshot and no frame, and is served as it is to a page that asks", async () => {
    const shop = await open(
      TOP,
      "init({ sound }) { sound.music(theme); return { theme, step }; }, update(s, { sound }) { sound.play(s.step); }",
      files,
    );
    const { json, buffers } = shop.run(40).session.simulation.snapshot();
    assert.ok(json.length + buffers.reduce((sum, { length }) => sum + length, 0) < 2000);
    assert.ok(JSON.stringify(frames(shop).map(({ picture, ...rest }) => rest)).length < 15_000);
    assert.deepEqual(frames(shop).at(-1).sounds, [
      { type: "file", file: "step.wav", name: "step.wav", speed: 1, volume: 1 },
    ]);

    const { hash, bytes } = frames(shop)[0].soundFiles.find(({ file }) => file === "theme.ogg");
    const ask = (want) =>
      frames(shop.send({ type: "pull", id: ++shop.pulls, ticks: 1, events: [], want })).at(-1)
        .soundPart;
    const parts = [0, 1000].map(
      (offset) => ask({ hash, offset, length: offset ? bytes : 1000 }).bytes,
    );
    assert.deepEqual(inflateRawSync(Buffer.concat(parts)), files["theme.ogg"]);
    assert.equal(frames(shop.run(1)).at(-1).soundPart, undefined);
  });

  it("plays a copy of a WAV by its own data and rate", async () => {
    const shop = await open(
      TOP,
      "update(s, { sound }) { sound.play({ ...step, rate: 8000 }); sound.play({ ...theme }); }",
      files,
    );
    assert.deepEqual(
      frames(shop.run(1))
        .at(-1)
        .sounds.map(({ type, rate }) => [type, rate]),
      [
        ["samples", 8000],
        ["file", undefined],
      ],
    );
  });

  it("keeps its place through a reload and an edit of the file, and has it again after a rewind", async () => {
    const shop = await open(
      TOP,
      "update(s, { sound, tick }) { if (tick === 30) sound.music(theme); s.time = sound.musicTime; }",
      files,
    );
    await shop.run(91).edit("width: 8", "width:  8");
    await shop.run(60).save({ "theme.ogg": soundFile("ogg", "synth 2 sine 440") });
    assert.deepEqual([shop.run(30).state.time, shop.notices], [0.5, []]);
    assert.equal(shop.send({ type: "seek", tick: 121 }).state.time, 1.5);
    assert.equal(shop.send({ type: "seek", tick: 10 }).session.simulation.stage.music, null);
  });

  for (const netcode of ["frames", "views", "rollback"]) {
    it(`reaches the guests of a match with ${netcode}, and so do their loops and stops`, async () => {
      const game = `${TOP} import { defineGame, schema } from "framepull"; import picture from "./data.tmj";
        export default defineGame({ width: 8, height: 8, players: 4, netcode: "${netcode}", init: () => ({ picture }), draw() {},
          view: ${netcode === "views"} ? { schema: schema.record({}), see: () => () => ({}) } : undefined,
          update(s, { sound, tick }) {
            sound.music(theme);
            if (tick > 20) sound.play({ data: [0, 1], rate: 8000 }, { loop: true, name: "hum", pan: tick > 50 ? 1 : 0 });
            if (tick === 30) sound.to(2).play(step, { loop: true });
            if (tick === 40) { sound.play("coin", { pan: -0.5 }); sound.stop("coin"); }
          } });`;
      const map = {
        orientation: "orthogonal",
        width: 1,
        height: 1,
        tilewidth: 1,
        tileheight: 1,
        layers: [],
        tilesets: [],
      };
      const table = new SimulatedMatch(
        await load(
          path.join(writeProject({ ...files, "data.tmj": map, "game.ts": game }), "game.ts"),
        ),
        { roundTripMs: 60 },
      );
      table.buildsApart = true;
      const guests = [2, 3].map((id) => table.join(id));
      table.run(1500);
      const last = (guest, field) => guest.frames.findLast((frame) => frame[field])[field];
      assert.deepEqual(
        guests.map((guest) => last(guest, "loops").map(({ name, pan }) => `${name} ${pan}`)),
        [["hum 1", "step.wav 0"], ["hum 1"]],
      );
      for (const guest of guests) {
        assert.equal(last(guest, "stage").music.file, "theme.ogg");
        assert.equal(
          guest.frames.flatMap(({ loops = [] }) => loops).filter(({ source }) => source?.pcm)
            .length,
          1,
        );
        assert.deepEqual(guest.sounds.map(({ type, name, pan }) => [type, name, pan]).slice(2), [
          ["tone", "coin", -0.5],
          ["stop", "coin", undefined],
        ]);
      }

      const ask = (hash) => {
        const [guest] = guests;
        const pull = {
          type: "pull",
          id: 9999,
          ticks: 1,
          events: [],
          want: { hash, offset: 0, length: 1e9 },
        };
        guest.frames.length = 0;
        if (guest.runtime) guest.runtime.receive(pull);
        else guest.send(pull);
        table.run(200);
        return guest.frames.find(({ soundPart }) => soundPart)?.soundPart.bytes.length;
      };
      const listed = last(guests[0], "soundFiles");
      const { hash, bytes } = listed.find(({ file }) => file === "theme.ogg");
      assert.equal(ask(hash), netcode === "frames" ? 65_536 : bytes);
      const others = Object.keys(table.game.assets.deflated).filter(
        (each) => !listed.some((file) => file.hash === each),
      );
      assert.deepEqual(others.map(ask), [undefined]);
    });
  }
});
