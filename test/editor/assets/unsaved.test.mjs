import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { sharedWindow } from "../support/editor.mjs";
import { becomes, until } from "../support/wait.mjs";
import { artOf, AssetEditor, pngOf, RED, rename } from "./asset-editor.mjs";

/** Its rows show a picture, another picture, text art, and a red pixel for each tone of a sound. */
const GAME = `import { defineGame, palette, Sprite } from "framepull";
const art = Sprite.fromText(\`...\`, { y: palette.yellow });
import one from "./one.png";
import two from "./two.png";
import beep from "./beep.sound.json";

export default defineGame({
  id: "rows",
  title: "Rows",
  fps: 20,
  width: 16,
  height: 16,
  init: () => ({}),
  update() {},
  draw(state, screen) {
    [one, two, art].forEach((sprite, y) => screen.sprite(sprite, 0, y));
    beep.tones.forEach((_, x) => screen.setPixel(x, 3, ${RED}));
  },
});
`;
const SAVED = ["...", "...", "...", "r.."];
const EDITED = ["y..", ".y.", "..y", "rrr"];

describe("Unsaved edits", () => {
  let window;
  beforeEach(async () => (window = await sharedWindow()));

  const read = (name) => fs.readFileSync(path.join(window.workspace, name));
  const shows = (rows, panel) =>
    becomes(async () => artOf(await (panel ?? (await window.panels())[0]).picture(), 3, 4), rows);
  const dirtyTabs = () => window.page.locator(".tabs-container .tab.dirty").count();
  const shownTabs = () => window.page.locator(".tab.active .label-name").allTextContents();

  /** The message is there before the game has its edits, and stays while hidden tabs are shown one by one. */
  async function reloadWithEdits() {
    await window.reload();
    await shows(EDITED);
    await becomes(() => window.page.getByText("Restoring unsaved edits").count(), 0);
  }

  /** Runs the game, and makes an edit in each of its four editors. */
  async function editAll() {
    for (const name of ["one.png", "two.png"]) window.writeFile(name, pngOf(3, 1));
    window.writeFile("beep.sound.json", '{ "tones": [{ "pitch": 440, "duration": 0.1 }] }');
    await window.run("game.ts", GAME);
    await (await AssetEditor.openArt(window, "game.ts")).drag([[2, 0]]);
    await (await AssetEditor.open(window, "one.png")).drag([[0, 0]]);
    await (await AssetEditor.open(window, "beep.sound.json")).button("Coin").click();
    await (await AssetEditor.open(window, "two.png")).drag([[1, 0]]);
    await shows(EDITED);
  }

  it("outlast a reload that comes right after a stroke, and a second one", async () => {
    window.writeFile("kept.png", pngOf(4, 1));
    let editor = await AssetEditor.open(window, "kept.png");
    await editor.drag([[0, 0]]);
    // VS Code's note of this backup outlasts the save, and it makes no other until a second after the next stroke.
    const backups = () => fs.readdirSync(window.home, { recursive: true });
    await until(() => backups().some((name) => /Backups.*vscode-custom-editor./.test(name)));
    await editor.save();
    await editor.button("palette.red").click();
    await editor.drag([[1, 0]]);
    await editor.isDirty();
    editor = await AssetEditor.opened(window, "kept.png", () => window.reload());
    await editor.isDirty();

    // The restored edits are one step of undo.
    const reds = () => editor.frame.getByRole("button", { name: "palette.red" }).count();
    await editor.press("Control+z");
    await becomes(reds, 1);
    await editor.isDirty(false);
    await editor.button("palette.red").click();
    await editor.drag([[2, 0]]);
    await editor.isDirty();
    editor = await AssetEditor.opened(window, "kept.png", () => window.page.reload());
    assert.deepEqual(artOf(editor.read()), ["y..."]);
    assert.deepEqual(artOf(await editor.save()), ["y.r."]);
  });

  it("of hidden tabs are in the game after a reload, and Save All writes them", async () => {
    await editAll();
    await window.tab("game.ts").click();
    await window.keyboard.press("Control+End");
    await window.keyboard.insertText("// typed");
    await window.tab("two.png").click();
    // A second view of it hides behind the game.
    await window.command("View: Split Editor into Next Group");
    await window.newPanel(() => window.tab("Rows").click());
    await window.tab("game.ts").click();
    await until(() =>
      fs
        .readdirSync(window.home, { recursive: true })
        .some((name) => /Backups.*remote./.test(name)),
    );
    const layout = () => Promise.all([window.tabs(), shownTabs(), window.activeTab()]);
    const before = await layout();
    await reloadWithEdits();
    await becomes(layout, before);

    await window.command("File: Save All Files");
    await becomes(dirtyTabs, 0);
    assert.deepEqual(
      ["one.png", "two.png"].flatMap((name) => artOf(read(name))),
      ["y..", ".y."],
    );
    assert.equal(JSON.parse(read("beep.sound.json")).tones.length, 3);
    assert.equal(String(read("game.ts")), `${GAME.replace("`...`", "`..y`")}// typed`);
    await shows(EDITED);
  });

  it("that are discarded after a reload, unseen, leave the game and stay away", async () => {
    await editAll();
    await window.tab("game.ts").first().click();
    await reloadWithEdits();
    await window.command("View: Close All Editors");
    await window.page.getByRole("button", { name: "Don't Save" }).click();
    await becomes(() => window.tabs(), []);
    await window.reload({ byKey: true });
    await shows(SAVED, await window.run("game.ts", GAME));
    assert.deepEqual(await window.tabs(), ["game.ts", "Rows"]);
  });

  it("meet a file that has changed meanwhile, and a file that was missing opens once it is back", async () => {
    for (const name of ["gone.png", "changed.png"]) window.writeFile(name, pngOf(2, 1));
    await AssetEditor.open(window, "gone.png");
    await window.openFile(".vscode/settings.json");
    let editor = await AssetEditor.open(window, "changed.png");
    await editor.drag([[0, 0]]);
    await editor.isDirty();
    editor = await AssetEditor.opened(window, "changed.png", async () => {
      window.page.once("request", () => {
        window.writeFile("changed.png", pngOf(3, 1));
        fs.rmSync(path.join(window.workspace, "gone.png"));
      });
      await window.reload();
    });
    await editor.button("Keep My Edits").click();
    assert.deepEqual(artOf(await editor.save()), ["y."]);

    editor = await AssetEditor.opened(window, "gone.png", () => window.tab("gone.png").click());
    assert.match(await editor.text(), /gone.png cannot be opened: The file is gone/);
    window.writeFile("gone.png", pngOf(5, 1));
    await until(async () => /5×1/.test(await editor.text()));
  });

  it("go with a folder that is renamed, and stay unsaved when a rename fails", async () => {
    window.writeFile("old/moved.png", pngOf(2, 1));
    window.writeFile("file", "");
    const first = await AssetEditor.open(window, "old/moved.png");
    await first.drag([[0, 0]]);
    await first.isDirty();
    await rename(window, "old", "file/new");
    await until(async () => (await window.notifications()).length > 0);
    await first.isDirty();
    assert.deepEqual(artOf(first.read()), [".."]);

    const editor = await AssetEditor.opened(window, "new/moved.png", () =>
      rename(window, "old", "new"),
    );
    await becomes(() => window.tabs(), ["moved.png"]);
    assert.deepEqual(artOf(await editor.save()), ["y."]);
    assert.ok(!fs.existsSync(first.file));
  });

  it("are in an export, which offers to save the code that it lacks", async () => {
    await editAll();
    await window.tab("game.ts").first().click();
    await window.keyboard.press("Control+End");
    await window.keyboard.insertText("one.data.fill(0xff4277f0);");
    await window.page.locator(".part.sidebar .title-label").click();
    await window.command("Framepull: Export to HTML");
    const field = window.page.locator(".quick-input-box input");
    await until(async () => (await field.inputValue()).endsWith("rows.html"));
    await window.choices.first().waitFor();
    await window.keyboard.press("Enter");
    const button = (name) =>
      window.page.locator(".notification-toast").getByRole("button", { name, exact: true });
    await shows(EDITED, await window.newPanel(() => button("Open").click()));
    assert.deepEqual(artOf(read("one.png")), ["..."]);

    assert.match(`${await window.notifications()}`, /lacks the unsaved changes in game.ts/);
    await button("Save and Export Again").click();
    await shows(["bbb", ...EDITED.slice(1)], await window.newPanel(() => button("Open").click()));
  });
});
