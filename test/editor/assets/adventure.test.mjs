import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../../setup/shell.mjs";
import { sharedWindow } from "../support/editor.mjs";
import { until } from "../support/wait.mjs";
import { startAdventure } from "./adventure.mjs";
import { AssetEditor } from "./asset-editor.mjs";

const [CYAN, PURPLE] = [0x45d9ec, 0xa95ce8];

describe("The drawing tutorial", () => {
  it("can be followed, in a light theme and one of high contrast", async () => {
    const window = await sharedWindow();
    window.configure({ "workbench.colorTheme": "Default Light Modern" });
    const { panel, file } = await startAdventure(window);
    const count = async (colour) => (await panel.picture()).find(colour)?.count ?? 0;
    const gains = async (colour, action) => {
      const before = await count(colour);
      await action();
      await until(async () => (await count(colour)) > before + 15);
    };

    const hero = await AssetEditor.open(window, file("hero.png"));
    await hero.button("palette.cyan").click();
    await hero.press("k", "n");
    await gains(CYAN, () => hero.drag([[8, 3]]));
    await hero.screenshot("adventure-sprite");
    await hero.save();

    const map = await AssetEditor.open(window, file("world.tmj"));
    const [, left, top] = (
      await until(async () => /looks at (\d+), (\d+)/.exec(await map.text()))
    ).map((pixels) => Math.round(pixels / 16));
    await map.button("Follow the Game").click();
    await map.press("+", "o");
    await map.drag([[left + 14, top + 5]], { side: 16 });
    await gains(PURPLE, () => map.type("Class", "foe"));
    await map.screenshot("adventure-map");
    await map.save();

    window.configure({ "workbench.colorTheme": "Default High Contrast" });
    const song = await AssetEditor.open(window, file("meadow.song.json"));
    await song.frame.locator("body.vscode-high-contrast #editor").waitFor();
    await song.screenshot("adventure-song");

    await window.openFile(file("game.ts"));
    const sound = await AssetEditor.opened(window, file("footstep.sound.json"), async () => {
      await window.command("Framepull: New Sound");
      await window.page.getByPlaceholder("jump").fill("footstep");
      await window.keyboard.press("Enter");
    });
    await sound.button("Hit").click();
    await sound.screenshot("adventure-sound");
    await sound.save();
    const [, line] = /```ts\n(.*)\n/.exec(
      fs.readFileSync(path.join(ROOT, "docs/drawing-tutorial.md"), "utf8"),
    );
    const source = fs.readFileSync(path.join(window.workspace, file("game.ts")), "utf8");
    window.writeFile(
      file("game.ts"),
      source.replace(
        "moveHero(state, input);",
        `$&${line.replace("sound.play(footstep)", "($&, context.window.setCaption('Step'))")}`,
      ),
    );
    await panel.canvas.click();
    await window.keyboard.down("ArrowLeft");
    await window.tab("Step").waitFor();
    await window.keyboard.up("ArrowLeft");
    assert.equal(await panel.state(), "running");
  });
});
