import assert from "node:assert/strict";
import fs from "node:fs";
import { ears, tapOutput } from "../support/listening.mjs";
import { Panel } from "../support/panel.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes, eventually } from "../support/wait.mjs";
import { behaveAsIPhone, iPhone } from "./iphone.mjs";
import { Fingers, LANDSCAPE, phone, PORTRAIT } from "./phone.mjs";
import { Site } from "./site.mjs";

const COUNTER = gameSource({
  id: "counter",
  title: "Counter",
  width: 320,
  height: 180,
  touchPad: ["fire", "a"],
  init: ({ saved }) => ({ presses: saved.get("presses", 0), taps: 0 }),
  update: (state, { input, saved, sound }) => {
    if (input.pressed("fire")) saved.set("presses", ++state.presses);
    if (input.pressed("MouseLeft")) state.taps++;
    if (input.pressed("a")) sound.tone({ pitch: 440, duration: 3, wave: "sine" });
  },
});

const NAME = gameSource({
  width: 256,
  height: 256,
  init: () => ({ name: "" }),
  update: (state, { input }) => {
    input.showKeyboard();
    state.name += input.text;
  },
});

describe("an exported page in a frame on an iPhone", () => {
  const site = new Site();
  let origins, panel, page, frame, fingers;
  const shows = (presses, taps = 0) => becomes(() => readState(panel), { presses, taps });
  const button = (name) => frame.getByRole("button", { name, exact: true });

  before(async () => {
    origins = [`http://localhost:${await site.serve()}`, `http://127.0.0.1:${await site.serve()}`];
    for (const [name, source] of Object.entries({ counter: COUNTER, name: NAME })) {
      site.write(
        `jam-${name}.html`,
        `<meta name="viewport" content="width=device-width"><body style="margin: 0; height: 3000px">
        <iframe src="${origins[1]}/${site.exportSource(name, source)}" style="border: 0; width: 100%; height: 100vh"></iframe>`,
      );
    }
  });

  async function wake() {
    frame = page.frames()[1];
    panel = new Panel(frame);
    fingers = await Fingers.on(page, frame);
    await frame.getByText("Tap to play").waitFor();
    await eventually(async () => fingers.tap(await panel.point(100, 20)));
    await panel.reaches("running");
  }

  async function visit(name = "counter", options = iPhone(PORTRAIT)) {
    page = await site.newPage(origins, options);
    await page.addInitScript(`(${tapOutput})(); (${behaveAsIPhone})()`);
    await page.goto(`${origins[0]}/jam-${name}.html`);
    await wake();
  }

  async function choose(name, text) {
    const chosen = page.waitForEvent("filechooser");
    await button("Load Save…").tap();
    await (
      await chosen
    ).setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
  }

  it("plays at a touch with no focus, and pauses once it is scrolled away", async () => {
    await visit();
    await fingers.tap("fire");
    await shows(1);
    assert.equal(await frame.evaluate(() => document.hasFocus()), false);
    await page.evaluate(() => scrollTo(0, 2000));
    await panel.reaches("unfocused");
    await page.evaluate(() => scrollTo(0, 0));
    await frame.getByText("Tap to go on").waitFor();
  });

  it("sounds with the silent switch on, and again after a call and after Unmute", async () => {
    await visit();
    const { hears, silence } = ears(panel);
    const sounds = async () => {
      await fingers.tap("a");
      await hears(440);
    };
    await fingers.tap("fire");
    await shows(1);
    // Until the game makes a sound, the player's own music may go on.
    assert.equal(await frame.evaluate(() => navigator.audioSession.type), "auto");
    await sounds();
    await frame.evaluate(() => window.interruptSound());
    await silence();
    await sounds();
    await button("Mute").tap();
    await silence();
    await button("Unmute").tap();
    await hears(440);
  });

  it("warns at the first save, which the player downloads and loads on a later visit", async () => {
    await visit();
    const warning = frame.locator("#notices").getByText("may forget your progress");
    assert.equal(await warning.count(), 0);
    await fingers.tap("fire");
    await warning.waitFor();
    await button("Keep It…").tap();
    await panel.reaches("unfocused");
    const downloaded = page.waitForEvent("download");
    await button("Download Save").tap();
    const download = await downloaded;
    assert.equal(download.suggestedFilename(), "Counter save.json");
    const text = fs.readFileSync(await download.path(), "utf8");
    await button("Close").tap();
    await fingers.tap("fire");
    await shows(2);
    assert.equal(await warning.count(), 0);

    await page.reload();
    await wake();
    await shows(0);
    await button("Saved data").tap();
    await choose("Counter save.json", text);
    await button("Load").tap();
    await shows(1);
  });

  it("keeps its save through a wrong file and a cancelled load, and replaces all of it at a load", async () => {
    await visit();
    await fingers.tap("fire");
    await shows(1);
    const stored = () => frame.evaluate(() => localStorage.getItem("framepull.save.id-counter"));
    const before = await stored();
    const saveOf = (key) => JSON.stringify({ game: { key, title: "<b>" }, format: 3, data: {} });
    await button("Saved data").tap();
    await choose("a.json", saveOf("blocks"));
    await frame.getByText("is a save of another game, “<b>”. Nothing has changed.").waitFor();
    await choose("a.json", saveOf("id-counter").slice(0, -2));
    await frame.getByText("“a.json” is damaged.").waitFor();
    await choose("a.json", saveOf("id-counter"));
    await frame.getByText("It replaces what is saved here.").waitFor();
    await button("Cancel").tap();
    assert.equal(await stored(), before);
    await choose("a.json", saveOf("id-counter"));
    await button("Load").tap();
    await shows(0);
    assert.deepEqual(JSON.parse(await stored()).data, {});
  });

  it("gives no warning on another phone", async () => {
    await visit("counter", phone());
    await fingers.tap("fire");
    await shows(1);
    assert.equal(await frame.locator("#notices .card").count(), 0);
  });

  // Estimates of what the keyboard and the browser's bars leave of a 390×844 screen.
  for (const [viewport, visible] of [
    [PORTRAIT, 380],
    [LANDSCAPE, 135],
  ]) {
    it(`keeps the picture and its text field in the ${visible} px above a keyboard that it is not told of`, async () => {
      await visit("name", iPhone(viewport));
      // A page that brings up a keyboard has the focus.
      await frame.evaluate(() => document.body.click());
      await fingers.tap("keyboard");
      await page.keyboard.type("Zoe");
      await becomes(() => readState(panel), { name: "Zoe" });
      const bottomOf = async (selector) => {
        const { y, height } = await frame.locator(selector).boundingBox();
        return y + height;
      };
      await eventually(async () => {
        for (const each of ["#screen", "#typing"])
          assert.ok((await bottomOf(each)) <= visible, each);
      });
      // This is what the keyboard's Done does.
      await frame.locator("#typing").blur();
      await eventually(async () => assert.ok((await bottomOf("#screen")) > visible));
    });
  }
});
