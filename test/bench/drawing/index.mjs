// Runs the race in a process of its own, bundled as the product is, and in a browser's Worker.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import esbuild from "esbuild";
import { chromium } from "playwright-core";
import { ROOT } from "../../setup/shell.mjs";
import { ensureChromium } from "../../setup/system-packages.mjs";

const FONT = "node_modules/galmuri/dist/Galmuri9.ttf";

const bundle = (contents, options) =>
  esbuild.buildSync({
    stdin: {
      contents: `import { race } from "./test/bench/drawing/race"; ${contents}`,
      resolveDir: ROOT,
    },
    bundle: true,
    write: false,
    ...options,
  }).outputFiles[0].text;

function inNode() {
  const input = bundle(
    `const { createCanvas, GlobalFonts } = require("@napi-rs/canvas");
    GlobalFonts.registerFromPath("${FONT}", "Galmuri9");
    race(createCanvas).then((rows) => console.log(JSON.stringify(rows)));`,
    { platform: "node", external: ["@napi-rs/canvas"] },
  );
  return JSON.parse(execFileSync(process.execPath, ["-"], { input, cwd: ROOT, encoding: "utf8" }));
}

/** Runs in the page. */
function askWorker([script, font]) {
  const worker = new Worker(URL.createObjectURL(new Blob([script])));
  worker.postMessage(font);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data instanceof Error ? reject(data) : resolve(data));
    worker.onerror = ({ message }) => reject(new Error(message));
  });
}

async function inWorker() {
  const script = bundle(
    `onmessage = async ({ data }) => {
      fonts.add(await new FontFace("Galmuri9", Uint8Array.fromBase64(data)).load());
      race((width, height) => new OffscreenCanvas(width, height)).then(postMessage, postMessage);
    };`,
    { minify: true },
  );
  const browser = await chromium.launch({ executablePath: ensureChromium() });
  try {
    const page = await browser.newPage();
    return await page.evaluate(askWorker, [script, fs.readFileSync(`${ROOT}/${FONT}`, "base64")]);
  } finally {
    await browser.close();
  }
}

export async function run() {
  const rowsOf = (where, results) =>
    results.map(({ name, wanted, value, baseline }) => ({
      name: `${where}, ${name}`,
      value,
      unit: "ms",
      baseline,
      target: `${wanted}× as fast as Skia`,
      pass: baseline / value >= wanted,
    }));
  return [...rowsOf("Node", inNode()), ...rowsOf("Worker", await inWorker())];
}
