import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { Fingers, phone } from "../editor/pages/phone.mjs";
import { ROOT } from "../setup/shell.mjs";
import { ensureChromium } from "../setup/system-packages.mjs";
import { TRUE_COLOUR_SCENES, trueColourGame } from "./games.mjs";
import { measureFps, measureFpsBriefly, medianOf, SCENE, sceneGame } from "./measure.mjs";
import { atLeast, atMost } from "./rows.mjs";

const SIZES = [
  [256, 256],
  [640, 480],
  [1280, 720],
];
/** Two runs of one page differ by about this much. */
const NOISE = 0.98;
const [MIN_FPS, MAX_FIRST_FRAME_MS, MAX_BLOCKS_KB] = [57, 300, 350];

/** Runs in the page. It makes the baseline: the Worker's script runs on the page's own thread. */
function runWorkerInPage() {
  window.Worker = class {
    /** The first message is the script. */
    receive = ({ data: script }) => {
      const post = (data) => queueMicrotask(() => this.onmessage({ data }));
      const timers = { setTimeout, setInterval };
      this.receive = new Function("postMessage", `let onmessage; ${script}; return onmessage;`)(
        post,
      );
      // The script takes the timers away from its game, but here the page needs them.
      Object.assign(window, timers);
    };

    constructor() {
      queueMicrotask(() => this.onmessage({ data: 0 }));
    }

    postMessage(data) {
      queueMicrotask(() => this.receive({ data }));
    }
  };
}

/** Runs in the page. It notes when the first picture is put on the canvas. */
function noteFirstFrame() {
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...rest) {
    putImageData.apply(this, rest);
    window.firstFrameMs ??= performance.now();
  };
}

/** What a player gets: Tanks on a slow phone, its first frame, and the size of Blocks. */
async function measureShipped(browser, exportGame) {
  const blocksKb = fs.statSync(exportGame("blocks")).size / 1000;
  const url = pathToFileURL(exportGame("tanks")).href;
  const withPage = async (options, use) => {
    const page = await browser.newPage(options);
    await page.addInitScript(noteFirstFrame);
    return use(page).finally(() => page.close());
  };
  const firstFrameMs = await medianOf(9, () =>
    withPage({}, async (page) => {
      await page.goto(url);
      return (await page.waitForFunction(() => window.firstFrameMs)).jsonValue();
    }),
  );
  const fpsWhenSlowed = (options, rate) =>
    withPage(options, async (page) => {
      await page.goto(url);
      await page.waitForFunction(() => window.firstFrameMs);
      const cdp = await page.context().newCDPSession(page);
      await cdp.send("Emulation.setCPUThrottlingRate", { rate });
      // A new picture needs something that moves, so the tank fires all the time.
      if (options.hasTouch) await (await Fingers.on(page)).put(1, "fire");
      else await page.keyboard.down("Space");
      return measureFps(page, false);
    });
  const rows = [];
  for (const [where, options] of [
    ["in a 1280×720 window", {}],
    ["on a 390×844 phone", phone()],
  ]) {
    const [baseline, value] = [await fpsWhenSlowed(options, 1), await fpsWhenSlowed(options, 4)];
    const name = `exported Tanks ${where}, CPU slowed fourfold (baseline: not slowed)`;
    rows.push({
      name,
      value,
      baseline,
      unit: "fps",
      target: `≥ ${MIN_FPS}`,
      pass: value >= MIN_FPS,
    });
  }
  return [
    ...rows,
    atMost("exported Tanks, loading to first frame", firstFrameMs, "ms", MAX_FIRST_FRAME_MS),
    atMost("exported Blocks", blocksKb, "kB", MAX_BLOCKS_KB),
  ];
}

export async function run() {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
  const browser = await chromium.launch({
    executablePath: ensureChromium(),
    args: ["--disable-gpu"],
  });
  const fpsOf = async (prepare, measure = measureFps) => {
    const page = await browser.newPage();
    if (prepare) await page.addInitScript(prepare);
    await page.goto(pathToFileURL(path.join(home, "game.html")).href);
    await page.locator("#screen").waitFor();
    return measure(page).finally(() => page.close());
  };
  const exportGame = (game) => {
    const command = [path.join(ROOT, "dist/cli.js"), "export", game, "--out", "game.html"];
    execFileSync(process.execPath, command, { cwd: home, stdio: "pipe" });
    return path.join(home, "game.html");
  };
  try {
    const rows = await measureShipped(browser, exportGame);
    fs.writeFileSync(path.join(home, "scene.js"), SCENE);
    for (const [width, height] of SIZES) {
      fs.writeFileSync(path.join(home, "game.js"), sceneGame(width, height));
      exportGame("game.js");
      const [baseline, value] = [await fpsOf(runWorkerInPage), await fpsOf()];
      const name = `exported ${width}×${height} (baseline: on the page's thread)`;
      rows.push({
        name,
        value,
        baseline,
        unit: "fps",
        target: `≥ ${NOISE}× baseline`,
        pass: value >= NOISE * baseline,
      });
    }
    const scene = "tile map with soft lights";
    fs.writeFileSync(
      path.join(home, "game.js"),
      trueColourGame(TRUE_COLOUR_SCENES[scene], 1280, 720),
    );
    exportGame("game.js");
    const fps = await fpsOf(undefined, measureFpsBriefly);
    return [...rows, atLeast(`exported true colour 1280×720, ${scene}`, fps, "fps", MIN_FPS)];
  } finally {
    await browser.close();
    fs.rmSync(home, { recursive: true });
  }
}
