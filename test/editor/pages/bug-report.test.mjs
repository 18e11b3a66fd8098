import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { ROOT } from "../../setup/shell.mjs";
import { becomes, until } from "../support/wait.mjs";
import { CRASHING, download, lineOf, writeCrashing } from "./crashing-game.mjs";
import { assertFitsFingers, Fingers, LANDSCAPE, phone } from "./phone.mjs";
import { Site } from "./site.mjs";

describe("A bug report from an exported page", () => {
  const site = new Site();
  before(() => {
    writeCrashing(site.file("cave"));
    site.export("cave", "cave.html");
  });
  afterEach(() => site.write("cave/game.ts", CRASHING));

  const button = (page, where) =>
    page.locator(where).getByRole("button", { name: "Save Bug Report" });
  const save = (page, where) =>
    download(page, site.file("a.replay"), () => button(page, where).click());

  function replay(game = "cave") {
    const args = [path.join(ROOT, "dist/cli.js"), "replay", game, "a.replay"];
    return spawnSync(process.execPath, args, { cwd: site.home, encoding: "utf8" });
  }

  /** The command fails at a line, and has nothing else to say. */
  function assertFailsAt(part, text) {
    const { status, stderr } = replay();
    assert.match(stderr, RegExp(`^The game stopped in ${part}: .*\n.*game\\.ts:${lineOf(text)}:`));
    assert.equal(status, 1);
    return stderr;
  }

  async function play(name = "cave.html") {
    const game = await site.open(name);
    await game.page.keyboard.press("Space");
    await becomes(() => game.pixel(1, 0), 1);
    return game;
  }

  it("leads to the line in update, and says only of changed code that it has changed", async () => {
    const game = await play();
    const { page } = game;
    await page.keyboard.press("KeyU");
    await game.reaches("failed");
    assert.match(await game.text(), /your input and your saved game.*Nothing is sent anywhere/);
    await site.shoot("bug-report-card");
    assert.equal(await save(page, "#fault"), "Crash Cave bug report.replay");
    await page.getByText(/your input and your saved game.*Nothing has been sent/).waitFor();
    await site.shoot("bug-report-saved");
    assert.match(assertFailsAt("update", "bomb.fuse"), RegExp(`:${lineOf("KeyU")}:`));
    assert.ok(!`${gunzipSync(fs.readFileSync(site.file("a.replay")))}`.includes("cave/"));

    site.write("cave/game.ts", CRASHING.replace("state.bomb.fuse = 0", "state.bomb = {}"));
    const fixed = replay();
    assert.match(fixed.stderr, /^The game's code has changed since the export.*\n.*no error/);
    assert.deepEqual([fixed.status, JSON.parse(fixed.stdout).bomb], [0, {}]);
  });

  it("holds a run with no error, with its saved data, and then one that fails in init", async () => {
    const game = await play();
    const { page } = game;
    await page.keyboard.press("KeyS");
    await until(() => page.evaluate(() => localStorage.length));
    await page.reload();
    await becomes(() => game.pixel(2, 0), 1);
    await page.keyboard.press("KeyI");
    await until(() => page.evaluate(() => Object.values(localStorage).join().includes("broken")));
    await download(page, site.file("a.replay"), () => button(page, "#toolbar").press("Enter"));
    const { status, stdout, stderr } = replay();
    assert.deepEqual([status, stderr, JSON.parse(stdout).visits], [0, "", 1]);
    await becomes(() => game.pixel(0, 0), JSON.parse(stdout).ticks);
    await page.keyboard.press("Escape");
    await game.reaches("running");

    await page.reload();
    await game.reaches("failed");
    await save(page, "#fault");
    assertFailsAt("init", "save is broken");
  });

  it("leads to an endless loop, and after Restart holds only the new run", async () => {
    const game = await play();
    const { page } = game;
    await page.keyboard.press("KeyH");
    await game.reaches("failed");
    await save(page, "#fault");
    assertFailsAt("update", "KeyH");

    await page.getByRole("button", { name: "Close" }).click();
    await page.getByRole("button", { name: "Restart" }).click();
    await game.reaches("running");
    await save(page, "#toolbar");
    const { stdout, stderr } = replay();
    assert.deepEqual([stderr, JSON.parse(stdout).presses], ["", 0]);
  });

  it("leads to a line in draw that fails only on a phone", async () => {
    const game = await site.open("cave.html", phone());
    const { page } = game;
    const fingers = await Fingers.on(page);
    await assertFitsFingers(page);
    await fingers.put(1, await game.point(40, 20));
    await game.reaches("failed");
    await fingers.lift(1);
    await site.shoot("bug-report-phone");
    await page.setViewportSize(LANDSCAPE);
    await download(page, site.file("a.replay"), () => button(page, "#fault").tap());
    await site.shoot("bug-report-phone-saved");
    assertFailsAt("draw", "Cursed.");
  });

  it("holds minutes of a built-in game, from a page that has played on from its past", async () => {
    const prepare = () => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        postMessage.call(this, message.ticks ? { ...message, ticks: 200 } : message);
      };
    };
    const game = await site.open(site.export("square", "square.html", "--rewind"), { prepare });
    const { page } = game;
    const end = async () => Number(await page.locator("#slider").getAttribute("max"));
    const hold = async (key, tick) => {
      await page.keyboard.down(key);
      await until(async () => (await end()) > tick);
      await page.keyboard.up(key);
    };
    await hold("ArrowRight", 10_000);
    await hold("ArrowDown", (await end()) + 1000);
    await page.getByRole("button", { name: "Pause" }).click();
    await game.reaches("paused");
    await page.locator("#slider").fill(await page.locator("#slider").getAttribute("min"));
    await page.getByRole("button", { name: "Play" }).click();
    await game.reaches("running");
    await hold("ArrowUp", 30_000);
    await save(page, "#toolbar");
    const { status, stderr } = replay("square");
    assert.deepEqual([status, stderr], [0, ""]);
    const { ticks, report } = JSON.parse(gunzipSync(fs.readFileSync(site.file("a.replay"))));
    assert.ok(ticks > 30_000 && report.check.tick > 30_000);
  });
});
