import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "jsonc-parser";
import { ROOT } from "../../setup/shell.mjs";
import { Probe } from "../authoring/probe.mjs";
import { TimeBar } from "../rewind/time-bar.mjs";
import { openWindow } from "../support/editor.mjs";
import { becomes, eventually, until } from "../support/wait.mjs";

const DEFAULT_KEYS = fileURLToPath(new URL("default-keys", import.meta.url));

/**
 * The workbench takes its platform from the browser's user agent. `reveal` is the key of
 * Reveal in File Explorer, which only the desktop has, and `addCursor` tells the three apart.
 */
const PLATFORMS = {
  Windows: { reveal: "shift+alt+r", addCursor: "ctrl+alt+down" },
  Linux: { reveal: "ctrl+alt+r", addCursor: "shift+alt+down" },
  Macintosh: { reveal: "alt+cmd+r", addCursor: "alt+cmd+down" },
};

/** The context keys that are set in each place where the focus can be, with a game in front. */
const GAME = { activeWebviewPanelId: "framepull.game" };
const TEXT = { editorFocus: true, editorTextFocus: true, inputFocus: true };
const PLACES = {
  "the game's panel": GAME,
  "a text editor": TEXT,
  "a replay file's tab": { activeWebviewPanelId: "framepull.replay" },
  "Game State": { ...GAME, focusedView: "framepull.state", listFocus: true },
  "the Explorer": { ...GAME, focusedView: "workbench.explorer.fileView", listFocus: true },
  "a terminal": { ...GAME, focusedView: "terminal", terminalFocus: true, inputFocus: true },
  "a quick pick": { ...GAME, inputFocus: true },
  "the notifications": { ...GAME, listFocus: true },
  "a notebook's cell": { ...TEXT, notebookEditorFocused: true, listFocus: true },
  "a picture's editor": { activeWebviewPanelId: "imagePreview.previewEditor" },
};
const FOCUS_KEYS = Object.values(PLACES).flatMap(Object.keys);

/** Whether a binding can apply in a place. What does not depend on the focus may always hold. */
function canApply({ when = "", idleIn }, place) {
  const canHold = (term) => {
    const [, not, key, value] = /^(!?)([\w.]+)(?: == '(.*)')?$/.exec(term) ?? [];
    if (!FOCUS_KEYS.includes(key)) return true;
    const actual = PLACES[place][key];
    return (value === undefined ? Boolean(actual) : actual === value) !== Boolean(not);
  };
  return place !== idleIn && when.split(" || ").some((terms) => terms.split(" && ").every(canHold));
}

const placesOf = (binding) => Object.keys(PLACES).filter((place) => canApply(binding, place));

async function defaultKeybindings(platform) {
  const { page, workspace } = await openWindow({ extensions: [DEFAULT_KEYS] });
  const file = path.join(workspace, "default-keys.json");
  await until(() => fs.existsSync(file));
  await page.addInitScript((value) => {
    Object.defineProperty(navigator, "userAgent", { value });
  }, `Mozilla/5.0 (${platform}) Chrome/140.0`);
  fs.rmSync(file);
  await page.reload();
  return eventually(() => {
    const errors = [];
    const bindings = parse(fs.readFileSync(file, "utf8"), errors);
    assert.deepEqual(errors, []);
    return bindings;
  });
}

describe("Framepull's keys", () => {
  for (const [platform, { reveal, addCursor }] of Object.entries(PLATFORMS)) {
    it(`shadow no default on ${platform}, and work in the panel and the source`, async () => {
      const all = await defaultKeybindings(platform);
      assert.ok(all.some(({ key, command }) => key === addCursor && /CursorBelow/.test(command)));
      // A game's panel has no file to reveal, so there the desktop's key does nothing.
      const idleIn = "the game's panel";
      all.push({ key: reveal, command: "revealFileInOS", when: "!editorFocus", idleIn });

      const ours = all.filter(({ command }) => command.startsWith("framepull."));
      assert.ok(ours.length >= 4);
      for (const binding of ours) {
        const places = placesOf(binding);
        const isForText = binding.command.endsWith("Number");
        const wanted = isForText ? ["a text editor"] : ["the game's panel", "a text editor"];
        assert.deepEqual(places.slice(0, 2), wanted);
        // In a replay file's tab, Restart's key reveals that file.
        const isRestart = binding.command === "framepull.restartGame";
        assert.equal(places.includes("a replay file's tab"), !isRestart && !isForText);
        const shadowed = all
          .filter((other) => other !== binding && other.key.split(" ")[0] === binding.key)
          .filter((other) => places.some((place) => canApply(other, place)));
        assert.deepEqual(shadowed, [], `${binding.key} is taken from another command.`);
      }
    });
  }

  it("leave Restart's key to the Explorer, and step from Game State", async () => {
    const window = await openWindow();
    const game = await Probe.run(window, "game.ts");
    await game.mark();
    await window.clickAway();
    await window.keyboard.press("Control+Alt+R");
    await game.panel.canvas.click();
    await window.keyboard.press("Space");
    await game.shows({ presses: 2 });

    await window.keyboard.press("Control+Alt+P");
    await game.panel.reaches("paused");
    await window.page.getByRole("button", { name: "Game State Section" }).click();
    await window.page.getByRole("treeitem", { name: /presses/ }).click();
    const { ticks } = await game.read();
    await window.keyboard.press("Control+Alt+J");
    await game.shows({ ticks: ticks - 1 });
  });

  it("step through a replay file in its tab", async () => {
    const replay = fs.readFileSync(path.join(ROOT, "test/fixtures/built-in/square-0dca6a4.replay"));
    const window = await openWindow({ files: { "a.replay": replay } });
    const open = () => window.page.getByRole("treeitem", { name: "a.replay" }).dblclick();
    const bar = new TimeBar(await window.newPanel(open, "paused"));
    await bar.seek(5);
    await bar.slider.focus();
    await window.keyboard.press("Control+Alt+J");
    await becomes(() => bar.tick(), 4);
  });
});
