import assert from "node:assert/strict";
import { soundFile } from "../../unit/sound/sox.mjs";
import { TimeBar } from "../rewind/time-bar.mjs";
import { ears, tapOutput } from "../support/listening.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes, until } from "../support/wait.mjs";
import { Site } from "./site.mjs";

/* global ogg, mp3, wav, scale */
const GAME =
  ["ogg", "mp3", "wav"].map((type) => `import ${type} from "./a.${type}";\n`).join("") +
  'import scale from "./scale.ogg";\n' +
  gameSource({
    init: () => ({ time: -1 }),
    update: (state, { input, sound }) => {
      const keys = {
        Digit1: () => sound.music(ogg),
        Digit2: () => sound.music(mp3),
        Digit3: () => sound.music(wav),
        KeyS: () => sound.music(scale),
        KeyJ: () => sound.music(scale, { start: 61 }),
        KeyO: () => sound.music(ogg, { loop: false, start: 4 }),
        KeyP: () => sound.pauseMusic(),
        KeyR: () => sound.resumeMusic(),
        KeyF: () => sound.stopMusic({ fade: 4 }),
        KeyC: () =>
          sound.music({ tracks: [{ notes: "A6 - - -", wave: "sine", volume: 1 }] }, { fade: 4 }),
        KeyL: () => sound.play(wav, { loop: true, pan: -1 }),
        KeyK: () => sound.play(wav, { loop: true, pan: 1, speed: 2 }),
        KeyB: () => sound.play("blip", { loop: true }),
        KeyE: () => sound.play(scale, { pan: 1 }),
        KeyX: () => sound.stop(),
        KeyY: () => sound.stop(scale),
      };
      for (const key in keys) if (input.pressed(key)) keys[key]();
      state.time = sound.musicTime ?? -1;
    },
  });

/** Runs in the page. It plays the last loop across its seam, and gives the longest run of samples that are nearly silent. */
async function longestGap() {
  const { buffer, loopStart, loopEnd } = window.looping.at(-1);
  const context = new OfflineAudioContext(1, 9600, 48_000);
  const source = new AudioBufferSourceNode(context, { buffer, loop: true, loopStart, loopEnd });
  source.connect(context.destination);
  source.start(0, buffer.duration - 0.1);
  let [run, longest] = [0, 0];
  for (const sample of (await context.startRendering()).getChannelData(0)) {
    longest = Math.max(longest, (run = Math.abs(sample) < 0.05 ? run + 1 : 0));
  }
  return longest / 48;
}

describe("sound files in an exported page", function () {
  const site = new Site();
  let panel, press, listen, hears, silence;
  before(() => {
    for (const [type, pitch] of [
      ["ogg", 440],
      ["mp3", 660],
      ["wav", 880],
    ]) {
      site.write(
        `a.${type}`,
        soundFile(type, `synth 5 sine ${pitch} vol 0.5`, { rate: 44_100, channels: 2 }),
      );
    }
    site.write(
      "scale.ogg",
      soundFile("ogg", "synth 3 sine 500 : synth 57 sine 1000 : synth 60 sine 1500"),
    );
    site.exportSource("game", GAME, "--rewind");
  });
  beforeEach(async () => {
    panel = await site.open("game.html", { prepare: tapOutput });
    press = (key) => panel.page.keyboard.press(key);
    ({ listen, hears, silence } = ears(panel));
    await becomes(() => panel.frame.evaluate(() => window.decoded), 4);
  });

  it("loop as music with no gap, whichever kind they are", async () => {
    for (const [key, pitch] of [
      ["Digit1", 440],
      ["Digit2", 660],
      ["Digit3", 880],
    ]) {
      await press(key);
      await hears(pitch);
      const gapMs = await panel.frame.evaluate(longestGap);
      assert.ok(gapMs < 0.5, `${gapMs} ms at ${pitch} Hz`);
    }
  });

  it("play once, start anywhere, pause and go on", async () => {
    await press("KeyO");
    await hears(440);
    await silence();
    await becomes(() => readState(panel), { time: -1 });
    await press("KeyJ");
    await hears(1500);
    await press("KeyP");
    await silence();
    await press("KeyR");
    await hears(1500);
  });

  it("fade into a song, and out", async () => {
    await press("Digit1");
    await hears(440, ({ level }) => level > 0.29);
    await press("KeyC");
    await hears(440, ({ level }) => level < 0.25);
    await hears(1760, ({ level }) => level > 0.2);
    await press("KeyF");
    await hears(1760, ({ level }) => level < 0.12);
    await until(async () => (await listen()).level === 0);
  });

  it("are in their place after a rewind, and after a time of being muted", async () => {
    await press("KeyS");
    await hears(500);
    const bar = new TimeBar(panel);
    await hears(1000);
    await bar.button("Pause").click();
    await panel.reaches("paused");
    await panel.frames(3);
    await bar.seek(Math.round((await bar.tick()) - 60 * (await readState(panel)).time + 30));
    await bar.button("Play").click();
    await hears(500);

    await bar.button("Mute").click();
    await until(async () => (await readState(panel)).time > 3.2);
    await bar.button("Unmute").click();
    await hears(1000);
    const started = await panel.frame.evaluate(() => window.looping.length);
    assert.ok(started >= 3, "the music was not moved");
  });

  it("loop, pan and stop as effects, and so does a ready-made one", async () => {
    await press("KeyL");
    await hears(880, ({ right }) => right < 0.001);
    await press("KeyK");
    await hears(1760, ({ left }) => left < 0.001);
    assert.equal(await panel.frame.evaluate(() => window.looping.length), 1);
    await press("KeyX");
    await silence();

    await press("KeyE");
    await hears(500, ({ left }) => left < 0.001);
    await press("KeyB");
    await press("KeyY");
    await hears(659);
    await press("KeyX");
    await silence();
  });
});

describe("a sound file that browsers would misread", function () {
  const site = new Site();
  const tone = (type, seconds, pitch, form) =>
    soundFile(type, `synth ${seconds} sine ${pitch} vol 0.5`, form);
  const STEREO = { rate: 44_100, channels: 2 };

  /** Resolves with the page, which is playing these bytes as its music from the second `start` on. */
  async function play(name, bytes, start) {
    site.write(name, bytes);
    const source = `import { defineGame } from "framepull"; import piece from "./${name}";
      export default defineGame({ init: () => ({}), draw() {},
        update(_, { input, sound }) { if (input.pressed("KeyM")) sound.music(piece, { start: ${start} }); } });`;
    const panel = await site.open(site.exportSource("game", source), { prepare: tapOutput });
    await panel.page.keyboard.press("KeyM");
    return panel;
  }

  it("plays to its end if it is a chain of OGG streams", async () => {
    const panel = await play(
      "a.ogg",
      Buffer.concat([tone("ogg", 2, 440, STEREO), tone("ogg", 20, 880)]),
      2,
    );
    await ears(panel).hears(880, ({ left, right }) => left > 0.1 && right > 0.1);
    assert.equal(await panel.frame.evaluate(() => window.looping.at(-1).buffer.duration), 22);
  });

  it("loops with no gap if it is an MP3 under another name", async () => {
    for (const options of [[], ["-C", "-4.2"]]) {
      const panel = await play("a.wav", tone("mp3", 5, 660, { ...STEREO, options }), 0);
      await ears(panel).hears(660);
      assert.ok((await panel.frame.evaluate(longestGap)) < 0.5);
    }
  });
});
