import assert from "node:assert/strict";
import { editor, openWindow } from "./support/editor.mjs";
import { chainTests } from "./support/hooks.mjs";
import { gameSource } from "./support/probe.mjs";
import { findSquare, stepSquare } from "./support/square.mjs";
import { becomes } from "./support/wait.mjs";

describe("a window's games", () => {
  let window;

  chainTests();
  before(async () => (window = await openWindow()));

  it("come back after a window reload, in one new process", async () => {
    await window.play("Square");
    const [old] = editor.gameProcesses();
    await window.reload();
    const panel = await window.panel();
    assert.deepEqual(await window.tabs(), ["Square"]);
    const before = await findSquare(panel);
    assert.ok((await stepSquare(window, panel, "ArrowRight")).x > before.x);
    await becomes(() => editor.gameProcesses().map(({ pid }) => pid === old.pid), [false]);
  });

  it("leave no process when the extension host is killed", async () => {
    await window.run("mine.ts", gameSource({}));
    const games = editor.gameProcesses();
    assert.equal(games.length, 2);
    const started = editor.processes().map(({ pid }) => pid);
    process.kill(games[0].parent, "SIGKILL");
    await becomes(() => editor.processes().filter(({ pid }) => started.includes(pid)), []);
  });
});
