import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { ROOT } from "../setup/shell.mjs";
import { ensureChromium } from "../setup/system-packages.mjs";
import { measureFps, SCENE, sceneGame } from "./measure.mjs";

const SIZES = [
  [256, 256],
  [640, 480],
  [1280, 720],
];
/** Two runs of one page differ by about this much. */
const NOISE = 0.98;

/** Runs in the page. It makes the baseline: the Worker's script runs on the page's own thread. */
function runWorkerInPage() {
  window.Worker = class {
    constructor() {
      const { worker } = JSON.parse(document.getElementById("data").textContent);
      const post = (data) => queueMicrotask(() => this.onmessage({ data }));
      const timers = { setTimeout, setInterval };
      this.receive = new Function("postMessage", `let onmessage; ${worker}; return onmessage;`)(
        post,
      );
      // The script takes the timers away from its game, but here the page needs them.
      Object.assign(window, timers);
    }

    postMessage(data) {
      queueMicrotask(() => this.receive({ data }));
    }
  };
}

export async function run() {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
  const browser = await chromium.launch({
    executablePath: ensureChromium(),
    args: ["--disable-gpu"],
  });
  const fpsOf = async (prepare) => {
    const page = await browser.newPage();
    if (prepare) await page.addInitScript(prepare);
    await page.goto(pathToFileURL(path.join(home, "game.html")).href);
    return measureFps(page).finally(() => page.close());
  };
  try {
    const rows = [];
    fs.writeFileSync(path.join(home, "scene.js"), SCENE);
    for (const [width, height] of SIZES) {
      fs.writeFileSync(path.join(home, "game.js"), sceneGame(width, height));
      const command = [path.join(ROOT, "dist/cli.js"), "export", "game.js", "--out", "game.html"];
      execFileSync(process.execPath, command, { cwd: home, stdio: "pipe" });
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
    return rows;
  } finally {
    await browser.close();
    fs.rmSync(home, { recursive: true });
  }
}
