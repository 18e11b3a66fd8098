import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { cursorIsAt, says } from "../authoring/probe.mjs";
import { enterInTab, fromMenu, hasPlayers } from "../matches/players.mjs";
import { hostMatch, openHost, openTab } from "../matches/players.mjs";
import { CRASHING, download, lineOf, writeCrashing } from "../pages/crashing-game.mjs";
import { Site } from "../pages/site.mjs";
import { TimeBar } from "../rewind/time-bar.mjs";
import { sharedWindow } from "../support/editor.mjs";
import { saveScreenshots } from "../support/hooks.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes, until } from "../support/wait.mjs";

const shot = (name) => saveScreenshots({ fullTitle: () => name });
const row = ({ page }, name) => page.locator(".explorer-folders-view").getByText(name);

describe("A bug report in the editor", () => {
  const site = new Site();

  /** Plays the exported game until a key makes it fail. Returns the last tick that it showed. */
  async function report(window, key, name) {
    const game = await site.open("cave.html");
    await until(async () => (await game.pixel(0, 0)) > 40);
    await game.page.keyboard.press("Space");
    await becomes(() => game.pixel(1, 0), 1);
    await game.page.keyboard.press(key);
    await game.reaches("failed");
    const save = game.page.locator("#fault").getByRole("button", { name: "Save Bug Report" });
    await download(game.page, path.join(window.workspace, name), () => save.click());
    const tick = await game.pixel(0, 0);
    await game.page.close();
    return tick;
  }

  it("stops at the failing tick with its stack, has the time before it, and takes a fix", async () => {
    const window = await sharedWindow();
    const folder = path.join(window.workspace, "cave");
    writeCrashing(folder);
    site.export(folder, "cave.html");
    const tick = await report(window, "KeyU", "crash.replay");
    await report(window, "KeyH", "hang.replay");

    const hang = await window.newPanel(() => row(window, "hang.replay").dblclick(), "failed");
    await says(hang.frame.locator("#fault"), RegExp(`endless loop[^]*game.ts:${lineOf("KeyH")}:`));
    await shot("report-hang");
    await new TimeBar(hang).seek(5);
    await becomes(() => hang.pixel(0, 0), 5);
    await window.reset();

    const panel = await window.newPanel(() => row(window, "crash.replay").dblclick(), "failed");
    const [bar, notice] = [new TimeBar(panel), panel.frame.locator(".notice")];
    await becomes(() => panel.pixel(0, 0), tick);
    assert.deepEqual([await bar.tick(), await bar.end()], [tick, tick + 1]);
    await says(panel.frame.locator("#fault"), RegExp(`in explode\ngame.ts:${lineOf("KeyU")}:`));
    await shot("report-crash");
    await panel.frame.getByRole("button", { name: `game.ts:${lineOf("bomb.fuse")}:` }).click();
    await cursorIsAt(window, { line: lineOf("bomb.fuse"), column: 14 });
    await bar.seek(20);
    await becomes(async () => [await panel.pixel(0, 0), await panel.pixel(1, 0)], [20, 0]);
    assert.equal(await notice.count(), 0);

    window.writeFile("cave/game.ts", CRASHING.replace("state.bomb.fuse = 0", "state.bomb = {}"));
    await says(notice, /code has changed since the export.*no error.*The player saw.*TypeError/);
    await bar.seek(tick + 1);
    await panel.reaches("paused");
    await shot("report-fixed");
  });
});

describe("The replay of a match", () => {
  const SEEN = gameSource({
    title: "Seen",
    players: 4,
    init: () => ({ presses: {} }),
    join: (state, { id }) => void (state.presses[id] = 0),
    leave: (state, { id }) => void delete state.presses[id],
    bot: () => [],
    update: (state, { players }) => {
      for (const { id, input } of players) state.presses[id] += Number(input.pressed("Space"));
    },
    draw: (state, screen, { viewer, players }) => {
      const name = players.find(({ id }) => id === viewer)?.name ?? "nobody";
      const json = JSON.stringify([name, state.presses[viewer] ?? null]);
      screen.clear(0);
      for (let at = 0; at < json.length; at++) screen.setPixel(at, 0, json.charCodeAt(at));
    },
  });

  it("is saved by the host, and watched as any player by mouse and by keyboard", async () => {
    const host = await openHost({
      files: { "seen.ts": SEEN },
      settings: { "framepull.playerName": "Hana" },
    });
    const { link } = await hostMatch(host, "Seen");
    const tab = await openTab();
    try {
      await enterInTab(tab, link, "<b>Gus");
      await tab.reaches("running");
      await tab.canvas.click();
      await tab.keyboard.press("Space");
      await becomes(() => readState(tab), ["<b>Gus", 1]);
      await fromMenu(host, "Add Bot");
      await hasPlayers(host, "Seen: 3 players");
      await fromMenu(host, "Save Replay");
      const field = host.page.locator(".quick-input-box input");
      await until(async () => (await field.inputValue()).endsWith("seen.replay"));
      await host.keyboard.press("Enter");
      await until(() => fs.existsSync(path.join(host.workspace, "seen.replay")));
    } finally {
      await tab.close();
    }

    await row(host, "seen.replay").dblclick();
    const panel = await until(async () => {
      for (const each of await host.panels())
        if (await each.frame.locator("#viewer").count()) return each;
    });
    const [bar, list] = [new TimeBar(panel), panel.frame.getByLabel("Watch as")];
    await bar.seek(await until(() => bar.end()));
    await becomes(() => readState(panel), ["Hana", 0]);
    await list.selectOption("<b>Gus");
    await becomes(() => readState(panel), ["<b>Gus", 1]);
    await host.command("Notifications: Clear All Notifications");
    await shot("report-match");
    await list.press("End");
    await becomes(() => readState(panel), ["nobody", null]);
    await host.command("Framepull: Watch Replay As");
    await host.pick("<b>Gus");
    await becomes(() => readState(panel), ["<b>Gus", 1]);

    await bar.seek(1);
    await becomes(() => readState(panel), ["Hana", 0]);
    await says(list.locator("option:checked"), /Gus \(not here\)/);
    assert.equal(await panel.frame.locator(".notice").count(), 0);
  });
});
