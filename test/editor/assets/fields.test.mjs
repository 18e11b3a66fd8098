import assert from "node:assert/strict";
import { sharedWindow } from "../support/editor.mjs";
import { becomes } from "../support/wait.mjs";
import { AssetEditor, pngOf } from "./asset-editor.mjs";

const BARS = "C4 . . . . . . . | E4 . . . . . . .";
const SONG = JSON.stringify({ tempo: 120, tracks: [{ name: "Tune", notes: BARS }] });
const MAP = JSON.stringify({
  orientation: "orthogonal",
  ...{ width: 1, height: 1, tilewidth: 16, tileheight: 16, tilesets: [] },
  layers: [{ id: 1, name: "ground", data: [0] }],
  properties: [{ name: "hint", type: "string", value: "" }],
});

describe("A field of an editor", () => {
  let window;
  beforeEach(async () => (window = await sharedWindow()));

  function open(name, content) {
    window.writeFile(name, content);
    return AssetEditor.open(window, name);
  }

  /** Types over a field's text, and stays in the field. */
  async function begin(editor, name, text) {
    await editor.field(name).click();
    await editor.press("Control+a");
    await window.keyboard.type(text);
  }

  const shows = (editor, name, text) => becomes(() => editor.field(name).inputValue(), text);

  it("is one step of undo, and does no harm with a number that is half typed", async () => {
    const editor = await open("theme.song.json", SONG);
    await begin(editor, "Tempo", "135");
    await editor.isDirty();
    await editor.press("Control+z");
    await shows(editor, "Tempo", "120");
    await editor.isDirty(false);
    await editor.press("Control+Shift+z");
    await shows(editor, "Tempo", "135");

    await editor.type("Name", "Lead guitar");
    await editor.type("Bars", 12);
    const [{ name, notes }] = JSON.parse(await editor.save()).tracks;
    assert.deepEqual(
      [name, notes.startsWith(BARS), notes.split("|").length],
      ["Lead guitar", true, 12],
    );
    for (const [field, text] of Object.entries({ Bars: "2", Name: "Tune", Tempo: "120" })) {
      await editor.press("Control+z");
      await shows(editor, field, text);
    }
  });

  it("is saved in the middle of typing, and takes the letters that follow", async () => {
    const editor = await open("level.tmj", MAP);
    await begin(editor, "Layer name", "roof");
    assert.equal(JSON.parse(await editor.save()).layers[0].name, "roof");
    await window.keyboard.type(" tops");
    await editor.isDirty();
    await shows(editor, "Layer name", "roof tops");
    await editor.press("Control+z");
    await shows(editor, "Layer name", "roof");
    await editor.isDirty(false);

    await editor.button("Tile and Map Settings").click();
    await begin(editor, "Value of hint", "Go left");
    await editor.press("Escape");
    await shows(editor, "Value of hint", "");
    await editor.isDirty(false);
    // On the way, #123 is a colour and #1234 is none.
    await begin(editor, "Colour", "#123456");
    assert.equal(JSON.parse(await editor.save()).backgroundcolor, "#123456");
  });

  for (const [how, close] of [
    ["its key", () => window.keyboard.press("Control+w")],
    ["the mouse", () => window.tab("theme.song.json").click({ button: "middle" })],
  ]) {
    it(`is not lost when its tab is closed with ${how}`, async () => {
      const editor = await open("theme.song.json", SONG);
      await begin(editor, "Tempo", "96");
      await editor.isDirty();
      await close();
      await window.page
        .getByRole("dialog")
        .getByRole("button", { name: "Save", exact: true })
        .click();
      await becomes(() => JSON.parse(editor.read()).tempo, 96);
    });
  }

  it("that is only a setting leaves the file alone, and is remembered", async () => {
    const editor = await open("hero.png", pngOf(32, 16));
    await begin(editor, "Frame width", "8");
    await editor.press("Control+z");
    await shows(editor, "Frame width", "16");
    await begin(editor, "Speed", "24");
    await editor.isDirty(false);
    await window.tab("hero.png").click({ button: "middle" });
    await window.tab("hero.png").waitFor({ state: "detached" });
    await shows(await AssetEditor.open(window, "hero.png"), "Speed", "24");
  });
});
