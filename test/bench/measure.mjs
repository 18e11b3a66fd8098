import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../setup/shell.mjs";

export const BASELINE_EXTENSION = path.join(ROOT, "test/bench/raw-baseline");

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Calls `measure` some times, one after another, and returns the median. */
export async function medianOf(times, measure) {
  const values = [];
  while (values.length < times) values.push(await measure(values.length));
  return median(values);
}

/** Runs the baseline's scene as a Framepull game. */
export function runScene(window, width, height) {
  window.writeFile("scene.js", fs.readFileSync(path.join(BASELINE_EXTENSION, "scene.js")));
  const source = `import { defineGame } from "framepull";
import { paintScene } from "./scene.js";

export default defineGame({
  width: ${width},
  height: ${height},
  init: () => ({ step: 0 }),
  update: (state) => void state.step++,
  draw: (state, screen) => paintScene(screen.pixels, ${width}, ${height}, state.step),
});
`;
  return window.run(`scene-${width}.js`, source);
}
