import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import wavefile from "wavefile";
import { ROOT } from "../../setup/shell.mjs";
import { aseprite, cel, layer } from "../../unit/aseprite/write.mjs";
import { Picture } from "../support/panel.mjs";
import { becomes, until } from "../support/wait.mjs";
import { Site } from "./site.mjs";

const MARKUP = "</script><!--<script>window.ran = 1</script>";
const [ORANGE, BLUE, PURPLE] = [0xff8000, 0x0040ff, 0x8000c0];

const GAME = `import { defineGame, readTiled } from "framepull";
import { purple } from "purple-package";
import { text } from "../private-library/text";
import dot from "./dot.png";
import art from "./art.aseprite";
import beep from "./beep.wav";
import level from "./level.tmj";

const { ground } = readTiled(level).layers;

export default defineGame({
  title: ${JSON.stringify(MARKUP)},
  description: ${JSON.stringify(`">${MARKUP}`)},
  controls: "{fire} counts",
  init: ({ saved }) => ({ presses: saved.get("presses", 0) }),
  update(state, { input, saved, sound, window }) {
    if (input.pressed("fire") || input.pressed("a")) saved.set("presses", ++state.presses);
    if (input.pressed("KeyB")) sound.play(beep);
    if (input.pressed("KeyM")) window.showMessage(text);
    if (input.pressed("KeyQ")) window.quit();
    while (input.pressed("KeyL"));
  },
  draw(state, screen, { tick }) {
    screen.clear(purple);
    screen.tileMap(ground, 2, 0);
    screen.sprite(dot, 1, 0);
    screen.sprite(art.layers.hat.frames[0], 4, 0);
    screen.setPixel(0, 0, state.presses);
    screen.setPixel(0, 1, tick);
  },
});
`;

function dot(colour) {
  const png = new PNG({ width: 1, height: 1 });
  png.data.writeUInt32BE(colour * 256 + 255);
  return PNG.sync.write(png);
}

function beep() {
  const wav = new wavefile.WaveFile();
  wav.fromScratch(
    1,
    8000,
    "16",
    Array.from({ length: 4000 }, (_, at) => 9000 * Math.sin(at)),
  );
  return wav.toBuffer();
}

function projectFiles(home) {
  const tile = { tilewidth: 1, tileheight: 1 };
  const level = {
    ...tile,
    orientation: "orthogonal",
    width: 1,
    height: 1,
    editorsettings: { export: { target: path.join(home, "level.json") } },
    tilesets: [{ firstgid: 1, source: "../private-art/tiles.tsj" }],
    layers: [
      { name: "ground", width: 1, height: 1, data: [1] },
      { name: "sketch", type: "imagelayer", image: path.join(home, "sketch.png") },
    ],
  };
  return {
    "private-game/game.ts": GAME,
    "private-game/dot.png": dot(ORANGE),
    "private-game/art.aseprite": aseprite([[layer("hat"), cel(0, [0xff000000 + BLUE])]]),
    "private-game/beep.wav": beep(),
    "private-game/level.tmj": JSON.stringify(level),
    "private-art/tiles.tsj": JSON.stringify({ ...tile, image: path.join(home, "tile.png") }),
    "tile.png": dot(BLUE),
    "private-library/text.ts": `export const text = ${JSON.stringify(MARKUP)};`,
    "node_modules/purple-package/index.js": `/*! Some licence */ exports.purple = ${PURPLE};`,
  };
}

/** Runs in the page. It notes the length of each recording that is played. */
function noteSounds() {
  const { start } = AudioBufferSourceNode.prototype;
  window.played = [];
  AudioBufferSourceNode.prototype.start = function (...rest) {
    window.played.push([this.buffer.duration, this.context.state]);
    start.apply(this, rest);
  };
}

/** Runs in the page. From then on, display frames come only from `showFrames`, 60 to a second. */
async function takeOverDisplay() {
  const { requestAnimationFrame } = window;
  const waiting = [];
  window.requestAnimationFrame = (call) => waiting.push(call);
  // Each display frame waits until the Worker has answered its pull.
  const { postMessage } = Worker.prototype;
  let answered;
  Worker.prototype.postMessage = function (message) {
    postMessage.call(this, message);
    if (message.type !== "pull") return;
    answered = new Promise((resolve) =>
      this.addEventListener("message", ({ data }) => data.pull === message.id && resolve()),
    );
  };
  let nowMs = await new Promise(requestAnimationFrame);
  window.showFrames = async (count) => {
    while (count-- > 0) {
      nowMs += 1000 / 60;
      for (const call of waiting.splice(0)) call(nowMs);
      await answered;
    }
  };
}

describe("an exported page", () => {
  const site = new Site();
  let home, page, panel;

  async function open(name) {
    await page?.context().close();
    ({ page } = panel = await site.open(name, { prepare: noteSounds }));
  }

  const presses = () => panel.pixel(0, 0);

  before(() => {
    ({ home } = site);
    for (const [name, content] of Object.entries(projectFiles(home))) site.write(name, content);
    site.export("private-game/game.ts", "game.html");
    site.export("private-game/game.ts", "rewind.html", "--rewind");
  });

  beforeEach(() => open("game.html"));

  it("shows its assets, and holds their licences but no path of its author", async () => {
    await becomes(
      () => Promise.all([1, 2, 3, 4].map((x) => panel.pixel(x, 0))),
      [ORANGE, BLUE, PURPLE, BLUE],
    );
    const html = fs.readFileSync(path.join(home, "game.html"), "utf8");
    assert.deepEqual(html.match(/.{0,40}(private-|node_modules).{0,40}/g), null);
    assert.ok(!html.includes(ROOT) && html.includes("Some licence"));
  });

  it("keeps each copyright of its runtime, and the Apache License's paragraphs once", async () => {
    const { licences } = JSON.parse(await page.locator("#data").textContent());
    const whole = fs.readFileSync(path.join(ROOT, "dist/webview/worker.js.LEGAL.txt"), "utf8");
    const notices = (text) =>
      new Set(text.replace(/\{@link .*?\}/g, "").match(/(?<=^ *\* +)[^#`\s].*/gm));
    assert.deepEqual(
      [...notices(whole)].filter((line) => !licences.includes(line)),
      [],
    );
    assert.equal(licences.match(/limitations under the License/g).length, 1);
  });

  for (const [lack, remove] of Object.entries({
    "Safari 16.3": () => delete Navigator.prototype.userActivation,
    "Chrome 110": () => (CSS.supports = (...rule) => !/color-mix/.test(rule)),
    "Firefox 120": () => (CSS.supports = (...rule) => !/:has/.test(rule)),
  })) {
    it(`tells a browser that lacks what ${lack} lacks that it is too old, and runs nothing`, async () => {
      await page.addInitScript(remove);
      await page.reload();
      assert.match(await panel.text(), /too old[^]*Safari 16\.4.*Chrome or Edge 111.*Firefox 121/);
      assert.equal(await panel.canvas.count(), 0);
    });
  }

  it("says so when it may not start a Worker", async () => {
    // A Worker that a policy forbids does this, and logs an error too.
    await page.addInitScript(() => {
      window.Worker = class extends Worker {
        constructor(url) {
          super(url);
          this.terminate();
          setTimeout(() => this.onerror(new Event("error")));
        }
      };
    });
    await page.reload();
    await page.getByText("This page may not start a Worker here.").waitFor();
  });

  it("starts in a browser that cannot decode base 64 into bytes", async () => {
    await page.addInitScript(() => delete Uint8Array.fromBase64);
    await page.reload();
    await becomes(() => panel.pixel(1, 0), ORANGE);
  });

  it("keeps markup in its title, its description and its strings as text", async () => {
    const description = await page.locator("meta[name=description]").getAttribute("content");
    assert.equal(description, `">${MARKUP}`);
    await page.keyboard.press("KeyM");
    await page.getByText(MARKUP, { exact: true }).waitFor();
    assert.deepEqual(
      [await page.title(), await page.evaluate(() => window.ran)],
      [MARKUP, undefined],
    );
  });

  it("has an icon that shows the game", async () => {
    const href = await page.locator("link[rel=icon]").getAttribute("href");
    const icon = new Picture(PNG.sync.read(Buffer.from(href.split(",")[1], "base64")));
    assert.deepEqual([icon.width, icon.height, icon.at(60, 60)], [64, 64, PURPLE]);
  });

  it("goes into a zip as index.html, which is what itch.io takes", () => {
    const files = unzipSync(
      fs.readFileSync(site.file(site.export("private-game/game.ts", "a.ZIP"))),
    );
    assert.deepEqual(Object.keys(files), ["index.html"]);
    assert.match(Buffer.from(files["index.html"]).toString(), /^<!DOCTYPE html>[^]*<\/html>\n$/i);
  });

  it("shows its controls and five buttons below the picture, which leave the game its keys", async () => {
    const buttons = () =>
      page
        .locator(":is(button, input, select):visible")
        .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
    assert.deepEqual(await buttons(), [
      "Save Bug Report",
      "Saved data",
      "Mute",
      "Options",
      "Fullscreen",
    ]);
    await page.locator("#toolbar").getByText("Space counts").waitFor();
    await page.setViewportSize({ width: 400, height: 400 });
    await until(async () => {
      const { y, height } = await panel.canvas.boundingBox();
      return y + height <= (await page.locator("#toolbar").boundingBox()).y;
    });
    await page.getByRole("button", { name: "Fullscreen" }).click();
    await until(() => page.evaluate(() => document.fullscreenElement !== null));
    await page.getByRole("button", { name: "Mute" }).click();
    await becomes(buttons, [
      "Save Bug Report",
      "Saved data",
      "Unmute",
      "Options",
      "Leave fullscreen",
    ]);
    await page.keyboard.press("Space");
    await becomes(presses, 1);
  });

  it("plays sound", async () => {
    await until(async () => {
      await page.keyboard.press("KeyB");
      return page.evaluate(() => window.played.some((sound) => `${sound}` === "0.5,running"));
    });
  });

  it("takes keys and a gamepad, rewinds if it was exported so, and keeps its saves", async () => {
    await open("rewind.html");
    await page.keyboard.press("Space");
    await becomes(presses, 1);
    await page.evaluate(() => {
      const pad = { connected: true, buttons: [{ pressed: true }], axes: [] };
      navigator.getGamepads = () => [pad];
    });
    await becomes(presses, 2);
    await page.locator("#slider").press("Home");
    await becomes(presses, 0);
    await page.reload();
    await becomes(presses, 2);
  });

  it("copies its players' saves once it has an id, which then goes wherever the game does", async () => {
    const pressesIn = async (name) => {
      await page.goto(pathToFileURL(path.join(home, name)).href);
      await panel.reaches("running");
      await until(() => panel.pixel(0, 1));
      return presses();
    };
    const exportWithId = (folder, id) => {
      fs.cpSync(path.join(home, "private-game"), path.join(home, folder), { recursive: true });
      fs.writeFileSync(path.join(home, folder, "game.ts"), GAME.replace("  title", `  ${id}title`));
      site.export(`${folder}/game.ts`, "game.html");
    };
    const press = async (count) => {
      await page.keyboard.press("Space");
      await becomes(presses, count);
    };
    exportWithId("first-clone", "");
    assert.equal(await pressesIn("game.html"), 0);
    await press(1);
    exportWithId("first-clone", 'id: "mine", ');
    assert.equal(await pressesIn("game.html"), 1);
    await press(2);
    exportWithId("second-clone", 'id: "mine", ');
    assert.equal(await pressesIn("game.html"), 2);
    exportWithId("second-clone", 'id: "another", ');
    assert.equal(await pressesIn("game.html"), 0);
    exportWithId("first-clone", "");
    assert.equal(await pressesIn("game.html"), 1);
    site.export("private-game/game.ts", "game.html");
  });

  it("has one save by any path to a game with no id, and keeps that of an earlier export", async () => {
    const pressesBy = async (folder) => {
      site.export(`${folder}/game.ts`, "by-link.html");
      await page.goto(pathToFileURL(path.join(home, "by-link.html")).href);
      await panel.reaches("running");
      await until(() => panel.pixel(0, 1));
      return presses();
    };
    const keyOf = (folder) => {
      const hash = createHash("sha256").update(path.join(fs.realpathSync(home), folder, "game.ts"));
      return `framepull.save.file-${hash.digest("hex").slice(0, 16)}`;
    };
    fs.cpSync(path.join(home, "private-game"), path.join(home, "real"), { recursive: true });
    fs.symlinkSync(path.join(home, "real"), path.join(home, "link"), "junction");
    assert.equal(await pressesBy("link"), 0);
    await page.keyboard.press("Space");
    await becomes(presses, 1);
    await until(() => page.evaluate((key) => localStorage[key], keyOf("real")));
    await page.evaluate(([from, to]) => {
      localStorage[to] = localStorage[from];
      localStorage.removeItem(from);
    }, ["real", "link"].map(keyOf));
    assert.equal(await pressesBy("link"), 1);
    await page.goto(pathToFileURL(path.join(home, "game.html")).href);
    await panel.reaches("running");
  });

  it("says when the browser's storage is full, and saves all once it has room", async () => {
    await page.evaluate(() => {
      for (let [size, key] = [2 ** 22, 0]; size >= 1;) {
        try {
          localStorage.setItem(`${key++}`, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await page.keyboard.press("Space");
    await page.getByText("cannot load or keep its saved data").waitFor();
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await becomes(presses, 1);
  });

  it("runs at each speed of the time bar", async () => {
    await open("rewind.html");
    await page.evaluate(takeOverDisplay);
    const tickAfter = async (frames) => {
      await page.evaluate((frames) => window.showFrames(frames), frames);
      return panel.pixel(0, 1);
    };
    for (const [label, ticks] of Object.entries({
      "¼×": 6,
      "½×": 12,
      "1×": 24,
      "2×": 48,
      "4×": 96,
    })) {
      await page.locator("#speed").selectOption({ label });
      await becomes(async () => -(await tickAfter(4)) + (await tickAfter(24)), ticks);
    }
  });

  it("keeps its controls apart in a narrow window", async () => {
    await open("rewind.html");
    await page.setViewportSize({ width: 240, height: 300 });
    await page.getByRole("button", { name: "Pause" }).click();
    await panel.reaches("paused");
    let right = 0;
    for (const control of await page.locator("#toolbar :is(button, input, select):visible").all()) {
      const { x, width } = await control.boundingBox();
      assert.ok(x >= right && (right = x + width) <= 240);
    }
    assert.ok((await page.locator("#slider").boundingBox()).width > 30);
  });

  it("starts again after the game has quit", async () => {
    await page.keyboard.press("KeyQ");
    await panel.reaches("ended");
    assert.equal(await page.locator("#time").isVisible(), false);
    await page.locator("#fault").getByText("Restart").click();
    await panel.reaches("running");
  });

  it("survives an endless loop, says so, and starts again with its saves", async () => {
    await page.keyboard.press("Space");
    await becomes(presses, 1);
    await page.keyboard.press("KeyL");
    await page.getByText("Is there an endless loop?").waitFor();
    const stuckAt = await panel.pixel(0, 1);
    await page.getByRole("button", { name: "Restart", exact: true }).click();
    await until(async () => (await panel.pixel(0, 1)) !== stuckAt);
    await page.keyboard.press("Space");
    await becomes(presses, 2);
    await becomes(() => page.workers().length, 1);
  });

  it("plays a built-in game", async () => {
    await open(site.export("square", "square.html"));
    await page.keyboard.press("ArrowRight");
    await until(async () => (await panel.picture()).find(0xff0000).x > 124);
    assert.ok(!fs.readFileSync(path.join(home, "square.html"), "utf8").includes(ROOT));
  });
});
