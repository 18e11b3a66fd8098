// What the benchmarks of reloads and of the editors watch in a running window.
import fs from "node:fs";
import path from "node:path";
import { editor } from "../editor/support/editor.mjs";
import { findProcesses } from "../editor/support/processes.mjs";
import { until } from "../editor/support/wait.mjs";
import { ROOT } from "../setup/shell.mjs";

export const HEAP_PROBE = path.join(ROOT, "test/bench/heap-probe");

export const nowMs = () => performance.timeOrigin + performance.now();

/** Runs in each frame of the window. It notes when each background colour is first drawn. */
export function recordColours() {
  const drawnAt = (window.drawnAt = {});
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
    putImageData.call(this, image, ...place);
    const colour = (image.data[0] << 16) | (image.data[1] << 8) | image.data[2];
    drawnAt[colour] ??= performance.timeOrigin + performance.now();
  };
}

/** Resident memory in MB. The builder's includes esbuild's own process. */
export function readMemory() {
  const processes = editor.processes().filter(({ command }) => !command.includes("formats.js"));
  const sum = (list) => list.reduce((total, { rssMb }) => total + rssMb, 0);
  const game = editor.gameProcesses();
  const host = findProcesses("extensionHost").filter(({ pid }) => pid === game[0].parent);
  return {
    "game process": sum(game),
    builder: sum(processes) - sum(game),
    "extension host": sum(host),
  };
}

/** The MB of objects and buffers that the extension host holds after a collection. The window must have `HEAP_PROBE`. */
export async function readHostHeap(window) {
  const file = window.writeFile("heap.txt", "");
  await window.command("Heap Probe: Measure");
  return until(() => Number(fs.readFileSync(file, "utf8")));
}
