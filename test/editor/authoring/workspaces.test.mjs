import assert from "node:assert/strict";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { editor, openWindow } from "../support/editor.mjs";
import { until } from "../support/wait.mjs";
import { notifies, probeSource } from "./probe.mjs";

const MEMORY_FILES = fileURLToPath(new URL("memory-files", import.meta.url));

async function playsSquare(window) {
  const panel = await window.play("Square");
  const square = () => panel.picture().then((picture) => picture.find(0xff0000));
  const { x } = await until(square);
  await window.keyboard.down("ArrowLeft");
  await until(async () => (await square()).x < x);
  await window.keyboard.up("ArrowLeft");
}

describe("A workspace", () => {
  it("in Restricted Mode runs none of its own code, and plays built-in games", async () => {
    const window = await openWindow({ trusted: false, files: { "game.ts": probeSource() } });
    await window.openFile("game.ts");
    for (const command of ["Run Current Game", "Debug Current Game", "New Game"]) {
      await window.command(`Framepull: ${command}`);
      await notifies(window, /needs a trusted workspace/);
      await window.command("Notifications: Clear All Notifications");
    }
    assert.deepEqual(editor.processes(), []);
    assert.deepEqual(fs.readdirSync(window.workspace), [".vscode", "game.ts"]);

    await window.command("Framepull: Play Game");
    await window.choices.getByText("Square", { exact: true }).waitFor();
    await window.page.locator(".quick-input-progress.active").waitFor({ state: "detached" });
    assert.equal(await window.choices.getByText("Probe").count(), 0);
    await window.keyboard.press("Escape");
    await playsSquare(window);
  });

  it("that is virtual says why its games cannot run, and plays built-in games", async () => {
    const window = await openWindow({ extensions: [MEMORY_FILES] });
    const url = new URL(window.page.url());
    url.searchParams.set("folder", "memory:/");
    await window.page.goto(url.href);
    await window.page.locator(".explorer-folders-view").getByText("game.ts").dblclick();
    await window.tab("game.ts").waitFor();
    await window.command("Framepull: Run Current Game");
    await notifies(window, /must be on disk/);
    await playsSquare(window);
  });
});
