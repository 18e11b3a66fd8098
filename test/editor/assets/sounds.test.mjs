import assert from "node:assert/strict";
import fs from "node:fs";
import { sharedWindow } from "../support/editor.mjs";
import { ears, tapOutput } from "../support/listening.mjs";
import { becomes, until } from "../support/wait.mjs";
import { AssetEditor } from "./asset-editor.mjs";

const game = (init) => `import { defineGame } from "framepull";

export default defineGame({ init: ({ sound }) => (${init}, {}), update() {}, draw() {} });
`;

describe("The editors of sounds and songs", () => {
  let window;
  beforeEach(async () => (window = await sharedWindow()));

  async function make(noun, name, file, source) {
    window.writeFile("game.ts", source);
    await window.openFile("game.ts");
    const editor = await AssetEditor.opened(window, file, async () => {
      await window.command(`Framepull: New ${noun}`);
      await window.page.locator(".quick-input-title", { hasText: `New ${noun}` }).waitFor();
      await window.keyboard.type(name);
      await window.keyboard.press("Enter");
    });
    await editor.frame.evaluate(tapOutput);
    return editor;
  }

  it("play an effect as its sliders move, and take a change on disk", async () => {
    const editor = await make("Sound", "big jump", "big jump.sound.json", game("0"));
    assert.match(
      fs.readFileSync(`${window.workspace}/game.ts`, "utf8"),
      /import bigJump from ".\/big jump.sound.json";/,
    );
    await editor.button("Coin").click();
    assert.deepEqual(
      JSON.parse(await editor.save()).tones.map(({ pitch }) => pitch),
      ["A5", "D6", "F#6"],
    );
    await editor.screenshot("sound");
    await editor.field("Mix").press("Home");
    await editor.field("Volume").press("End");
    assert.deepEqual(
      JSON.parse(await editor.save()).tones.map(({ volume }) => volume),
      [0.0316, 1, 1],
    );
    await editor.press("m");
    const mutated = JSON.parse(await editor.save()).tones;
    assert.ok(mutated.length === 3 && Math.abs(mutated[1].pitch / mutated[0].pitch - 4 / 3) < 0.01);
    await editor.press("r");
    assert.notDeepEqual(JSON.parse(await editor.save()).tones, mutated);

    const text = (pitch) =>
      `\ufeff{\r\n\t"by": "us",\r\n\t"tones": [{"wave":"sine", "pitch": ${pitch}, "duration": 9.0}]\r\n}`;
    fs.writeFileSync(editor.file, text(100));
    await until(async () => /100 Hz/.test(await editor.text()));
    const { x, y, width, height } = await editor.field("Pitch").boundingBox();
    await window.mouse.move(x + width / 2, y + height / 2);
    await window.mouse.down();
    await window.mouse.move(x + width * 0.7, y + height / 2);
    const hertz = await until(async () => {
      const shown = parseInt(await editor.field("Pitch").getAttribute("aria-valuetext"));
      return shown > 800 && shown;
    });
    await ears(editor).hears(hertz);
    await window.mouse.up();
    assert.equal(String(await editor.save()), text(hertz));
    await editor.field("Slide to").press("ArrowUp");
    assert.ok(JSON.parse(String(await editor.save()).slice(1)).tones[0].slideTo > hertz);
    await editor.button("No Slide").click();
    assert.equal(String(await editor.save()), text(hertz));

    // Neither a drag that ends where it began, nor one that is cancelled, is an edit that a change on disk conflicts with.
    const pitchIs = (wanted) =>
      until(async () =>
        (await editor.field("Pitch").getAttribute("aria-valuetext")).startsWith(wanted),
      );
    for (const end of [
      () => editor.press("Escape"),
      () => window.mouse.move(x + width * 0.7, y + height / 2),
    ]) {
      await window.mouse.move(x + width * 0.7, y + height / 2);
      await window.mouse.down();
      await window.mouse.move(x, y + height / 2);
      await pitchIs("2");
      await end();
      await window.mouse.up();
      await pitchIs(`${hertz} `);
    }
    fs.writeFileSync(editor.file, '{ "tones": [{ "wave": "kazoo" }] }');
    await until(async () => /cannot be opened: tones.0.wave is wrong/.test(await editor.text()));
    await editor.button("Open as Text").click();
    await window.page.locator(".squiggly-warning").first().waitFor();
  });

  it("change a song while it loops, here and in the game", async () => {
    const editor = await make("Song", "theme", "theme.song.json", game("sound.music(them\\u0065)"));
    const lanes = editor.frame.locator(".lanes");
    const spot = async (step, note) => {
      const key = editor.frame.locator(`.keys [data-note="${note}"]`);
      await key.scrollIntoViewIfNeeded();
      const [{ x }, { y, height }] = [await lanes.boundingBox(), await key.boundingBox()];
      return [x + (step + 0.4) * 22, y + height / 2];
    };
    const drag = async (from, to = from) => {
      const [start, end] = [await spot(...from), await spot(...to)];
      await window.mouse.move(...start);
      await window.mouse.down();
      await window.mouse.move(...end);
      await window.mouse.up();
    };
    // The game must be silent until the test listens to it.
    window.configure({ "framepull.muted": true });
    await editor.type("Bars", 1);
    await editor.field("Sound").selectOption("sine");
    await drag([0, "A4"], [7, "A4"]);
    await editor.press("Space");
    await ears(editor).hears(440);
    const playhead = () => editor.frame.locator(".playhead").getAttribute("style");
    const first = await playhead();
    await until(async () => (await playhead()) !== first);
    await editor.press("Shift+ArrowUp");
    await ears(editor).hears(880);
    await editor.press("Space");
    await ears(editor).silence();

    const panel = await window.runCurrentGame();
    await panel.frame.evaluate(tapOutput);
    window.configure({});
    await panel.canvas.click();
    await ears(panel).hears(880);
    await drag([2, "A5"], [2, "E5"]);
    await ears(panel).hears(659);

    await drag([2, "C5"], [3, "C5"]);
    await drag([5, "G4"]);
    await drag([0, "E5"]);
    await editor.screenshot("song");
    await editor.press("3");
    await drag([4, "C5"]);
    await drag([0, "C8"], [7, "C8"]);
    await editor.field("Tempo").fill("150");
    await drag([0, "C2"]);
    await editor.press("Shift+d");
    await becomes(() => editor.field("Bars").inputValue(), "2");
    await editor.field("Bars").click();
    await editor.press("ArrowDown", "ArrowUp", "Enter");
    await editor.screenshot("song-drums");
    const twice = (bar) => `${bar} | ${bar}`;
    assert.deepEqual(
      JSON.parse(await editor.save()).tracks.map(({ notes }) => notes),
      [". . C5 - . G4 - .", ". . . . . . . .", "C2 C8 C8 C8 C5 C8 C8 C8"].map(twice),
    );
  });
});
