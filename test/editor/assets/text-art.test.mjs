import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { sharedWindow } from "../support/editor.mjs";
import { becomes, until } from "../support/wait.mjs";
import { artOf, AssetEditor, rename } from "./asset-editor.mjs";

/** It shows the hero in its first row, and the foe in its second. */
const game = (hero, foe, foeX = 0) => `import { defineGame, palette, Sprite } from "framepull";
const KEY = { r: palette.red, y: palette.yellow };
const hero = Sprite.fromText(\`${hero}\`, KEY);
const foe = Sprite.fromText(\`${foe}\`, KEY);

export default defineGame({
  fps: 20,
  width: 16,
  height: 16,
  init: () => ({}),
  update() {},
  draw(state, screen) {
    screen.sprite(hero, 0, 0);
    screen.sprite(foe, ${foeX}, 1);
  },
});
`;

describe("Text art", () => {
  let window;
  beforeEach(async () => (window = await sharedWindow()));

  const read = (name) => fs.readFileSync(path.join(window.workspace, name), "utf8");
  const code = () => window.page.locator(".view-lines").first().innerText();
  const shows = (panel, ...rows) =>
    becomes(async () => artOf(await panel.picture(), 4, rows.length), rows);

  /** Types in the source, at a line and a column. */
  async function type(place, text) {
    await window.tab("game.ts").first().click();
    await window.command("Go to Line/Column...");
    await window.page.locator(".quick-input-box input").fill(`:${place}`);
    await window.keyboard.press("Enter");
    await window.keyboard.insertText(text);
  }

  it("undoes and discards its own strokes, and never the code", async () => {
    const panel = await window.run("game.ts", game("r...", "r"));
    await type("5:1", "// typed");
    const editor = await AssetEditor.openArt(window, "game.ts");
    await editor.drag([[1, 0]]);
    await shows(panel, "ry..");
    await editor.press("Control+z", "Control+z", "Control+z");
    await shows(panel, "r...");
    await editor.drag([[2, 0]]);
    await shows(panel, "r.y.");
    await window.tab("game.ts").first().click();
    await until(async () => /typed/.test(await code()));

    await window.tab(editor.name).last().click({ button: "middle" });
    await window.page.getByRole("button", { name: "Don't Save" }).click();
    await shows(panel, "r...");
    await window.tab("game.ts").click();
    await window.keyboard.press("Control+s");
    await becomes(() => read("game.ts"), game("r...", "r").replace("\n\n", "\n// typed\n"));
  });

  it("keeps unsaved strokes with their frame when another is put in front of it", async () => {
    const frames = (...rows) =>
      game("r", "r")
        .replace(
          /const hero.*\n.*/,
          `const walk = [${rows.map((row) => `Sprite.fromText(\`${row}\`, KEY)`)}];`,
        )
        .replace(/screen.sprite.*\n.*/, "walk.forEach((frame, y) => screen.sprite(frame, 0, y));");
    const panel = await window.run("game.ts", frames("r...", "rr.."));
    const editor = await AssetEditor.openArt(window, "game.ts", 1);
    await editor.drag([[3, 0]]);
    await shows(panel, "r...", "rr.y");
    window.writeFile("game.ts", frames("yyyy", "r...", "rr.."));
    await shows(panel, "yyyy", "r...", "rr.y");
    await window.tab("game.ts").first().click();
    await until(async () => /yyyy/.test(await code()));
    await editor.press("Control+s");
    await becomes(() => read("game.ts"), frames("yyyy", "r...", "rr.y"));
    await editor.isDirty(false);
  });

  it("has a tab for each picture, whose strokes outlast a save, a revert and a close of the code", async () => {
    const panel = await window.run("game.ts", game("r...", "r."));
    const hero = await AssetEditor.openArt(window, "game.ts", 0);
    await hero.drag([[3, 0]]);
    const foe = await AssetEditor.openArt(window, "game.ts", 1);
    await foe.drag([[1, 0]]);
    await shows(panel, "r..y", "ry..");
    assert.deepEqual([hero.name, foe.name], ["hero (text art)", "foe (text art)"]);
    await foe.screenshot("two-arts");

    await type("14:24", "2 + ");
    await window.keyboard.press("Control+s");
    await shows(panel, "r..y", "..ry");
    assert.equal(read("game.ts"), game("r...", "r.", "2 + 0"));
    await type("5:1", "half typed");
    await window.tab("game.ts").click({ button: "middle" });
    await window.page.getByRole("button", { name: "Don't Save" }).click();
    await window.tab("game.ts").waitFor({ state: "detached" });

    assert.equal(String(await foe.save()), game("r...", "ry", "2 + 0"));
    await hero.isDirty();
    await foe.press("Control+z");
    await shows(panel, "r..y", "..r.");
    await window.command("File: Save All Files");
    await becomes(() => read("game.ts"), game("r..y", "r.", "2 + 0"));
    await hero.isDirty(false);
    await foe.isDirty(false);
    assert.deepEqual(await window.notifications(), []);
  });

  it("follows what is typed in it, asks before it saves over that, and refuses a stroke that text cannot hold", async () => {
    window.writeFile("game.ts", game("r", "r."));
    await window.openFile("game.ts");
    const editor = await AssetEditor.openArt(window, "game.ts");
    const says = (pattern) => until(async () => pattern.test(await editor.text()));
    await type("3:31", "..");
    await says(/3×1/);
    await window.tab(editor.name).click();
    await editor.drag([[0, 0]]);
    await editor.isDirty();
    await type("3:31", "r");
    await window.tab(editor.name).click();
    await editor.button("Keep My Edits").click();
    await type("5:1", "// typed");
    assert.equal(String(await editor.save()), game("y.r", "r.").replace("\n\n", "\n// typed\n"));

    fs.writeFileSync(editor.file, game("y.r", "r.").replace("const hero", "const knight"));
    await says(/game.ts has no Sprite.fromText art called hero/);
    fs.writeFileSync(editor.file, game("y.", "r").replace("r: palette", '".": palette'));
    await says(/2×1/);
    await editor.drag([[0, 0]], { button: "right" });
    await until(async () => /cannot have transparent pixels/.test(await window.notifications()));
    await editor.isDirty(false);
  });

  it("keeps its strokes when its source or that folder is renamed, and runs its game", async () => {
    window.writeFile("old/game.ts", game("r...", "r"));
    await window.openFile("old/game.ts");
    const first = await AssetEditor.openArt(window, "old/game.ts");
    await first.drag([[1, 0]]);
    await first.isDirty();
    await AssetEditor.opened(window, "", () => rename(window, "game.ts", "勇者.ts"));
    await first.isDirty();
    const editor = await AssetEditor.opened(window, first.name, () => rename(window, "old", "new"));
    await editor.isDirty();
    await becomes(() => window.tabs(), ["勇者.ts", "hero (text art)"]);
    await shows(await window.runCurrentGame(), "ry..");
    await editor.press("Control+s");
    await becomes(() => read("new/勇者.ts"), game("ry..", "r"));
    assert.ok(!fs.existsSync(path.join(window.workspace, "old")));
  });

  it("is saved as a PNG by Save As", async () => {
    window.writeFile("game.ts", game("r.", "r"));
    await window.openFile("game.ts");
    const editor = await AssetEditor.openArt(window, "game.ts");
    await editor.drag([[1, 0]]);
    await editor.isDirty();
    await window.command("File: Save As...");
    const input = window.page.locator(".quick-input-box input");
    await until(async () => (await input.inputValue()).startsWith("/"));
    await editor.screenshot("art-save-as");
    await input.fill(path.join(window.workspace, "hero.png"));
    const copy = await AssetEditor.opened(window, "hero.png", () => window.keyboard.press("Enter"));
    assert.deepEqual([artOf(copy.read()), read("game.ts")], [["ry"], game("r.", "r")]);
  });
});
