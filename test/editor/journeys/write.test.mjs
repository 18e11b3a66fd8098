import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { goTo, GREEN, placeOf } from "../authoring/probe.mjs";
import { answer } from "../matches/players.mjs";
import { sharedWindow } from "../support/editor.mjs";
import { until } from "../support/wait.mjs";

const OLD_COLOUR = "palette.yellow";

describe("An author", () => {
  it("makes a game, plays it, and sees a saved change with the state kept", async () => {
    const window = await sharedWindow();
    const panel = await window.newPanel(async () => {
      await window.command("Framepull: New Game");
      await answer(window, /What is your game called/, "Dot");
      await window.choices.getByText("Blank", { exact: true }).waitFor();
      await window.pick("Blank");
    });
    // The blank game starts with a dot in the middle of the screen.
    const colour = await until(() => panel.pixel(128, 128));
    const findDot = async (colour) => (await panel.picture()).find(colour);
    const start = await findDot(colour);

    await panel.canvas.click();
    await window.keyboard.press("ArrowRight");
    await until(async () => (await findDot(colour)).x > start.x);
    await panel.frames(10);
    const moved = await findDot(colour);

    await window.tab("game.ts").click();
    const source = fs.readFileSync(path.join(window.workspace, "dot/game.ts"), "utf8");
    await goTo(window, placeOf(source, OLD_COLOUR));
    for (let left = OLD_COLOUR.length; left > 0; left--) await window.keyboard.press("Delete");
    await window.keyboard.insertText(String(GREEN));
    await window.keyboard.press("ControlOrMeta+KeyS");
    assert.deepEqual(await until(() => findDot(GREEN)), moved);
  });
});
