import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { openWindow, sharedWindow } from "../support/editor.mjs";
import { becomes, until } from "../support/wait.mjs";
import { BLUE, goTo, GREEN, placeOf, Probe, probeSource } from "./probe.mjs";
import { RED, says, windowsText } from "./probe.mjs";

const colourModule = (colour) => windowsText(`export const COLOUR = ${colour};\n`);

function onePixelPng(colour) {
  const png = new PNG({ width: 1, height: 1 });
  png.data.writeUInt32BE(colour * 256 + 255);
  return PNG.sync.write(png);
}

/** Runs in the panel. Lists each button and each notice's first line that cannot be seen without scrolling. */
function hiddenPartsOfNotices() {
  return [...document.querySelectorAll(".notice button, .notice p:first-child")]
    .filter((part) => {
      const { left, top } = part.getBoundingClientRect();
      return !part.contains(document.elementFromPoint(left + 8, top + 16));
    })
    .map((part) => part.textContent || part.title);
}

describe("Hot reload", () => {
  let window;
  beforeEach(async () => (window = await sharedWindow()));

  it("swaps the code and keeps the state at every kind of save", async () => {
    const game = await Probe.run(window, "saves 保存/game.ts", { colour: "0xc03030" });
    const file = (name) => path.join(window.workspace, "saves 保存", name);
    await game.mark();

    // In the editor, which keeps the keys while the game runs on.
    await window.tab("game.ts").click();
    await goTo(window, placeOf(probeSource({ colour: "0xc03030" }), "0xc03030"));
    await window.keyboard.press("Control+Delete");
    await window.keyboard.type("0x30c030");
    await game.runsOn();
    await window.keyboard.press("Control+s");
    await game.shows({ colour: GREEN, presses: 1 });
    await window.keyboard.type(" + 1");
    await window.keyboard.press("Control+s");
    await game.shows({ colour: GREEN + 1, presses: 1 });

    // By renaming, and with a new import whose folder comes only later.
    const top = 'import { COLOUR } from "./色 look/colour";';
    fs.writeFileSync(file("game.ts~"), probeSource({ top, colour: "COLOUR" }));
    fs.renameSync(file("game.ts~"), file("game.ts"));
    const buildError = game.panel.frame.locator(".build-error");
    await says(buildError, /Cannot find the file ".\/色 look\/colour"/);
    const module = window.writeFile("saves 保存/色 look/colour.ts", colourModule(BLUE));
    await game.shows({ colour: BLUE });

    fs.rmSync(path.dirname(module), { recursive: true });
    await buildError.waitFor();
    window.writeFile("saves 保存/色 look/colour.ts", colourModule(RED));
    await game.shows({ colour: RED });

    for (let colour = 1; colour <= 40; colour++)
      await fs.promises.writeFile(module, colourModule(colour));
    await game.shows({ colour: 40 });
    await game.runsOn(10);
    await game.shows({ colour: 40 });

    fs.rmSync(file("game.ts"));
    await says(buildError, /entry file is missing/);
    await game.reload();

    fs.writeFileSync(file("dot.png"), onePixelPng(RED));
    fs.writeFileSync(file("data.json"), windowsText(`{\n"colour": ${RED}\n}`));
    await game.reload({
      top: 'import dot from "./dot.png"; import data from "./data.json";',
      draw: "screen.sprite(dot, 9, 9); screen.setPixel(8, 8, data.colour);",
    });
    fs.writeFileSync(file("dot.png"), onePixelPng(GREEN));
    await becomes(() => game.panel.pixel(9, 9), GREEN);
    fs.writeFileSync(file("data.json"), JSON.stringify({ colour: BLUE }));
    await becomes(() => game.panel.pixel(8, 8), BLUE);

    await game.reload({ title: "新しい", fields: "width: 64, height: 32," });
    const { width, height } = await game.panel.picture();
    assert.deepEqual([width, height], [64, 32]);
    await becomes(() => window.tabs(), ["game.ts", "新しい"]);
    await game.shows({ presses: 1 });
    assert.equal(await buildError.count(), 0);

    window.configure({ "framepull.pauseWhileEditing": true });
    await game.panel.reaches("unfocused");
    game.write({ colour: BLUE });
    await game.shows({ colour: BLUE });
  });

  it("gives instances their new methods, and tells of all that a reload cannot do", async () => {
    const hero = (colour) => ({
      top: `class Hero { colour() { return ${colour}; } }`,
      draw: "screen.setPixel(9, 9, state.hero.colour());",
    });
    const state = "hero: new Hero(), speed: 1";
    const game = await Probe.run(window, "notices/game.ts", { ...hero(GREEN), state });
    await game.mark();
    await game.reload({ ...hero(BLUE), state });
    assert.equal(await game.panel.pixel(9, 9), BLUE);
    assert.equal(await game.panel.frame.locator(".notice").count(), 0);

    await game.reload({ ...hero(BLUE), state: "hero: new Hero(), speed: 2" });
    await says(game.notice("reload"), /init now gives state\.speed = 2, not 1/);
    await game.shows({ presses: 1 });
    await game.notice("reload").getByRole("button", { name: "Restart" }).click();
    await game.shows({ presses: 0 });
    await game.notice("reload").waitFor({ state: "detached" });

    await game.mark();
    const halfTyped = {
      top: "let score = 0;\nfunction* waves() { yield 1; }",
      state: "body: { x: 0 }, script: waves()",
      update: "score++;\n    state.body.x += state.body.spee;",
      draw: "screen.setPixel(9, 9, state.body.x > 0 && score === state.body.x ? 1 : 2);",
    };
    await game.reload(halfTyped);
    await says(game.notice("nan"), /state\.body\.x became NaN in tick \d+/);
    assert.equal(await game.notice("unreadable").count(), 0);
    await game.reload({ ...halfTyped, update: "score++;\n    state.body.x++;" });
    assert.equal(await game.panel.pixel(9, 9), 2);
    await game.notice("nan").getByRole("button", { name: "Go Back" }).click();
    await game.notice("nan").waitFor({ state: "detached" });
    await becomes(() => game.panel.pixel(9, 9), 1);
    await game.shows({ presses: 1 });
  });

  it("shows several notices at once, also in a small panel, and replays the input", async () => {
    // Its size and its side bar would outlast a reset of the shared window.
    const window = await openWindow();
    const scoring = (step) => `if (input.pressed("Space")) score += ${step};`;
    const draw = "screen.setPixel(9, 9, score);";
    const game = await Probe.run(window, "replay/game.ts", {
      top: "let score = 0;\nlet lives = 3;\nenum Mode { Walk, Fly }",
      state: "speed: 1, mode: Mode.Fly, x: 0",
      update: `${scoring(1)} if (state.ticks === 1) lives--;`,
      draw,
    });
    await game.mark();
    await window.command("Explorer: Focus on Game State View");
    const rows = window.page.locator(".tree-explorer-viewlet-tree-view .monaco-list-row");
    const folder = window.page.getByRole("button", { name: /^Explorer Section/ });
    await folder.click();
    await rows.filter({ hasText: "Module variables" }).click();
    await says(rows, /^score\s*1\s+lives\s*2$/m);
    await window.page.screenshot({ path: "test-results/module variables.png" });

    const edited = {
      top: `let score = 0;\nenum Mode { Swim, Walk, Fly }
        export const bus = new EventTarget();
        export const memory = new WebAssembly.Memory({ initial: 1 });`,
      state: "speed: 2, mode: Mode.Fly, x: 0, lives: 3",
      update: `${scoring(10)} state.x += state.spee;`,
      draw,
    };
    await game.reload(edited);
    await says(game.notice("reload"), /^(?=.*state\.speed = 2)(?=.*lives)(?=.*Mode)/s);
    await says(game.notice("unreadable"), /^(?=.*bus is)(?=.*memory is)/s);
    await says(game.notice("nan"), /state\.x/);

    for (const [name, viewport] of Object.entries({
      large: { width: 1900, height: 900 },
      usual: { width: 1280, height: 800 },
      small: { width: 900, height: 480 },
    })) {
      await window.page.setViewportSize(viewport);
      await game.panel.frames(10);
      await window.page.screenshot({ path: `test-results/notices in a ${name} panel.png` });
      await becomes(() => game.panel.frame.evaluate(hiddenPartsOfNotices), []);
    }

    await game.reload({
      ...edited,
      top: "let score = 0;\nenum Mode { Swim, Walk, Fly }",
      update: scoring(10),
    });
    assert.equal(await game.panel.pixel(9, 9), 1);
    await game.notice("reload").getByRole("button", { name: "Replay Input" }).click();
    await becomes(() => game.panel.pixel(9, 9), 10);
    await becomes(() => game.panel.frame.locator(".notice").count(), 0);
    await game.shows({ presses: 1 });
    await game.runsOn();
  });

  it("restarts by key and by button, and at each save while that is on", async () => {
    const game = await Probe.run(window, "restart/game.ts");
    const button = (name) => game.panel.frame.getByRole("button", { name });
    const restarts = [
      () => window.keyboard.press("Control+Alt+r"),
      () => window.tab("game.ts").click().then(restarts[0]),
      () => button("Restart game").click(),
    ];
    for (const restart of restarts) {
      await game.mark();
      await restart();
      await game.shows({ presses: 0 });
    }

    for (const [on, presses] of [
      ["true", 0],
      ["false", 1],
    ]) {
      await game.mark();
      await button("Restart on save").click();
      await until(
        async () => (await button("Restart on save").getAttribute("aria-pressed")) === on,
      );
      assert.equal((await game.reload()).presses, presses);
    }
  });
});
