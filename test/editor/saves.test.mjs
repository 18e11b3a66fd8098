import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { editor, sharedWindow } from "./support/editor.mjs";
import { eventually, until } from "./support/wait.mjs";

const YELLOW = 0xfcd647;
const RED = 0xee4458;

/** The pixels of a colour in a part of the screen, as text that two pictures can be compared by. */
function stencil(picture, colour, { x, y, width, height }) {
  let text = "";
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) {
      text += picture.at(column, row) === colour ? "#" : " ";
    }
  }
  return text.trim();
}

const titleBest = async (panel) =>
  stencil(await panel.picture(), YELLOW, { x: 64, y: 88, width: 128, height: 12 });

const showsGameOver = async (panel) =>
  stencil(await panel.picture(), RED, { x: 72, y: 70, width: 112, height: 1 }).length === 112;

async function openBlocks(window) {
  const panel = await window.play("Blocks");
  await until(async () => (await panel.picture()).width === 256);
  return panel;
}

describe("Blocks' high score", () => {
  let window, folder, file;

  beforeEach(async () => {
    window = await sharedWindow();
    folder = path.join(editor.storageFolder, "saves");
    file = path.join(folder, "blocks.json");
    fs.rmSync(folder, { recursive: true, force: true });
  });

  it("is set by a round played to its end, and is there when the game opens again", async () => {
    let panel = await openBlocks(window);
    assert.equal(await titleBest(panel), "");
    await window.keyboard.press("Enter");
    // Space also starts the next round, so the pieces that fill the well come down by the arrow.
    for (let piece = 0; piece < 9; piece++) {
      await panel.frames(4);
      await window.keyboard.press("Space");
    }
    await window.keyboard.down("ArrowDown");
    await until(() => showsGameOver(panel));
    await window.keyboard.up("ArrowDown");
    await window.reset();
    await until(() => editor.processes().length === 0);
    await eventually(() => assert.ok(JSON.parse(fs.readFileSync(file)).data.highScore > 0));

    panel = await openBlocks(window);
    await until(() => titleBest(panel));
  });

  it("is set aside and reported when its file is damaged, and the game goes on", async () => {
    const damaged = '{"format":1,"data":{"highScore":12';
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(file, damaged);
    const panel = await openBlocks(window);
    await eventually(async () => assert.match(await panel.text(), /saved data was damaged/));
    const aside = fs.readdirSync(folder).find((name) => name.includes("damaged"));
    assert.ok((await panel.text()).includes(aside));

    await until(async () => {
      await window.keyboard.press("Space");
      return fs.existsSync(file);
    });
    assert.equal(fs.readFileSync(path.join(folder, aside), "utf8"), damaged);
  });
});
