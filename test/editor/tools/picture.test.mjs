import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { TimeBar } from "../rewind/time-bar.mjs";
import { sharedWindow } from "../support/editor.mjs";
import { becomes, until } from "../support/wait.mjs";

const SOURCE = `import { defineGame } from "framepull";
function box(screen, x) {
  screen.fillRect(x, 8, 8, 8, 0xff0000);
}
function think(state) {
  for (let i = 0; i < 2e7; i++) state.sum = (state.sum * 31 + i) % 1009;
}
export default defineGame({
  width: 64,
  height: 48,
  init: () => ({ sum: 0 }),
  update(state, { tick }) {
    if (tick === 20) think(state);
  },
  draw(state, screen) {
    screen.clear(0x000080);
    box(screen, 8);
    screen.debug.rect(8, 8, 8, 8, 0x00ff80);
    screen.debug.label("box", 18, 8, 0x00ff80, { size: 4 });
  },
});
`;

describe("the picture's tools", () => {
  let window, panel, bar;
  const cursorLine = async () =>
    /Ln (\d+)/.exec(await window.page.locator(".statusbar").innerText())?.[1];

  beforeEach(async () => {
    window = await sharedWindow();
    panel = await window.run("boxes.ts", SOURCE);
    bar = new TimeBar(panel);
    await until(async () => (await bar.tick()) > 30);
  });

  it("pick a pixel by mouse and by keyboard, and show debug drawing beside the picture", async () => {
    const { keyboard, mouse } = window;
    const calls = () => panel.frame.locator("#picked code").allTextContents();
    await bar.button("Debug Drawing").click();
    const debugPixel = () =>
      panel.frame
        .locator("#debug-drawing canvas")
        .evaluate((canvas) => [...canvas.getContext("2d").getImageData(8, 8, 1, 1).data]);
    await becomes(debugPixel, [0, 255, 128, 255]);
    assert.equal(await panel.pixel(8, 8), 0xff0000);

    await window.command("Framepull: Pick Pixel");
    await becomes(calls, ["clear(#000080)"]);
    // The palette hands the focus back a moment later.
    await until(() =>
      panel.frame.evaluate(() => document.hasFocus() && document.activeElement.id === "pick"),
    );
    const tick = await bar.tick();
    for (const key of "Up Up Left Left Left".split(" ")) await keyboard.press(`Shift+Arrow${key}`);
    await becomes(calls, ["fillRect(8, 8, 8, 8, #ff0000)", "clear(#000080)"]);
    await keyboard.press("ArrowLeft");
    await becomes(calls, ["clear(#000080)"]);
    await keyboard.press("Enter");
    await becomes(cursorLine, "16");

    await mouse.click(...(await panel.point(10, 10)));
    await bar.button("box (boxes.ts:3)").waitFor();
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await keyboard.press(key);
    await becomes(cursorLine, "17");
    await panel.frame.locator("#picked code").first().click();
    await becomes(cursorLine, "3");
    window.writeFile("boxes.ts", SOURCE.replace("0xff0000", "0xffff00"));
    await becomes(calls, ["fillRect(8, 8, 8, 8, #ffff00)", "clear(#000080)"]);

    await mouse.click(...(await panel.point(40, 10)));
    await becomes(calls, ["clear(#000080)"]);
    await keyboard.press("Escape");
    await becomes(calls, []);
    assert.deepEqual([await panel.state(), await bar.tick()], ["paused", tick]);
    await window.command("Framepull: Toggle Debug Drawing");
    await becomes(() => panel.frame.locator("#debug-drawing").count(), 0);
  });

  it("work on a replay, also after its tab was hidden", async () => {
    const file = path.join(window.workspace, "boxes.replay");
    await bar.button("Pause").click();
    await window.page.locator(".part.sidebar .title-label").click();
    await window.command("Framepull: Save Replay");
    const field = window.page.locator(".quick-input-box input");
    await until(async () => (await field.inputValue()).startsWith("/"));
    await window.choices.first().waitFor();
    await field.fill(file);
    await window.keyboard.press("Enter");
    await until(() => fs.existsSync(file));
    await window.command("View: Close All Editor Groups");
    const row = window.page.locator(".explorer-folders-view").getByText("boxes.replay");
    panel = await window.newPanel(() => row.dblclick(), "paused");
    bar = new TimeBar(panel);
    await bar.button("Debug Drawing").click();
    await bar.button("Pick Pixel").click();
    await bar.button("draw (boxes.ts:16)").waitFor();

    await window.openFile("boxes.ts");
    await becomes(async () => (await window.panels()).length, 0);
    panel = await window.newPanel(() => window.tab("Replay").click(), "paused");
    bar = new TimeBar(panel);
    await bar.button("draw (boxes.ts:16)").waitFor();
    await panel.frame.locator("#debug-drawing").getByText("box").waitFor();
    await window.mouse.click(...(await panel.point(10, 10)));
    await bar.button("box (boxes.ts:3)").waitFor();
  });

  it("mark a slow tick, and open its profile in the author's names", async () => {
    await bar.button("Pause").click();
    await panel.frame.locator("#marks [title*=' 20: update']").click();
    await becomes(() => bar.tick(), 20);
    await bar.seek(19);
    await window.command("Framepull: Go to Next Slow Tick");
    await becomes(() => bar.tick(), 20);
    assert.match(await panel.frame.locator("#slow-times").innerText(), /20: update [\d.]+ ms/);

    await bar.button("Profile This Tick").click();
    const viewer = await until(async () => {
      for (const frame of window.page.frames())
        if (await frame.getByText("think, line 6").count()) return frame;
    });
    await viewer.getByText(/boxes\.ts:6/).click();
    await becomes(cursorLine, "6");
  });
});
