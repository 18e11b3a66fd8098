import assert from "node:assert/strict";
import { editor, sharedWindow } from "../support/editor.mjs";
import { findSquare, stepSquare } from "../support/square.mjs";
import { becomes } from "../support/wait.mjs";

describe("A player", () => {
  it("picks a game, plays it, comes back to it after some work, and stops it", async () => {
    const window = await sharedWindow();
    const panel = await window.play("Square");
    const start = await findSquare(panel);
    const moved = await stepSquare(window, panel, "ArrowRight");
    assert.ok(moved.x > start.x);

    await window.clickAway();
    await panel.reaches("unfocused");
    await panel.canvas.click();
    await panel.reaches("running");
    const back = await stepSquare(window, panel, "ArrowDown");
    assert.deepEqual([back.x, back.y > moved.y], [moved.x, true]);

    await window.command("Framepull: Stop Game");
    await becomes(() => window.tabs(), []);
    await becomes(() => editor.gameProcesses(), []);
  });
});
