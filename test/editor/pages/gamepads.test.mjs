import assert from "node:assert/strict";
import { startCommand } from "../matches/players.mjs";
import { Panel } from "../support/panel.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes } from "../support/wait.mjs";
import { Site } from "./site.mjs";

const couch = (players) =>
  gameSource({
    players,
    update: (state, { players }) => {
      state.players = players.map(({ name, connected, input }) =>
        [name, input.down("a") && "a", input.pad.leftX, input.pad.leftY, !connected && "gone"]
          .filter(Boolean)
          .join(" "),
      );
    },
  });

/** Runs in the page. Chromium has no virtual gamepads, so `window.pads` stands in for them at the browser's API. */
function plugIn() {
  window.pads = [0, 1, 2].map(() => ({ connected: true, buttons: [], axes: [0, 0, 0, 0] }));
  navigator.getGamepads = () => window.pads;
}

describe("gamepads", () => {
  const site = new Site();
  let panel;
  const change = (index, parts) =>
    panel.page.evaluate(
      ([index, parts]) => Object.assign(window.pads[index], parts),
      [index, parts],
    );
  const press = (index, pressed = true) => change(index, { buttons: [{ pressed }] });
  const shows = (...players) => becomes(() => readState(panel), { players });

  async function open(players) {
    panel = await site.open(site.exportSource("couch", couch(players)), { prepare: plugIn });
    await shows("You");
  }

  it("have a round dead zone", async () => {
    await open(1);
    await change(0, { axes: [0.99, 0.14] });
    await shows("You 0.99 0.14");
    await change(0, { axes: [0.1, -0.1] });
    await shows("You");
    await change(0, { axes: [0.12, -0.12] });
    await shows("You 0.12 -0.12");
  });

  it("join at their first press while a seat is free, and keep it through a replug", async () => {
    await open(2);
    await press(2);
    await shows("You", "Player 2 a");
    await press(1);
    await press(2, false);
    await change(2, { axes: [-1, 0] });
    await press(0);
    await shows("You a", "Player 2 -1");
    await press(1, false);
    await change(2, { connected: false });
    await shows("You a", "Player 2 gone");
    await change(2, { connected: true, buttons: [{ pressed: true }] });
    await shows("You a", "Player 2 a -1");
  });

  it("get their own players back, in whichever order they are plugged in again", async () => {
    await open(3);
    await press(1);
    await shows("You", "Player 2 a");
    await press(2);
    await shows("You", "Player 2 a", "Player 3 a");
    for (const index of [2, 1, 0]) await change(index, { connected: false });
    await shows("You", "Player 2 gone", "Player 3 gone");
    await change(2, { connected: true });
    await shows("You", "Player 2 gone", "Player 3 a");
  });

  describe("on the page itself", () => {
    const [A, B, START, RIGHT] = [0, 1, 9, 15];
    const source = gameSource({
      init: () => ({ presses: 0, answers: [] }),
      update: (state, { input, window }) => {
        if (input.pressed("a") || input.pressed("right")) state.presses++;
        if (input.pressed("start")) window.showMessage("Tea?", ["Yes", "No", "Quit"]);
        if (input.pressed("b")) throw new Error("Oops");
        if (window.answer) state.answers.push(window.answer.button);
        if (window.answer?.button === "Quit") window.quit();
      },
    });
    const has = (presses, ...answers) => becomes(() => readState(panel), { presses, answers });
    const hold = (button) =>
      change(0, { buttons: Array.from({ length: 16 }, (_, at) => ({ pressed: at === button })) });
    /** Each change lasts until the page has read it. */
    async function tap(...buttons) {
      for (const button of buttons.flatMap((each) => [each, undefined])) {
        await hold(button);
        await panel.page.evaluate(
          () => new Promise((resolve) => (navigator.getGamepads = () => (resolve(), window.pads))),
        );
      }
    }
    const ask = async () => {
      await tap(START);
      await panel.page.getByText("Tea?").waitFor();
    };
    before(() => site.exportSource("asker", source));
    beforeEach(async () => (panel = await site.open("asker.html", { prepare: plugIn })));

    it("answer a message box and restart an ended game, with presses that the game never sees", async () => {
      await ask();
      await tap(RIGHT, A);
      await has(0, "No");
      await ask();
      await tap(B);
      await has(0, "No", null);
      await tap(A);
      await has(1, "No", null);
      await ask();
      await tap(RIGHT, RIGHT, RIGHT, A);
      await panel.reaches("ended");
      await tap(A);
      await has(0);
    });

    it("share their choice of a button with the keys", async () => {
      await ask();
      await tap(RIGHT);
      await panel.page.keyboard.press("ArrowLeft");
      const ringed = (all) =>
        all
          .filter((each) => getComputedStyle(each).outlineStyle !== "none")
          .map((each) => each.textContent);
      assert.deepEqual(await panel.page.locator("#dialog button").evaluateAll(ringed), ["Yes"]);
      await tap(A);
      await has(0, "Yes");
    });

    it("restart after an error at Start, but not at a late A", async () => {
      await tap(B);
      await panel.reaches("failed");
      await tap(A);
      await panel.frames(5);
      assert.equal(await panel.state(), "failed");
      await tap(START);
      await panel.reaches("running");
    });

    it("join a match", async () => {
      const { child, link } = await startCommand(site.home, "serve", "paddles");
      try {
        const page = await site.newPage([new URL(link).origin]);
        await page.addInitScript(plugIn);
        await page.goto(link);
        panel = Object.assign(new Panel(page.mainFrame()), { page });
        await tap(A);
        await panel.reaches("running");
        await page.close();
      } finally {
        child.kill();
      }
    });

    it("wake a page that has no focus", async () => {
      await panel.page.evaluate(() => {
        document.hasFocus = () => false;
        dispatchEvent(new Event("blur"));
      });
      assert.equal(await panel.state(), "unfocused");
      await tap(A);
      await panel.reaches("running");
      await tap(A);
      await has(1);
    });
  });

  it("each can play a game for one", async () => {
    await open(1);
    await press(2);
    await shows("You a");
  });
});
