import { setTimeout as sleep } from "node:timers/promises";
import { openWindow } from "../editor/support/editor.mjs";
import { until } from "../editor/support/wait.mjs";
import { BASELINE_EXTENSION, median, medianOf } from "./measure.mjs";

const FRAME_MS = 1000 / 60;
const PRESSES = 41;
const WINDOWS = 3;
const REOPENINGS = 2;
const SETTLE_MS = 2000;
const MAX_EXTRA_MS = 150;

/** Runs in each frame of the window. It notes when keys go down and when pictures are drawn. */
function recordTimes() {
  const times = (window.times = { keys: [], pictures: [] });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    putImageData.apply(this, args);
    times.pictures.push(performance.timeOrigin + performance.now());
  };
  // A webview writes its document anew, which drops listeners, so this is called from outside.
  window.recordKeys = () => {
    const note = (event) => times.keys.push(performance.timeOrigin + event.timeStamp);
    addEventListener("keydown", note, true);
  };
}

const readTimes = (frame) => frame.evaluate(() => window.times);

async function squareOpensMs(window) {
  await window.command("Framepull: Play Game");
  await window.highlight("Square");
  return enterToFirstFrameMs(window);
}

/** The baseline starts no process and loads no file, so this is what the editor itself takes. */
async function baselineOpensMs(window) {
  await window.highlightInPalette("Baseline 256x256");
  return enterToFirstFrameMs(window);
}

async function enterToFirstFrameMs(window) {
  await sleep(300);
  const panel = await window.newPanel(async () => {
    await window.keyboard.press("Enter");
    // Looking for the panel takes time from the page, so that starts late.
    await sleep(1000);
  });
  const shownAt = await until(async () => (await readTimes(panel.frame)).pictures[0]);
  return shownAt - (await readTimes(window.page)).keys.at(-1);
}

/** Square sends a picture only when it has moved, so the next one is the press's. */
async function keyToFrameMs(window) {
  const [{ frame }] = await window.panels();
  await frame.evaluate(() => window.recordKeys());
  return medianOf(PRESSES, async (index) => {
    await window.keyboard.press(index % 2 ? "ArrowLeft" : "ArrowRight");
    // Presses fall at every moment of a display frame.
    await sleep(150 + (index * FRAME_MS) / PRESSES);
    return until(async () => {
      const { keys, pictures } = await readTimes(frame);
      return pictures.find((time) => time > keys.at(-1)) - keys.at(-1);
    });
  });
}

export async function run() {
  const [first, later, bare, keys] = [[], [], [], []];
  while (first.length < WINDOWS) {
    const window = await openWindow({ extensions: [BASELINE_EXTENSION] });
    await window.page.addInitScript(recordTimes);
    await window.page.evaluate(recordTimes);
    await window.page.evaluate(() => window.recordKeys());
    await sleep(SETTLE_MS);
    first.push(await squareOpensMs(window));
    for (let count = 0; count < REOPENINGS; count++) {
      await window.reset();
      bare.push(await baselineOpensMs(window));
      await window.reset();
      later.push(await squareOpensMs(window));
    }
    keys.push((await keyToFrameMs(window)) / FRAME_MS);
    await window.close();
  }
  const [frames, baseline] = [median(keys), median(bare)];
  const firstFrame = (name, values) => ({
    name: `command to first frame, ${name} (baseline: an empty webview)`,
    value: median(values),
    unit: "ms",
    baseline,
    target: `≤ baseline + ${MAX_EXTRA_MS}`,
    pass: median(values) <= baseline + MAX_EXTRA_MS,
  });
  return [
    {
      name: "key press to drawn frame",
      value: frames,
      unit: "frames",
      target: "≤ 3",
      pass: frames <= 3,
    },
    firstFrame("a window's first game", first),
    firstFrame("later games", later),
  ];
}
