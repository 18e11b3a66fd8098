import assert from "node:assert/strict";
import { editor, sharedWindow } from "./support/editor.mjs";
import { gameSource, readState } from "./support/probe.mjs";
import { findSquare } from "./support/square.mjs";
import { becomes, until } from "./support/wait.mjs";

const restart = (panel) =>
  panel.frame.getByRole("button", { name: "Restart", exact: true }).click();

describe("a game that fails", () => {
  it("shows the error of update, with its line, and Restart starts it anew", async () => {
    const window = await sharedWindow();
    const source = gameSource({
      init: () => ({ presses: 0 }),
      update: (state, { input }) => {
        if (input.pressed("KeyJ")) state.presses++;
        if (input.pressed("KeyK")) throw new Error("<b>out of cheese</b>");
      },
    });
    const panel = await window.run("throws.ts", source);
    await window.keyboard.press("KeyJ");
    await becomes(() => readState(panel), { presses: 1 });
    await window.keyboard.press("KeyK");
    await panel.reaches("failed");
    const line = source.split("\n").findIndex((text) => text.includes("throw")) + 1;
    assert.match(await panel.text(), new RegExp(`<b>out of cheese</b>[^]*throws\\.ts:${line}:`));
    assert.deepEqual(await readState(panel), { presses: 1 });

    await restart(panel);
    await becomes(() => readState(panel), { presses: 0 });
    await panel.reaches("running");
    await window.keyboard.press("KeyJ");
    await becomes(() => readState(panel), { presses: 1 });
  });

  it("reports a failing init, and Stop Game closes it at once", async () => {
    const window = await sharedWindow();
    const source = gameSource({
      init: () => {
        throw new Error("no level");
      },
    });
    const panel = await window.run("bad-init.ts", source, "failed");
    assert.match(await panel.text(), /init[^]*no level[^]*Restart/);
    await window.command("Framepull: Stop Game");
    await becomes(() => window.tabs(), ["bad-init.ts"]);
  });

  it("says that its process died, and Restart gives it a new one", async () => {
    const window = await sharedWindow();
    const panel = await window.play("Square");
    await findSquare(panel);
    process.kill(editor.gameProcesses()[0].pid, "SIGKILL");
    await panel.reaches("failed");
    assert.match(await panel.text(), /process ended \(SIGKILL\)/);
    await restart(panel);
    await panel.reaches("running");
    await window.keyboard.down("ArrowRight");
    await until(async () => (await panel.pixel(128, 128)) === 0);
    await window.keyboard.up("ArrowRight");
  });
});
