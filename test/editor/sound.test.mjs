import assert from "node:assert/strict";
import { sharedWindow } from "./support/editor.mjs";
import { keepOpenForSuite } from "./support/hooks.mjs";
import { gameSource, readState } from "./support/probe.mjs";
import { becomes, eventually, until } from "./support/wait.mjs";

const BAND = gameSource({
  init: () => ({ presses: 0 }),
  update: (state, { input, sound }) => {
    if (input.pressed("KeyT")) sound.tone({ pitch: 880, wave: "sine", duration: 1 });
    if (input.pressed("KeyB")) {
      const data = Array.from({ length: 8000 }, (_, at) => Math.sin((at * Math.PI) / 2) / 2);
      sound.play({ data, rate: 8000 });
    }
    if (input.pressed("KeyM")) sound.music({ tracks: [{ notes: "A4 - - -", wave: "sine" }] });
    if (input.pressed("KeyN")) sound.stopMusic();
    state.presses += input.recentKeys().filter((key) => input.pressed(key)).length;
  },
});

/** Runs in the panel. It listens to whatever is connected to the loudspeakers. */
function tapOutput() {
  const { connect } = AudioNode.prototype;
  let analyser;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      analyser ??= new AnalyserNode(this.context, { fftSize: 4096, smoothingTimeConstant: 0 });
      connect.call(this, analyser);
    }
    return connect.call(this, target, ...rest);
  };
  window.listen = () => {
    if (analyser?.context.state !== "running") return { level: 0 };
    const wave = new Float32Array(analyser.fftSize);
    const spectrum = new Float32Array(analyser.frequencyBinCount);
    analyser.getFloatTimeDomainData(wave);
    analyser.getFloatFrequencyData(spectrum);
    const bin = spectrum.indexOf(Math.max(...spectrum));
    return { level: Math.max(...wave), hertz: (bin * analyser.context.sampleRate) / wave.length };
  };
}

describe("sound", () => {
  let window, panel;
  const listen = () => panel.frame.evaluate(() => globalThis.listen());
  const silence = () => until(async () => (await listen()).level < 0.001);
  const hears = (pitch) =>
    eventually(async () => {
      const { level, hertz } = await listen();
      assert.ok(level > 0.01 && Math.abs(hertz - pitch) < 15, `${hertz} Hz at level ${level}`);
    });

  keepOpenForSuite();

  before(async () => {
    window = await sharedWindow();
    panel = await window.run("band.ts", BAND);
    await panel.frame.evaluate(tapOutput);
  });

  it("plays a tone at its pitch", async () => {
    await window.keyboard.press("KeyT");
    await hears(880);
  });

  it("plays samples that the game computed", async () => {
    await window.keyboard.press("KeyB");
    await hears(2000);
  });

  it("plays music until the game stops it", async () => {
    await window.keyboard.press("KeyM");
    await hears(440);
    await window.keyboard.press("KeyN");
    await silence();
  });

  it("follows the volume setting", async () => {
    await window.keyboard.press("KeyM");
    await hears(440);
    window.configure({ "framepull.volume": 0 });
    await becomes(listen, { level: 0 });
    window.configure({ "framepull.volume": 100 });
    await hears(440);
  });

  it("is silent while muted, and does not play the missed sounds afterwards", async () => {
    await window.keyboard.press("KeyN");
    await panel.frame.getByRole("button", { name: "Mute", exact: true }).click();
    const unmute = panel.frame.getByRole("button", { name: "Unmute" });
    await unmute.waitFor();
    const { presses } = await readState(panel);
    await window.keyboard.press("KeyT");
    await becomes(() => readState(panel), { presses: presses + 1 });
    assert.deepEqual(await listen(), { level: 0 });

    await unmute.click();
    await until(async () => (await listen()).hertz !== undefined);
    await panel.frames(10);
    const { level, hertz } = await listen();
    assert.ok(level < 0.01 || Math.abs(hertz - 880) > 15, "the muted tone is playing");
    await window.keyboard.press("KeyT");
    await hears(880);
  });
});
