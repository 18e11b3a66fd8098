import assert from "node:assert/strict";
import { goTo, placeOf, Probe, probeSource, says } from "../authoring/probe.mjs";
import { openWindow, sharedWindow } from "../support/editor.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes, until } from "../support/wait.mjs";
import { TimeBar } from "./time-bar.mjs";

/** A jump must clear a height of 20 to land on the ledge. */
const jumper = (strength) =>
  gameSource({
    init: () => ({ y: 0, speed: 0, end: "" }),
    update: (state, { input }) => {
      if (state.end) return;
      if (input.pressed("Space")) state.speed = Number("STRENGTH");
      if (state.speed === 0 && state.y === 0) return;
      state.y += state.speed--;
      if (state.speed < 0 && state.y >= 20) Object.assign(state, { y: 20, end: "landed" });
      else if (state.y <= 0) state.end = "missed";
    },
  }).replace("STRENGTH", strength);

describe("rewind", () => {
  it("lands a missed jump, once its strength is raised in the past", async () => {
    const window = await sharedWindow();
    const panel = await window.run("jumper.ts", jumper(5));
    const bar = new TimeBar(panel);
    const end = async () => (await readState(panel)).end;
    await until(() => bar.tick());
    await panel.canvas.click();
    await window.keyboard.press("Space");
    await becomes(end, "missed");
    await bar.drag(0);
    await becomes(() => bar.tick(), 0);
    assert.deepEqual([await panel.state(), await end()], ["paused", ""]);

    window.writeFile("jumper.ts", jumper(7).replace('end: ""', 'end: "", reloaded: true'));
    await until(async () => (await readState(panel)).reloaded);
    assert.deepEqual([await panel.state(), await bar.tick()], ["paused", 0]);
    await bar.drag(1);
    await becomes(end, "landed");
    assert.equal(await panel.frame.locator(".notice").count(), 0);
  });

  it("works from the keyboard, and leaves no key down", async () => {
    const window = await sharedWindow();
    const { keyboard } = window;
    const game = await Probe.run(window, "keys.ts");
    const bar = new TimeBar(game.panel);
    await game.mark();
    await window.mouse.move(0, 0);
    await keyboard.down("ArrowRight");
    await until(async () => (await game.read()).held > 10);
    assert.equal(await bar.opacity(), "0");
    await keyboard.press("Control+Alt+P");
    await game.panel.reaches("paused");
    await keyboard.up("ArrowRight");
    const end = await bar.end();
    assert.equal(await bar.opacity(), "1");

    const goes = async (keys, tick) => {
      for (const key of keys.split(" ")) await keyboard.press(key);
      await game.shows({ ticks: tick });
    };
    await goes("Control+Alt+J", end - 1);
    await goes("Shift+Tab Tab Enter Space", end - 3);
    await goes("Tab Enter", end - 2);
    await goes("Tab ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowRight", end - 5);
    await goes("Control+Alt+K", end - 4);
    const { held } = await game.read();
    await keyboard.press("Space");
    await game.runsOn();
    await game.shows({ held, presses: 1 });
    await keyboard.press("Space");
    await game.shows({ presses: 2 });

    await bar.slider.focus();
    for (const key of ["Tab", "End"]) await keyboard.press(key);
    assert.equal(await game.panel.frame.locator("#speed").inputValue(), "4");
  });

  describe("paused from the time bar", () => {
    const PRESS_COUNTER = gameSource({
      title: "Counter",
      controls: "Press anything",
      init: () => ({ presses: 0 }),
      update: (state, { input }) => {
        state.presses += input.recentKeys().filter((key) => input.pressed(key)).length;
      },
    });
    let window, panel, bar, note;

    async function pause() {
      await bar.button("Pause").click();
      await panel.reaches("paused");
    }

    async function runsOn() {
      await panel.reaches("running");
      const tick = await bar.tick();
      await until(async () => (await bar.tick()) > tick + 10);
    }

    beforeEach(async () => {
      window = await sharedWindow();
      panel = await window.run("counter.ts", PRESS_COUNTER);
      [bar, note] = [new TimeBar(panel), panel.frame.locator("#paused")];
      await until(async () => (await bar.tick()) > 30);
    });

    it("says so, and goes on at a click or Enter that the game does not get", async () => {
      for (const goOn of [() => panel.canvas.click(), () => window.keyboard.down("Enter")]) {
        await pause();
        await says(note, /Paused\s+Click or press Enter to go on/);
        await goOn();
        await runsOn();
        assert.equal(await note.isVisible(), false);
      }
      await window.keyboard.down("Enter");
      await window.keyboard.up("Enter");
      await window.keyboard.press("KeyQ");
      await becomes(() => readState(panel), { presses: 1 });
    });

    it("keeps the future at a click that only brings the focus back", async () => {
      await pause();
      const end = await bar.end();
      await bar.seek(end - 30);
      await says(note, /Paused 0\.50 s back\s+Click or press Enter to play on from here and drop/);
      await window.tab("counter.ts").click();
      await says(note, /Click twice/);
      await panel.canvas.click();
      await says(note, /Click or press Enter/);
      await bar.seek(5);
      assert.equal(await bar.end(), end);
      await bar.slider.press("Enter");
      await runsOn();
      assert.deepEqual(await readState(panel), { presses: 0 });
    });

    it("keeps its speed while the tab is hidden", async () => {
      await panel.frame.locator("#speed").selectOption({ label: "½×" });
      await window.command("View: Join All Editor Groups");
      await window.tab("counter.ts").click();
      await becomes(async () => (await window.panels()).length, 0);
      await window.tab("Counter").filter({ hasNotText: ".ts" }).click();
      panel = await window.panel();
      assert.equal(await panel.frame.locator("#speed").inputValue(), "0.5");
      await becomes(() => new TimeBar(panel).opacity(), "1");
    });

    it("is not paused by a click or a touch on the line of controls", async () => {
      const { x, y, width, height } = await bar.slider.boundingBox();
      const point = { x: x + width / 2, y: y + height / 2 };
      const cdp = await window.page.context().newCDPSession(window.page);
      await cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point] });
      await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await cdp.detach();
      await window.mouse.click(point.x, point.y);
      await runsOn();
      assert.equal(await bar.opacity(), "0");
    });

    it("keeps Restart in a narrow panel", async () => {
      await pause();
      await window.tab("counter.ts").click();
      await window.command("View: Split Editor Right");
      await until(() => panel.frame.evaluate(() => innerWidth < 400));
      await bar.button("Restart game").click();
      await panel.reaches("running");
    });
  });

  it("shows the state in a tree, live and in the past, and a large one by ranges", async () => {
    const window = await sharedWindow();
    const state = "list: Array.from({ length: 50000 }, (_, id) => id * 3), now: 0";
    const game = await Probe.run(window, "tree.ts", { state });
    const bar = new TimeBar(game.panel);
    const header = window.page.getByRole("button", { name: /^Game State/ });
    const folder = window.page.getByRole("button", { name: /^Explorer Section/ });
    await header.click();
    await folder.click();
    const rows = window.page.getByRole("tree", { name: "Game State" }).getByRole("treeitem");
    await says(rows, /ticks\s*\d{2}/);
    await bar.seek(7);
    await says(rows, /ticks\s*7\npresses\s*0/);
    await says(header, /tick 7/);
    for (const label of ["list", "[0 … 9999]", "[0 … 99]"]) {
      await rows.filter({ hasText: label }).click();
    }
    await says(rows, /^2\s*6$/m);
    await bar.seek(8);
    await says(header, /tick 8/);
    await says(rows, /^2\s*6$/m);

    game.write({ state, update: "state.now = crypto.randomUUID();" });
    await until(async () => {
      await bar.button("Play").click();
      await game.runsOn();
      await bar.button("Pause").hover();
      await bar.button("One tick back").click();
      await game.panel.reaches("paused");
      return game.notice("rewind").count();
    });
    await says(game.notice("rewind"), /not deterministic.*state\.now/);
    await folder.click();
    await header.click();
  });

  it("goes back from an exception, and stops at breakpoints only when it steps", async () => {
    const window = await openWindow();
    const parts = {
      update: "const left = 40 - state.ticks;\n    if (left === 0) throw new Error('Out of luck');",
      draw: "screen.setPixel(9, 9, 0);",
    };
    const source = probeSource(parts);
    const game = await Probe.run(window, "luck.ts", parts, "failed");
    const bar = new TimeBar(game.panel);
    await bar.seek(5);
    await game.shows({ ticks: 5 });
    await says(game.fault, /Out of luck/);

    await window.tab("luck.ts").click();
    await window.command("Framepull: Debug Current Game");
    await game.panel.reaches("paused");
    await window.tab("luck.ts").click();
    for (const text of ["if (left", "screen.setPixel(9"]) {
      await goTo(window, placeOf(source, text));
      await window.keyboard.press("F9");
    }
    await becomes(() => window.page.locator(".margin .codicon-debug-breakpoint").count(), 2);
    for (const tick of [33, 12, 39]) await bar.seek(tick);
    await bar.button("One tick forward").click();
    await says(window.page.locator(".debug-variables"), /left\s*=?\s*0/);
    await window.page
      .locator(".debug-toolbar")
      .getByRole("button", { name: "Disconnect" })
      .first()
      .click();
    await says(game.fault, /Out of luck/);
    await game.shows({ ticks: 39 });
  });
});
