import assert from "node:assert/strict";
import { sharedWindow } from "./support/editor.mjs";
import { keepOpenForSuite } from "./support/hooks.mjs";
import { gameSource, readState } from "./support/probe.mjs";
import { becomes, until } from "./support/wait.mjs";

const WINDOW_USER = gameSource({
  title: "Asker",
  init: () => ({ answers: [] }),
  update: (state, { input, window }) => {
    if (input.pressed("KeyC")) window.setCaption("<i>Level</i> ２ & more");
    if (input.pressed("KeyS")) window.setSize(320, 180);
    if (input.pressed("KeyM")) {
      window.showMessage("<img src=x onerror=alert(1)> [a](command:b) 猫", ["<b>Yes</b>", "No"]);
    }
    if (window.answer) state.answers.push(window.answer.button);
    if (input.pressed("KeyQ")) window.quit();
  },
});

describe("a game's window", () => {
  let window, panel, box;

  keepOpenForSuite();

  before(async () => {
    window = await sharedWindow();
    panel = await window.run("asker.ts", WINDOW_USER);
    box = panel.frame.getByRole("alertdialog");
  });

  it("takes the caption that the game sets", async () => {
    await becomes(() => window.activeTab(), "Asker");
    await window.keyboard.press("KeyC");
    await becomes(() => window.activeTab(), "<i>Level</i> ２ & more");
  });

  it("takes the size that the game sets", async () => {
    await window.keyboard.press("KeyS");
    await becomes(() => panel.canvas.evaluate(({ width, height }) => [width, height]), [320, 180]);
  });

  it("shows a message box's text as text, and gives the game the clicked button", async () => {
    await window.keyboard.press("KeyM");
    assert.match(await box.innerText(), /^<img src=x onerror=alert\(1\)> \[a\]\(command:b\) 猫/);
    assert.equal(await box.locator("img, a, b").count(), 0);
    await box.getByRole("button", { name: "<b>Yes</b>" }).click();
    await becomes(() => readState(panel), { answers: ["<b>Yes</b>"] });
    await box.waitFor({ state: "hidden" });
  });

  it("lets the keyboard answer a message box, or dismiss it", async () => {
    for (const keys of [["ArrowRight", "Enter"], ["Escape"]]) {
      await window.keyboard.press("KeyM");
      await box.waitFor();
      for (const key of keys) await window.keyboard.press(key);
      await box.waitFor({ state: "hidden" });
    }
    await becomes(async () => (await readState(panel)).answers.slice(-2), ["No", null]);
  });

  it("closes when the game quits", async () => {
    await window.keyboard.press("KeyQ");
    await becomes(() => window.tabs(), ["asker.ts"]);
  });
});

describe("a game that quits while its keys are in play", () => {
  const QUITTER = gameSource({
    title: "Quitter",
    update: (state, { input, window }) => {
      if (input.pressed("KeyD")) window.quit();
    },
  });
  let window, panel;

  beforeEach(async () => {
    window = await sharedWindow();
    panel = await window.run("quitter.ts", QUITTER);
  });

  async function closesWithSourceUntouched() {
    await becomes(() => window.tabs(), ["quitter.ts"]);
    assert.equal(await window.page.locator(".tab.dirty").count(), 0);
  }

  it("keeps its tab, and the key's repeats, until a held key is let go", async () => {
    await window.keyboard.down("KeyD");
    await panel.reaches("ended");
    for (let repeat = 0; repeat < 10; repeat++) {
      await panel.frames(6);
      await window.keyboard.down("KeyD");
    }
    await window.keyboard.up("KeyD");
    await closesWithSourceUntouched();
  });

  it("keeps its tab for as long as the taps go on", async () => {
    for (let tap = 0; tap < 20; tap++) {
      await window.keyboard.press("KeyD");
      await panel.frames(3);
    }
    assert.equal(await panel.state(), "ended");
    await closesWithSourceUntouched();
  });

  it("closes when the focus goes elsewhere, since the key-up will not come", async () => {
    await window.keyboard.down("KeyD");
    await panel.reaches("ended");
    await window.clickAway();
    await closesWithSourceUntouched();
    await window.keyboard.up("KeyD");
  });

  it("stays open if it is restarted meanwhile", async () => {
    await window.keyboard.down("KeyD");
    await panel.reaches("ended");
    await panel.frame.getByRole("button", { name: "Restart", exact: true }).click();
    await panel.reaches("running");
    await window.keyboard.up("KeyD");
    await window.clickAway();
    await panel.frames(30);
    assert.deepEqual(await window.tabs(), ["quitter.ts", "Quitter"]);
  });
});

describe("a close request", () => {
  let window, panel, question;

  beforeEach(async () => {
    window = await sharedWindow();
    panel = await window.play("Input Lab");
    question = panel.frame.getByRole("alertdialog", { name: "Quit Input Lab?" });
  });

  it("wakes a paused game, which may ask and then confirm", async () => {
    await window.clickAway();
    await panel.reaches("unfocused");
    await window.command("Framepull: Stop Game");
    await question.getByRole("button", { name: "Yes" }).click();
    await becomes(() => window.tabs(), []);
  });

  it("can be refused, but a second Stop Game always ends the game", async () => {
    await window.command("Framepull: Stop Game");
    await question.waitFor();
    assert.deepEqual(await window.tabs(), ["Input Lab"]);
    await window.command("Framepull: Stop Game");
    await becomes(() => window.tabs(), []);
  });

  it("is not made when the tab is closed", async () => {
    await window.tab("Input Lab").getByRole("button", { name: /Close/ }).click();
    await until(() => window.editor.processes().length === 0);
    assert.deepEqual(await window.tabs(), []);
  });
});
