import assert from "node:assert/strict";
import { soundFile } from "../unit/sound/sox.mjs";
import { sharedWindow } from "./support/editor.mjs";
import { keepOpenForSuite } from "./support/hooks.mjs";
import { ears, tapOutput } from "./support/listening.mjs";
import { gameSource, readState } from "./support/probe.mjs";
import { becomes, until } from "./support/wait.mjs";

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

describe("sound", () => {
  let window, panel, listen, hears, silence;

  keepOpenForSuite();

  before(async () => {
    window = await sharedWindow();
    panel = await window.run("band.ts", BAND);
    await panel.frame.evaluate(tapOutput);
    ({ listen, hears, silence } = ears(panel));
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

  it("fetches a file once, plays it on through a reload, and plays an edit of it", async () => {
    const save = (version) =>
      window.writeFile(
        "band.ts",
        `import theme from "./theme.ogg";\n${gameSource({ update: "UPDATE" })}`.replace(
          '"UPDATE"',
          `(state, { sound }) => { sound.music(theme); state.version = ${version}; }`,
        ),
      );
    const counts = () =>
      panel.frame.evaluate(() => [globalThis.decoded, globalThis.looping.length]);
    window.writeFile("theme.ogg", soundFile("ogg", "synth 30 sine 1200"));
    save(1);
    await hears(1200);
    const [decoded] = await counts();
    // Music is put back in step after a stall, which a busy machine can cause during any one reload.
    let version = 1;
    await until(async () => {
      const [, started] = await counts();
      save(++version);
      await until(async () => (await readState(panel)).version === version);
      await panel.frames(20);
      return (await counts())[1] === started;
    });
    assert.equal((await counts())[0], decoded);
    window.writeFile("theme.ogg", soundFile("ogg", "synth 30 sine 700"));
    await hears(700);
  });
});
