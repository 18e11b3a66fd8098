import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { editor as server, sharedWindow } from "../support/editor.mjs";
import { whileStopped } from "../support/processes.mjs";
import { becomes, until } from "../support/wait.mjs";
import { artOf, AssetEditor, BLUE, pngOf, RED, spriteLens } from "./asset-editor.mjs";

/** It shows the picture in its corner, and beside that a blue pixel once Z has been pressed. */
const game = (top) => `import { defineGame, palette, Sprite } from "framepull";
${top}

export default defineGame({
  fps: 20,
  width: 16,
  height: 16,
  init: () => ({ isMarked: false }),
  update(state, { input }) {
    state.isMarked ||= input.down("a");
  },
  draw(state, screen) {
    screen.sprite(hero, 0, 0);
    if (state.isMarked) screen.setPixel(15, 15, 0x4277f0);
  },
});
`;

describe("The sprite editor", () => {
  let window;
  beforeEach(async () => (window = await sharedWindow()));

  async function runMarked(top, entry = "絵 art/game.ts") {
    const panel = await window.run(entry, game(top));
    await panel.canvas.click();
    await window.keyboard.down("z");
    await becomes(() => panel.pixel(15, 15), BLUE);
    await window.keyboard.up("z");
    // VS Code asks for CodeLenses only while the source has the focus.
    await window.tab("game.ts").click();
    const shows = (...rows) =>
      becomes(async () => {
        const picture = await panel.picture();
        return [picture.at(15, 15), ...artOf(picture, rows[0].length, rows.length)];
      }, [BLUE, ...rows]);
    return shows;
  }

  const lens = () => spriteLens(window);

  it("changes the running game under the brush, with undo, redo, revert, the disk and a rename", async () => {
    window.configure({ "framepull.restartOnSave": true });
    const first = pngOf(4, 2, (x, y) => (x + y === 0 ? RED : undefined));
    window.writeFile("絵 art/hero.png", first);
    const shows = await runMarked('import hero from "./hero.png";');
    let editor = await AssetEditor.opened(window, "絵 art/hero.png", () => lens().click());

    await editor.drag(
      [
        [0, 1],
        [2, 1],
      ],
      { keepsDown: true },
    );
    await shows("r...", "yyy.");
    await window.mouse.up();
    await editor.isDirty();
    assert.deepEqual(editor.read(), first);
    await editor.screenshot("sprite-beside-game");
    await editor.press("Control+z");
    await shows("r...", "....");
    await editor.isDirty(false);
    await editor.press("Control+Shift+z");
    await shows("r...", "yyy.");
    await window.command("File: Revert File");
    await shows("r...", "....");

    await editor.drag([[3, 0]]);
    assert.deepEqual(artOf(await editor.save()), ["r..y", "...."]);
    await shows("r..y", "....");
    window.configure({});

    // With nothing unsaved, the disk's change shows, and a redo does not take it back.
    await editor.drag([[2, 0]]);
    await editor.isDirty();
    await editor.press("Control+z");
    await editor.isDirty(false);
    fs.writeFileSync(
      editor.file,
      pngOf(5, 2, (x) => (x === 1 ? RED : undefined)),
    );
    await until(async () => /5×2/.test(await editor.text()));
    await editor.press("Control+Shift+z");
    assert.deepEqual(artOf(await editor.save()), [".r...", ".r..."]);
    await editor.drag([[4, 1]]);
    await editor.isDirty();
    const theirs = pngOf(3, 2, () => RED);
    fs.writeFileSync(editor.file, theirs);
    await editor.button("Keep My Edits").waitFor();
    await editor.screenshot("sprite-conflict");
    await editor.press("Control+s");
    await window.page.getByRole("button", { name: "Cancel" }).click();
    assert.deepEqual(editor.read(), theirs);
    await editor.button("Load the File").click();
    await until(async () => /3×2/.test(await editor.text()));
    await editor.isDirty(false);

    await editor.drag([[1, 1]]);
    await editor.isDirty();
    editor = await AssetEditor.opened(window, "絵 art/勇者.png", async () => {
      await window.command("File: Reveal Active File in Explorer View");
      await window.page
        .locator(".explorer-folders-view .focused.selected", { hasText: "hero.png" })
        .waitFor();
      await editor.press("F2");
      await window.page.locator(".explorer-folders-view input").fill("勇者.png");
      await editor.press("Enter");
    });
    await editor.isDirty();
    await editor.button("Fit").click();
    assert.deepEqual(artOf(await editor.save()), ["rrr", "ryr"]);
  });

  it("reaches a hosted match and its guest, and takes its strokes back when it is closed", async () => {
    window.writeFile(
      "hero.png",
      pngOf(2, 1, () => RED),
    );
    const source = game('import hero from "./hero.png";').replace(
      "width:",
      'players: 2, netcode: "rollback", width:',
    );
    window.writeFile("game.ts", source);
    await window.openFile("game.ts");
    await window.command("Framepull: Preview Match");
    await window.pick("1 guest");
    await window.pick("150 ms");
    await becomes(async () => (await window.panels()).length, 2);
    const panels = await window.panels();
    const allShow = (row) =>
      becomes(
        () => Promise.all(panels.map(async (panel) => artOf(await panel.picture(), 2, 1)[0])),
        [row, row],
      );
    await allShow("rr");
    await window.tab("game.ts").click();
    const editor = await AssetEditor.open(window, "hero.png");
    await editor.drag([
      [0, 0],
      [1, 0],
    ]);
    await allShow("yy");
    await window.command("View: Revert and Close Editor");
    await allShow("rr");
  });

  it("makes a sprite of the size that is asked for, and adds, duplicates and deletes its frames", async () => {
    window.writeFile("game.ts", game(""));
    await window.openFile("game.ts");
    const editor = await AssetEditor.opened(window, "hero.png", async () => {
      await window.command("Framepull: New Sprite");
      await window.page.getByPlaceholder("hero").fill("hero");
      await window.keyboard.press("Enter");
      await window.page.getByPlaceholder("16x16").fill("0x2");
      await window.page.getByText("A side has 1 to 4096 pixels.").first().waitFor();
      await window.page.getByPlaceholder("16x16").fill("3 x 2");
      await window.keyboard.press("Enter");
    });
    const gives = async (width, ...rows) => {
      await editor.frame.getByText(`${width}×2`).waitFor();
      assert.deepEqual(artOf(await editor.save()), rows);
    };
    assert.ok(await editor.button("Delete Frame").isDisabled());
    await editor.drag([[0, 0]]);
    await editor.button("Duplicate Frame").click();
    await gives(6, "y..y..", "......");
    await editor.drag([[1, 1]]);
    await editor.press("a");
    await gives(9, "y.....y..", ".y.......");
    await editor.press("Shift+d", ",", "Shift+d");
    await gives(3, "y..", "...");
    await editor.press("Control+z");
    await gives(6, "y..y..", ".y....");
  });

  it("has every tool, by its key", async () => {
    window.writeFile("a.png", pngOf(8, 8));
    const editor = await AssetEditor.open(window, "a.png");
    const gives = async (...rows) =>
      assert.deepEqual(artOf(await editor.save(), rows[0].length, rows.length), rows);
    const use = async (key, ...cells) => (await editor.press(key), editor.drag(cells));
    await editor.button("palette.red").click();
    await use("o", [0, 0], [4, 4]);
    await editor.button("palette.green").click();
    await use("g", [2, 2]);
    await use("l", [7, 0], [5, 2]);
    await use("e", [2, 0]);
    await use("i", [0, 2]);
    await use("u", [5, 3], [7, 5]);
    await gives(".r.r...g", "rgggr.g.", "rgggrg..", "rgggrrrr", ".rrr.r.r", ".....rrr");

    await editor.type("Hex", "#4277f0");
    await editor.button("Replace Colour").click();
    await editor.drag([[1, 1]]);
    await use("m", [5, 0], [7, 2]);
    await editor.press("Shift+h");
    await editor.drag([
      [6, 1],
      [6, 4],
    ]);
    await editor.press("ArrowDown");
    await gives(".r.r....", "rbbbr...", "rbbbr...", "rbbbrrrr", ".rrr.b.r", ".....rbr", ".......b");

    await editor.press("Control+a", "Delete", "Escape");
    await use("b", [0, 0]);
    await editor.drag([[3, 3]], { keepsDown: true });
    await editor.press("Escape");
    await window.mouse.up();
    await window.keyboard.down("Shift");
    await editor.drag([[3, 0]]);
    await window.keyboard.up("Shift");
    await gives("bbbb", "....");

    await editor.press("Control+a", "Delete", "Escape", "x");
    await use("b", [0, 0], [1, 0]);
    await use("m", [0, 0], [2, 1]);
    await editor.press("Control+c", "Delete", "Escape", "Control+v");
    await until(async () => /3×2 selected/.test(await editor.text()));
    await editor.press("r");
    await gives(".b....bb", ".b......");

    await editor.press("Shift+r");
    await editor.type("Width", 10);
    await editor.button("Top right").click();
    await editor.screenshot("sprite-resize");
    await editor.frame.locator("dialog").getByRole("button", { name: "Resize" }).click();
    await gives("...b....bb");

    const view = () => editor.frame.locator("canvas.stage").getAttribute("data-view");
    const fitted = await view();
    await editor.press("-");
    await editor.drag(
      [
        [1, 1],
        [3, 3],
      ],
      { button: "middle" },
    );
    assert.notEqual(await view(), fitted);
    await editor.press("0");
    await becomes(view, fitted);

    await editor.type("Frame width", 5);
    await editor.type("Frames", "0-1");
    const preview = () =>
      editor.frame.locator("canvas.preview").evaluate((canvas) => canvas.toDataURL());
    const seen = new Set();
    await until(async () => seen.add(await preview()).size === 2);
  });

  it("shows, saves and undoes a stroke that crosses the bands of a large sheet", async () => {
    // Its first band ends in the middle of row 109.
    window.writeFile("large.png", pngOf(300, 300));
    const editor = await AssetEditor.open(window, "large.png");
    const [x, ys] = [150, [100, 109, 110, 120]];
    await editor.type("Size", 9);
    await editor.drag([90, 105, 130].map((y) => [x, y]));
    const stage = editor.frame.locator("canvas.stage");
    const shown = () =>
      stage.evaluate(
        (canvas, [x, ys]) => {
          const [left, top, zoom] = canvas.dataset.view.split(" ").map(Number);
          const at = (y) =>
            canvas.getContext("2d").getImageData(left + x * zoom, top + (y + 0.5) * zoom, 1, 1);
          return ys.map((y) => at(y).data[0] > 220 && at(y).data[2] < 100);
        },
        [x, ys],
      );
    await becomes(shown, [true, true, true, true]);
    const column = artOf(await editor.save()).map((row) => row[x]);
    assert.match(column.join(""), /^\.{84,88}y{47,51}\.+$/);
    await editor.press("Control+z");
    await becomes(shown, [false, false, false, false]);
  });

  it("edits text art in its source, and gives colours a swatch", async () => {
    const art = (rows, more = "") =>
      `const hero = Sprite.fromText(\r\n  \`\r\n  ${rows.join("\r\n  ")}\r\n  \`,\r\n  { "#": palette.red${more} },\r\n);`;
    const other = "const foe = Sprite.fromText(`o`, { o: 0x102030 });\r\n";
    const shows = await runMarked(other + art(["#..", "..."]));
    await window.page.locator(".colorpicker-color-decoration").first().waitFor();
    const editor = await AssetEditor.openArt(window, "絵 art/game.ts", 1);
    await editor.drag(
      [
        [1, 1],
        [2, 1],
      ],
      { keepsDown: true },
    );
    await shows("r..", ".yy");
    await window.mouse.up();
    await editor.drag([[0, 0]], { button: "right" });
    await shows("...", ".yy");
    await editor.screenshot("text-art");
    await editor.press("Control+z");
    await shows("r..", ".yy");
    const saved = String(await editor.save()).replaceAll("\r", "");
    assert.equal(
      saved,
      game(other + art(["#..", ".yy"], ", y: palette.yellow")).replaceAll("\r", ""),
    );
    await editor.button("Show the Code").click();
    await window.page.locator(".statusbar-item", { hasText: "Ln 3, Col 14" }).waitFor();
  });

  it("saves a stroke that is drawn during a slow save", async () => {
    window.writeFile("hero.png", pngOf(3, 1));
    const shows = await runMarked('import hero from "./hero.png";', "game.ts");
    const editor = await AssetEditor.opened(window, "hero.png", () => lens().click());
    await editor.drag([[0, 0]]);
    await editor.save();
    const { pid } = server.processes().find(({ command }) => command.includes("formats.js"));
    await whileStopped(pid, async () => {
      await editor.drag([[1, 0]]);
      await editor.press("Control+s");
      await shows("yy.");
      await editor.drag([[2, 0]]);
      await shows("yyy");
    });
    await editor.isDirty(false);
    assert.deepEqual(artOf(editor.read()), ["yyy"]);
  });

  it("stays unsaved when a new stroke has taken the place of the saved one", async () => {
    window.writeFile("branch.png", pngOf(5, 1));
    const shows = await runMarked('import hero from "./branch.png";', "game.ts");
    const editor = await AssetEditor.opened(window, "branch.png", () => lens().click());
    const draw = async (x, row) => (await editor.drag([[x, 0]]), shows(row));
    const undo = async (row) => (await editor.press("Control+z"), shows(row));
    await draw(0, "y....");
    await editor.save();
    await undo(".....");
    await draw(1, ".y...");
    await editor.isDirty();
    await draw(2, ".yy..");
    await undo(".y...");
    assert.deepEqual(artOf(await editor.save()), [".y..."]);

    // After this revert, VS Code's saved place lies beyond the end of its stack.
    await draw(2, ".yy..");
    await editor.save();
    await undo(".y...");
    await undo(".....");
    await draw(3, "...y.");
    await window.command("File: Revert File");
    await shows(".yy..");
    const { mtimeMs } = fs.statSync(editor.file);
    await editor.press("Control+s");
    await until(() => fs.statSync(editor.file).mtimeMs > mtimeMs);
    await draw(4, ".yy.y");
    await undo(".yy..");
    await editor.press("Control+Shift+z");
    await shows(".yy.y");
    // That save may have lasted long enough to take the stroke too.
    await editor.isDirty(artOf(editor.read())[0] !== ".yy.y");
  });

  it("undoes the last stroke alone, though VS Code has not heard of it yet", async () => {
    window.writeFile("late.png", pngOf(3, 1));
    const shows = await runMarked('import hero from "./late.png";', "game.ts");
    const editor = await AssetEditor.opened(window, "late.png", () => lens().click());
    await editor.drag([[0, 0]]);
    await editor.save();
    // A stopped extension host stands for a slow link. The dirty mark shows that VS Code has taken the undo.
    const [{ parent }] = server.gameProcesses();
    await whileStopped(parent, async () => {
      await editor.drag([[1, 0]]);
      await editor.press("Control+z");
      await editor.isDirty();
    });
    await editor.isDirty(false);
    await editor.drag([[2, 0]]);
    await shows("y.y");
    await editor.press("Control+z");
    await shows("y..");
    await editor.press("Control+z");
    await shows("...");
  });

  it("keeps unsaved strokes through a reload of the window", async () => {
    window.writeFile("kept.png", pngOf(2, 1));
    let editor = await AssetEditor.open(window, "kept.png");
    await editor.drag([[1, 0]]);
    await editor.isDirty();
    // VS Code lets a window go once it has noted which backup belongs to which file.
    const backups = () =>
      fs
        .readdirSync(window.home, { recursive: true })
        .filter((name) => /Backups.*vscode-custom-editor./.test(name));
    await until(() => backups().length > 0);
    editor = await AssetEditor.opened(window, "kept.png", () => window.reload());
    assert.deepEqual(artOf(editor.read()), [".."]);
    // Back at the bottom of the undo stack, the restored stroke is still unsaved.
    await editor.button("palette.red").click();
    await editor.drag([[0, 0]]);
    const reds = () => editor.frame.getByRole("button", { name: "palette.red" }).count();
    await becomes(reds, 2);
    await editor.press("Control+z");
    await becomes(reds, 1);
    assert.deepEqual(artOf(await editor.save()), [".y"]);
  });

  it("leaves PNGs to VS Code, and saves a copy of one that it cannot keep whole", async () => {
    window.writeFile("plain.png", pngOf(1, 1));
    await window.openFile("plain.png");
    await until(async () => {
      for (const frame of window.page.frames())
        if ((await frame.locator("body.image img").count()) > 0) return true;
    });

    const bytes = PNG.sync.write(
      { width: 1, height: 1, data: Buffer.alloc(8, 200) },
      { bitDepth: 16 },
    );
    window.writeFile("deep.png", bytes);
    const editor = await AssetEditor.opened(window, "deep.png", async () => {
      await window.page
        .locator(".explorer-folders-view")
        .getByText("deep.png")
        .click({ button: "right" });
      const item = window.page.getByRole("menuitem", { name: "Edit Sprite" });
      await item.hover();
      await window.keyboard.press("Enter");
    });
    assert.match(await editor.text(), /Read-only\. It has 16 bits for each channel/);
    await editor.drag([[0, 0]]);
    await window.command("File: Save As...");
    const input = window.page.locator(".quick-input-box input");
    await until(async () => (await input.inputValue()).endsWith("deep.png"));
    await input.fill(path.join(window.workspace, "copy.png"));
    const copy = await AssetEditor.opened(window, "copy.png", () => window.keyboard.press("Enter"));
    assert.deepEqual(copy.read(), bytes);
  });
});
