import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { ROOT } from "../setup/shell.mjs";

export const BASELINE_EXTENSION = path.join(ROOT, "test/bench/raw-baseline");

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Calls `measure` some times, one after another, and returns the median. */
export async function medianOf(times, measure) {
  const values = [];
  while (values.length < times) values.push(await measure(values.length));
  return median(values);
}

/** The source of a probe, to be run by Node. tsx would add work to every function that is made, which the product does not have. */
export function bundleProbe(name) {
  const entryPoints = [path.join(ROOT, "test/bench", name)];
  const options = { bundle: true, platform: "node", target: "node20", write: false };
  // The variables of a script that Node reads from its input would be globals, which a game keeps track of.
  return buildSync({ entryPoints, ...options, format: "iife" }).outputFiles[0].text;
}

/**
 * Runs in the page. It counts the display frames in which the canvas got a new picture. The scene has its step in its first
 * pixel, since the baseline may put one picture twice. Framepull puts only those that have changed.
 */
async function presentedFps([spanMs, byFirstPixel]) {
  const context = document.querySelector("canvas#screen").getContext("2d");
  let step;
  context.putImageData = (image, ...rest) => {
    step = byFirstPixel ? image.data.subarray(0, 3).join() : {};
    CanvasRenderingContext2D.prototype.putImageData.call(context, image, ...rest);
  };
  const start = await new Promise(requestAnimationFrame);
  let [now, shown, count] = [start, step, 0];
  while (now - start < spanMs) {
    now = await new Promise(requestAnimationFrame);
    if (step !== shown) count++;
    shown = step;
  }
  return (count * 1000) / (now - start);
}

const WARM_UP_MS = 3000;
const SPAN_MS = 2000;
const SPANS = 5;

export async function measureFps(frame, isScene = true) {
  await frame.evaluate(presentedFps, [WARM_UP_MS, isScene]);
  return medianOf(SPANS, () => frame.evaluate(presentedFps, [SPAN_MS, isScene]));
}

/** The same in 4 s, for any game whose picture changes in each tick. */
export async function measureFpsBriefly(frame) {
  await frame.evaluate(presentedFps, [WARM_UP_MS / 2, false]);
  return medianOf(SPANS, () => frame.evaluate(presentedFps, [SPAN_MS / 4, false]));
}

export const SCENE = fs.readFileSync(path.join(BASELINE_EXTENSION, "scene.js"));

/** Runs the baseline's scene as a Framepull game. */
export function runScene(window, width, height) {
  window.writeFile("scene.js", SCENE);
  return window.run(`scene-${width}.js`, sceneGame(width, height));
}

export function sceneGame(width, height) {
  return `import { defineGame } from "framepull";
import { paintScene } from "./scene.js";

export default defineGame({
  width: ${width},
  height: ${height},
  init: () => ({ step: 0 }),
  update: (state) => void state.step++,
  draw: (state, screen) => paintScene(screen.pixels, ${width}, ${height}, state.step),
});
`;
}
