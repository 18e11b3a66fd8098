import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../../setup/shell.mjs";
import { sharedWindow } from "../support/editor.mjs";
import { IME_ORDERS, confirmIme } from "../support/ime.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes, until } from "../support/wait.mjs";
import { Fingers, padButtons, phone } from "./phone.mjs";
import { Site } from "./site.mjs";

const [, RECIPE] = /^## Typing$[^]*?^```ts\n([^]*?)^```/m.exec(
  fs.readFileSync(path.join(ROOT, "docs/api/input.md"), "utf8"),
);

/** It reads text until Escape. */
const TYPIST = gameSource({
  init: () => ({ text: "", keys: [] }),
  update: (state, { input }) => {
    if (!state.keys.includes("Escape")) state.text += input.text;
    state.keys.push(
      ...input.recentKeys().filter((key) => /^[A-Z]/.test(key) && input.pressed(key)),
    );
  },
});

const takesText = (panel, expected = true) =>
  becomes(() => panel.frame.evaluate(() => document.activeElement.id === "typing"), expected);

/** Types "Zoë" as a keyboard with dead keys does, on which Z is where a US one has Y. */
async function typeZoe(page) {
  const cdp = await page.context().newCDPSession(page);
  for (const [code, key, text] of [
    ["KeyY", "Z", "Z"],
    ["KeyO", "o", "o"],
    ["BracketRight", "Dead"],
    ["KeyE", "ë", "ë"],
  ]) {
    await cdp.send("Input.dispatchKeyEvent", { type: "keyDown", code, key, text });
    await cdp.send("Input.dispatchKeyEvent", { type: "keyUp", code, key });
  }
}

describe("typing", () => {
  const site = new Site();
  before(() => {
    site.exportSource("typist", TYPIST);
    site.exportSource("recipe", RECIPE);
  });

  async function open(name, options) {
    const panel = await site.open(name, options);
    await takesText(panel);
    return panel;
  }

  it("gives characters by the player's layout, and keys by their places, in the editor", async () => {
    const window = await sharedWindow();
    const panel = await window.run("typist.ts", TYPIST);
    await takesText(panel);
    await typeZoe(window.page);
    await confirmIme(window.page, " 山田", "Chromium");
    await becomes(() => readState(panel), {
      text: "Zoë 山田",
      keys: ["KeyY", "KeyO", "BracketRight", "KeyE"],
    });
  });

  for (const order of IME_ORDERS) {
    it(`hides the Enter that confirms an IME's text, in the order of ${order}, but not the next`, async () => {
      const panel = await open("typist.html");
      await confirmIme(panel.page, "山田", order);
      await panel.frames(3);
      await panel.page.keyboard.press("KeyA");
      await panel.page.keyboard.press("Enter");
      await becomes(() => readState(panel), { text: "山田a", keys: ["KeyA", "Enter"] });
    });
  }

  it("keeps an IME shut, and a key held, once the game stops reading text", async () => {
    const panel = await open("typist.html");
    await panel.page.keyboard.down("KeyW");
    await panel.page.keyboard.press("Escape");
    await takesText(panel, false);
    await panel.page.keyboard.down("KeyW");
    await panel.page.keyboard.press("KeyD");
    await becomes(() => readState(panel), { text: "w", keys: ["KeyW", "Escape", "KeyD"] });
  });

  it("enters and keeps names with the manual's recipe", async () => {
    const { page } = await open("recipe.html");
    const shows = (texts) => becomes(() => page.locator("#labels span").allTextContents(), texts);
    await typeZoe(page);
    await page.keyboard.insertText("👍");
    for (const key of ["Backspace", "Space", "KeyX", "Backspace"]) await page.keyboard.press(key);
    await confirmIme(page, "山田", "Safari");
    await shows(["Zoë 山田_"]);
    await page.keyboard.press("Enter");
    await until(() => page.evaluate(() => JSON.stringify(localStorage).includes("Zoë 山田")));
    await page.reload();
    await shows(["Zoë 山田_"]);
  });

  it("takes no text from a key that was held before it began", async () => {
    const source = TYPIST.replace('!state.keys.includes("Escape")', 'state.keys.includes("KeyD")');
    const panel = await site.open(site.exportSource("late", source));
    await panel.page.keyboard.down("KeyD");
    await takesText(panel);
    for (const key of ["KeyD", "KeyD", "KeyE", "KeyE"]) await panel.page.keyboard.down(key);
    await becomes(async () => (await readState(panel)).text, "ee");
  });

  it("confirms what a phone is composing before a press on the pad", async () => {
    const { page } = await open("recipe.html", phone());
    const fingers = await Fingers.on(page);
    await fingers.cdp.send("Input.imeSetComposition", {
      text: "Zoe",
      selectionStart: 3,
      selectionEnd: 3,
    });
    await fingers.tap("Enter");
    await until(() => page.evaluate(() => JSON.stringify(localStorage).includes("Zoe")));
  });

  it("asks for a phone's keyboard only if the game does, or the player", async () => {
    const mode = ({ page }) => page.locator("#typing").getAttribute("inputmode");
    assert.equal(await mode(await open("recipe.html", phone())), "text");

    const panel = await open("typist.html", phone());
    assert.deepEqual([await mode(panel), await padButtons(panel.page)], ["none", ["keyboard"]]);
    await (await Fingers.on(panel.page)).tap("keyboard");
    await becomes(() => mode(panel), "text");
    await takesText(panel);
    await panel.page.keyboard.type("a");
    await becomes(async () => (await readState(panel)).text, "a");
    assert.deepEqual(await padButtons(panel.page), ["keyboard"]);
  });
});
