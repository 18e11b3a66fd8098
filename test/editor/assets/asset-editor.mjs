// Drives the sprite, map, sound and song editors with the real mouse and keyboard.
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { ROOT } from "../../setup/shell.mjs";
import { becomes, until } from "../support/wait.mjs";

export const [RED, YELLOW, GREEN, BLUE] = [0xee4458, 0xfcd647, 0x4cc965, 0x4277f0];

/** A PNG whose pixels are what `colourAt` gives, and transparent where that is undefined. */
export function pngOf(width, height, colourAt = () => undefined) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    const colour = colourAt(at % width, Math.floor(at / width));
    png.data.writeUInt32BE(colour === undefined ? 0 : colour * 256 + 255, 4 * at);
  }
  return PNG.sync.write(png);
}

const LETTERS = { [RED]: "r", [YELLOW]: "y", [GREEN]: "g", [BLUE]: "b", 0: "." };

/** Rows of letters, for a `Picture` or for the bytes of a PNG. */
export function artOf(picture, width, height) {
  const { data, ...size } = Buffer.isBuffer(picture) ? PNG.sync.read(picture) : picture;
  return Array.from({ length: height ?? size.height }, (_, y) =>
    Array.from(
      { length: width ?? size.width },
      (_, x) => LETTERS[data.readUIntBE(4 * (y * size.width + x), 3)] ?? "?",
    ).join(""),
  );
}

const framesIn = (window) =>
  window.page.frames().filter((frame) => frame.parentFrame()?.parentFrame());

export const spriteLens = (window, at = 0) =>
  window.page.locator(".codelens-decoration a", { hasText: "Edit Sprite" }).nth(at);

/** Renames a file or a folder that shows in the Explorer. */
export async function rename(window, from, to) {
  const explorer = window.page.locator(".explorer-folders-view");
  await explorer.getByText(from, { exact: true }).click({ button: "right" });
  await window.page.getByRole("menuitem", { name: "Rename..." }).hover();
  await window.keyboard.press("Enter");
  await explorer.locator("input").fill(to);
  await window.keyboard.press("Enter");
}

export class AssetEditor {
  constructor(window, frame, name) {
    Object.assign(this, { window, frame, name, file: path.join(window.workspace, name) });
  }

  /** Does what opens an editor for the file of this name, and returns that once its page shows something. */
  static async opened(window, name, action) {
    const known = new Set(framesIn(window));
    await action();
    const frame = await until(async () => {
      for (const each of framesIn(window)) {
        if (!known.has(each) && (await each.locator("#editor > *").count()) > 0) return each;
      }
    });
    return new AssetEditor(window, frame, name);
  }

  /** Opens a file from the palette: a PNG with Edit Sprite, and any other by its name. */
  static open(window, name) {
    return AssetEditor.opened(window, name, async () => {
      if (!name.endsWith(".png")) return window.openFile(name);
      await window.command("Framepull: Edit Sprite");
      await window.page.getByPlaceholder("Which sprite").waitFor();
      await window.pick(path.basename(name));
    });
  }

  /** Opens the art of a `Sprite.fromText` with the link above it. `at` counts those links in `source`, which must be showing. */
  static async openArt(window, source, at = 0) {
    // VS Code asks for CodeLenses only while the source has the focus.
    await window.tab(path.basename(source)).first().click();
    const editor = await AssetEditor.opened(window, source, () => spriteLens(window, at).click());
    return Object.assign(editor, { name: await window.activeTab() });
  }

  button(name) {
    return this.frame.getByRole("button", { name, exact: true }).first();
  }

  field(name) {
    return this.frame.locator(
      `:is(input, select, textarea)[aria-label="${name}"], input[name="${name}"]`,
    );
  }

  async type(name, text) {
    await this.field(name).click();
    await this.window.keyboard.press("Control+a");
    await this.window.keyboard.type(String(text));
    await this.window.keyboard.press("Tab");
  }

  text() {
    return this.frame.locator("#editor").innerText();
  }

  /** A function that says where the middle of a cell of `side` pixels is in the window. */
  async locator(side = 1) {
    const stage = this.frame.locator("canvas.stage");
    const [box, view] = [await stage.boundingBox(), await stage.getAttribute("data-view")];
    const [left, top, zoom] = view.split(" ").map(Number);
    return ([x, y]) => [
      box.x + left + (x + 0.5) * side * zoom,
      box.y + top + (y + 0.5) * side * zoom,
    ];
  }

  /** Presses at the first cell and moves through the others. With `keepsDown`, it does not let go. */
  async drag(cells, { side, button = "left", keepsDown = false } = {}) {
    const { mouse } = this.window;
    const [first, ...rest] = cells.map(await this.locator(side));
    await mouse.move(...first);
    await mouse.down({ button });
    for (const point of rest) await mouse.move(...point);
    if (!keepsDown) await mouse.up({ button });
  }

  async press(...keys) {
    for (const key of keys) {
      if (/^Control.*\+[sz]$/.test(key)) await this.#activate();
      await this.window.keyboard.press(key);
    }
  }

  /**
   * Save and Undo act on the active editor. VS Code looks only four times a second at which page has the focus, so it
   * learns late of a click, and never of one that follows a click elsewhere as quickly as a test's can.
   */
  async #activate() {
    const name = path.basename(this.name);
    if ((await this.window.activeTab()) !== name) await this.window.tab(name).first().click();
    await becomes(() => this.window.activeTab(), name);
  }

  isDirty(expected = true) {
    const tab = this.window.tab(path.basename(this.name)).first();
    return becomes(async () => (await tab.getAttribute("class")).includes("dirty"), expected);
  }

  /** Saves with the key, and returns the file's bytes. */
  async save() {
    await this.isDirty();
    await this.press("Control+s");
    await this.isDirty(false);
    return this.read();
  }

  read() {
    return fs.readFileSync(this.file);
  }

  screenshot(name) {
    return this.window.page.screenshot({ path: path.join(ROOT, "test-results", `${name}.png`) });
  }
}
