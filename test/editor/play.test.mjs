import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { editor, sharedWindow } from "./support/editor.mjs";
import { chainTests } from "./support/hooks.mjs";
import { cpuMs } from "./support/processes.mjs";
import { findSquare, RED, stepSquare } from "./support/square.mjs";
import { becomes, eventually, until } from "./support/wait.mjs";

/** A running game uses several clock ticks of processor time in such a span. */
const IDLE_SPAN_MS = 1000;

function goesIdle({ pid }) {
  return eventually(async () => {
    const before = cpuMs(pid);
    await sleep(IDLE_SPAN_MS);
    assert.equal(cpuMs(pid) - before, 0);
  });
}

describe("Play Game", () => {
  let window, panel;

  chainTests();
  before(async () => (window = await sharedWindow()));

  it("lists the games with their descriptions and controls", async () => {
    await window.command("Framepull: Play Game");
    const row = (title) => window.choices.filter({ hasText: title }).first().innerText();
    assert.match(await row("Input Lab"), /keys, mouse, fingers, text and gamepad[^]*1: caption/);
    assert.match(await row("Square"), /move a red square[^]*← → ↑ ↓: move/);
    assert.match(await row("Blocks"), /falling blocks[^]*Z X: rotate/);
    await window.keyboard.press("Escape");
  });

  it("starts Square as a red 8×8 square in the middle of a black 256×256 screen", async () => {
    panel = await window.play("Square");
    assert.deepEqual(await findSquare(panel), { x: 124, y: 124, width: 8, height: 8, count: 64 });
    const black = (await panel.picture()).find(0x000000);
    assert.deepEqual(black, { x: 0, y: 0, width: 256, height: 256, count: 256 * 256 - 64 });
    assert.deepEqual(await window.tabs(), ["Square"]);
    assert.match(await panel.text(), /← → ↑ ↓: move/);
  });

  it("moves the square in steps of 8 pixels with the arrows, with no click first", async () => {
    const arrows = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };
    for (const [key, direction] of Object.entries(arrows)) {
      const before = await findSquare(panel);
      const after = await stepSquare(window, panel, key);
      const moved = [after.x - before.x, after.y - before.y];
      assert.deepEqual(moved.map(Math.sign), direction);
      assert.equal(Math.abs(moved[0] + moved[1]) % 8, 0);
    }
  });

  it("pauses without the focus, says so, uses no CPU, and goes on where it was", async () => {
    const before = await stepSquare(window, panel, "ArrowRight");
    await window.clickAway();
    await panel.reaches("unfocused");
    await panel.frame.getByText("Paused").waitFor();
    await goesIdle(editor.gameProcesses()[0]);

    await panel.canvas.click();
    await panel.reaches("running");
    assert.deepEqual(await findSquare(panel), before);
    assert.ok((await stepSquare(window, panel, "ArrowLeft")).x < before.x);
  });

  it("pauses behind another tab, and takes keys again with no click", async () => {
    const before = await stepSquare(window, panel, "ArrowDown");
    window.writeFile("notes.txt", "");
    await window.openFile("notes.txt");
    await goesIdle(editor.gameProcesses()[0]);

    await window.command("View: Close Editor");
    panel = await window.panel();
    assert.deepEqual(await findSquare(panel), before);
    assert.ok((await stepSquare(window, panel, "ArrowUp")).y < before.y);
  });

  it("runs several games at once, each with its own process, state and keys", async () => {
    const first = await stepSquare(window, panel, "ArrowRight");
    await window.command("View: New Editor Group to the Right");
    const other = await window.play("Square");
    assert.equal((await findSquare(other)).x, 124);
    assert.ok((await stepSquare(window, other, "ArrowLeft")).x < 124);
    assert.deepEqual((await panel.picture()).find(RED), first);
    assert.equal(await panel.state(), "unfocused");
    assert.equal(editor.gameProcesses().length, 2);
  });

  it("ends a game's process when its tab is closed", async () => {
    await window.tab("Square").last().getByRole("button", { name: /Close/ }).click();
    await becomes(() => editor.gameProcesses().length, 1);
    await window.command("Framepull: Stop Game");
    await becomes(() => window.tabs(), []);
    await until(() => editor.processes().length === 0);
  });
});
