import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { readGif } from "../../unit/sharing/read-gif.mjs";
import { ROOT } from "../../setup/shell.mjs";
import { BLUE, GREEN, notifies, Probe, RED, says } from "../authoring/probe.mjs";
import { editor, sharedWindow } from "../support/editor.mjs";
import { Picture } from "../support/panel.mjs";
import { gameSource } from "../support/probe.mjs";
import { becomes, eventually, until } from "../support/wait.mjs";
import { TimeBar } from "./time-bar.mjs";

describe("sharing", () => {
  let window;
  beforeEach(async () => (window = await sharedWindow()));

  const inWorkspace = (name) => path.join(window.workspace, name);

  async function run(file, parts, ticks) {
    const game = await Probe.run(window, file, parts);
    await until(async () => (await game.read()).ticks >= ticks);
    return game;
  }

  /** Runs a command, and answers its file dialog. */
  async function withFile(command, name) {
    // A panel would get the focus back late, and so close the next palette.
    await window.page.locator(".part.sidebar .title-label").click();
    await window.command(`Framepull: ${command}`);
    await answerDialog(name);
  }

  async function answerDialog(name) {
    const field = window.page.locator(".quick-input-box input");
    await until(async () => (await field.inputValue()).startsWith("/"));
    await window.choices.first().waitFor();
    await field.fill(inWorkspace(name));
    await window.keyboard.press("Enter");
  }

  async function save(command, name) {
    await withFile(command, name);
    return until(() => fs.readFileSync(inWorkspace(name)));
  }

  const toastButton = (text, name) =>
    window.page
      .locator(".notification-toast", { hasText: text })
      .getByRole("button", { name, exact: true });

  async function agreeTo(question) {
    await window.page.locator(".quick-input-widget").getByText(question).waitFor();
    await window.keyboard.press("Enter");
  }

  it("spares a file of a game that is not running", async () => {
    const dot = PNG.sync.write(new PNG({ width: 1, height: 1 }));
    window.writeFile("hero.png", dot);
    window.writeFile("other/game.ts", `import "../hero.png";\n${gameSource({ title: "Hop" })}`);
    await run("own.ts", {}, 1);
    await withFile("Save Screenshot", "hero.png");
    await agreeTo("already exists");
    await notifies(window, /The game "Hop" is built from .*hero\.png, so that file is left alone/);
    assert.deepEqual(fs.readFileSync(inWorkspace("hero.png")), dot);
  });

  it("writes over no file of the game, saves into a new folder, and opens what it saved", async () => {
    const dot = PNG.sync.write(new PNG({ width: 1, height: 1 }));
    window.writeFile("dot.png", dot);
    await run("own.ts", { top: 'import "./dot.png";' }, 1);
    await withFile("Save Screenshot", "dot.png");
    await agreeTo("already exists");
    await notifies(window, /The game is built from .*dot\.png, so that file is left alone/);
    assert.deepEqual(fs.readFileSync(inWorkspace("dot.png")), dot);

    await withFile("Save Screenshot", "new 新/shot.png");
    await agreeTo("does not exist");
    await toastButton("Saved shot.png", "Open").click();
    await becomes(() => window.activeTab(), "shot.png");
    assert.equal(PNG.sync.read(fs.readFileSync(inWorkspace("new 新/shot.png"))).width, 1024);
  });

  it("shows and saves a game in true colour exactly, also after its page has been loaded anew", async () => {
    const colourAt = (x, y, tick) => (Math.imul(x + tick, 0x9e3779b1) >>> 8) ^ (y * 0x010203);
    const source = `import { defineGame } from "framepull";
const colourAt = ${colourAt};
export default defineGame({ title: "Canvas", width: 32, height: 32, init: () => ({}), update() {},
  draw(_, screen, { tick }) {
    for (let i = 0; i < 1024; i++) screen.setPixel(i % 32, i >> 5, colourAt(i % 32, i >> 5, tick));
  },
});`;
    await window.run("painted.ts", source);
    await window.command("View: Join All Editor Groups");
    await window.tab("painted.ts").click();
    await becomes(async () => (await window.panels()).length, 0);
    const panel = await window.newPanel(() => window.tab("Canvas").click());
    const bar = new TimeBar(panel);
    const start = await bar.tick();
    await until(async () => (await bar.tick()) > start + 20);
    await bar.seek(9);
    const colours = (at) => Array.from({ length: 1024 }, (_, i) => at(i % 32, i >> 5));
    const drawn = colours((x, y) => colourAt(x, y, 9));
    await eventually(async () => {
      const picture = await panel.picture();
      assert.deepEqual(
        colours((x, y) => picture.at(x, y)),
        drawn,
      );
    });
    const saved = new Picture(PNG.sync.read(await save("Save Screenshot", "painted.png")));
    assert.deepEqual(
      colours((x, y) => saved.at((x * saved.width) / 32, (y * saved.width) / 32)),
      drawn,
    );
  });

  it("saves the game whose menu was used, not the active one", async () => {
    await run("one.ts", { title: "Left", colour: GREEN }, 1);
    await window.command("View: Join All Editor Groups");
    await run("two.ts", { title: "Right", colour: BLUE }, 1);
    await window.newPanel(() => window.tab("Left").click());
    for (const [title, colour] of [
      ["Right", BLUE],
      ["Left", GREEN],
    ]) {
      const group = window.page.locator(".editor-group-container:not(.active)", { hasText: title });
      const suggested = window.page.locator(".quick-input-box input");
      // If the other page takes the focus late, it closes the menu or becomes the active game again. Only then can a second try find the group.
      await eventually(async () => {
        if (await suggested.isVisible()) await suggested.press("Escape");
        await group.locator(".codicon-toolbar-more").click({ timeout: 5000 });
        const item = window.page.getByRole("menuitem", { name: "Save Screenshot" });
        await item.click({ delay: 200, timeout: 3000 });
        const name = new RegExp(`/${title.toLowerCase()}\\.png$`);
        await eventually(async () => assert.match(await suggested.inputValue(), name), 10_000);
      });
      await answerDialog(`${title}.png`);
      const { data } = PNG.sync.read(
        await until(() => fs.readFileSync(inWorkspace(`${title}.png`))),
      );
      assert.equal(data.readUIntBE(data.length - 4, 3), colour);
    }
  });

  it("offers an exported game an id, and plays the page", async () => {
    const game = await run("shipped/game.ts", { fields: "players: 2," }, 1);
    await game.mark();
    await save("Export to HTML", "page.html");
    await toastButton("has no id", "Add an Id and Export Again").click();
    const [, id] = await until(() =>
      /\r\n {2}id: "(probe-\w+)",\r\n {2}title/.exec(fs.readFileSync(inWorkspace(game.file))),
    );
    await until(() => fs.readFileSync(inWorkspace("page.html")).includes(id));
    await game.runsOn();
    await game.shows({ presses: 1 });
    // VS Code shows no more than three toasts in quick succession, and this may have been the fourth.
    await window.command("Notifications: Show Notifications");
    await until(async () => /to defineGame: online: true/.test(await window.notifications()));
    // A notification that is not expanded shows only the start of its text.
    await window.page
      .locator(".notifications-center .notification-list-item.expanded", {
        hasText: "online: true",
      })
      .waitFor();
    const open = window.page
      .locator(".notifications-center .notification-list-item", { hasText: "Saved page.html" })
      .getByRole("button", { name: "Open", exact: true });
    const page = await window.newPanel(() => open.first().click());
    await new Probe(window, game.file, page).shows({ presses: 0, colour: RED });
  });

  it("plays a replay at a click, also one of a built-in game that has changed since", async () => {
    const fixture = path.join(ROOT, "test/fixtures/built-in/blocks-0dca6a4.replay");
    window.writeFile("old.replay", fs.readFileSync(fixture));
    window.writeFile("cut.replay", fs.readFileSync(fixture).subarray(0, 200));
    const row = (name) => window.page.locator(".explorer-folders-view").getByText(name);
    const panel = await window.newPanel(() => row("old.replay").dblclick());
    await new TimeBar(panel).seek(1500);
    assert.equal(await panel.frame.locator(".notice").count(), 0);

    const other = fs.readFileSync(fixture.replace("blocks", "square"));
    window.writeFile("old.replay", other);
    await eventually(async () =>
      assert.match(await (await window.panels())[0].text(), /Arrows: move/),
    );
    await row("cut.replay").click();
    await says(window.page.locator(".monaco-dialog-box"), /cut\.replay is cut off/);
    await window.keyboard.press("Escape");
  });

  it("plays a replay from an earlier Framepull to its end, and says why it differs", async () => {
    fs.cpSync(path.join(ROOT, "test/fixtures/format-4"), inWorkspace("earlier"), {
      recursive: true,
    });
    fs.renameSync(inWorkspace("earlier/from-snapshot.replay"), inWorkspace("earlier.replay"));
    const open = () => withFile("Open Replay", "earlier.replay");
    const panel = await window.newPanel(open, "paused");
    await says(
      panel.frame.locator(".notice"),
      /Framepull 0\.3\.0 or earlier.*Framepull has changed/,
    );
    assert.equal(await new TimeBar(panel).tick(), 30);
  });

  it("saves a GIF while the game plays on, and a GIF, a PNG and a page of a paused one", async () => {
    const game = await run("pictures.ts", { fields: "width: 64, height: 8," }, 40);
    const live = readGif(await save("Save GIF", "live.gif"));
    await notifies(window, /Saved live\.gif/);
    const lastTick = live.frames.at(-1).at(0, 0);
    assert.ok(lastTick >= 40 && live.frames[0].at(99, 9) === RED);
    assert.ok(Math.abs(live.lengthMs - (1000 * Math.min(lastTick + 1, 600)) / 60) <= 20);
    await game.runsOn();

    await new TimeBar(game.panel).seek(29);
    const { frames, lengthMs } = readGif(await save("Save GIF", "past.gif"));
    assert.deepEqual([frames.length, frames.at(-1).at(0, 0), lengthMs], [15, 29, 500]);
    const { width, data } = PNG.sync.read(await save("Save Screenshot", "past.png"));
    const pixels = [15, 16].map((x) => data.readUIntBE(4 * x, 3));
    assert.deepEqual([width, pixels], [1024, [29, 0]]);
    const html = `${await save("Export to HTML", "page.html")}`;
    assert.ok(html.includes("Probe") && !html.includes("my games"));
  });

  it("shows a GIF's progress, and leaves the old file when it is cancelled", async () => {
    const noise = "screen.pixels.forEach((_, i) => (screen.pixels[i] = Math.random() * 0xffffff));";
    const draw = `${noise} screen.setPixel(0, 0, state.ticks);`;
    const game = await run("noise.ts", { fields: "fps: 40,", draw }, 80);
    await window.keyboard.press("Control+Alt+P");
    await game.panel.reaches("paused");
    window.writeFile("old.gif", "the old one");
    // An earlier test's last notification may have come after the reset.
    await window.command("Notifications: Clear All Notifications");
    await withFile("Save GIF", "old.gif");
    await agreeTo("already exists");
    const toast = window.page.locator(".notification-toast", { hasText: "Saving the GIF" });
    await toast.locator(".monaco-progress-container.discrete").waitFor({ state: "attached" });
    await toast.getByRole("button", { name: "Cancel" }).click();
    await becomes(() => editor.processes().filter(({ command }) => /capture/.test(command)), []);
    await becomes(() => window.notifications(), []);
    assert.equal(fs.readFileSync(inWorkspace("old.gif"), "utf8"), "the old one");
  });

  it("saves a replay, and plays it with its slider, also under changed code", async () => {
    const title = "Replayed";
    const game = await run("replayed/game.ts", { title }, 10);
    await game.mark();
    await window.keyboard.press("Control+Alt+P");
    await game.panel.reaches("paused");
    const ticks = await new TimeBar(game.panel).end();
    const bytes = await save("Save Replay", "a.replay");
    await window.command("View: Close All Editor Groups");

    const panel = await window.newPanel(() => withFile("Open Replay", "a.replay"), "paused");
    const [replay, bar] = [new Probe(window, game.file, panel), new TimeBar(panel)];
    await replay.shows({ ticks, presses: 1 });
    assert.deepEqual(await window.tabs(), ["Replay: Replayed"]);
    await bar.seek(3);
    await replay.shows({ ticks: 3, presses: 0 });
    assert.equal(await replay.notice("replay").count(), 0);
    replay.write({ title, update: "if (state.ticks === 8) state.held = 99;" });
    await says(replay.notice("replay"), /code has changed.*diverges at tick 7/);
    await bar.button("Play").click();
    await replay.shows({ ticks, presses: 1, held: 99 });

    await window.command("View: Close All Editor Groups");
    fs.rmSync(inWorkspace("replayed"), { recursive: true });
    await withFile("Open Replay", "a.replay");
    await notifies(window, /replay of "Replayed", which is neither built in nor in this workspace/);
    window.writeFile("b.replay", bytes.subarray(0, 200));
    await withFile("Open Replay", "b.replay");
    await notifies(window, /b\.replay is cut off/);
  });
});
