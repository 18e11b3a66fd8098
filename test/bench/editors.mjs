import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AssetEditor, pngOf } from "../editor/assets/asset-editor.mjs";
import { openWindow } from "../editor/support/editor.mjs";
import { until } from "../editor/support/wait.mjs";
import { ROOT } from "../setup/shell.mjs";
import { median, medianOf } from "./measure.mjs";
import { HEAP_PROBE, readHostHeap, readMemory, recordColours } from "./probes.mjs";
import { growthRows } from "./rows.mjs";

const [SMALL, LARGE, MAP_SIDE] = [128, 1024, 256];
const SAMPLES = 21;
const [FEW_STROKES, MANY_STROKES] = [20, 1000];
const REST_MS = 300;
const [MAX_STROKE_MS, MIN_FPS] = [50, 57];

/** Its first pixel is the sheet's, at the middle of that. */
const sheetGame = (side) => `import { defineGame } from "framepull";
import sheet from "./sheet-${side}.png";

export default defineGame({
  init: () => ({ bodies: Array.from({ length: 200 }, (_, y) => ({ x: y * 7, y: y + 10 })) }),
  update({ bodies }) {
    for (const body of bodies) body.x = (body.x + 1) % 256;
  },
  draw({ bodies }, screen) {
    screen.clear(sheet.getPixel(${side / 2}, ${side / 2}) ?? 0);
    bodies.forEach(({ x, y }, at) => screen.sprite(sheet.frame(at, 16), x, y));
  },
});
`;

const MAP_GAME = `import { defineGame, readTiled } from "framepull";
import map from "./large.tmj";

const level = readTiled(map);
export default defineGame({ init: () => ({}), update() {}, draw: (_, screen, { tick }) => screen.tiledMap(level, -tick % 3000, -2000) });
`;

/** Blobs of a dozen colours, which pack about as well as real art. */
const art = (x, y) =>
  (((x >> 1) * 73 + (y >> 1) * 151 + ((x * y) >> 5)) % 13) * 0x131721 || undefined;

function largeMap() {
  const { layers, ...map } = JSON.parse(
    fs.readFileSync(path.join(ROOT, "games/adventure/world.tmj")),
  );
  const size = { width: MAP_SIDE, height: MAP_SIDE };
  const repeated = ({ data, ...layer }) => ({
    ...layer,
    ...size,
    data: Array.from(
      { length: MAP_SIDE ** 2 },
      (_, at) =>
        data[(Math.floor(at / MAP_SIDE) % map.height) * map.width + ((at % MAP_SIDE) % map.width)],
    ),
  });
  return JSON.stringify({
    ...map,
    ...size,
    layers: layers.filter(({ data }) => data).map(repeated),
  });
}

/** Runs in the editor's page. */
function recordPresses() {
  const note = ({ timeStamp }) => (window.pressedAt = performance.timeOrigin + timeStamp);
  addEventListener("pointerdown", note, true);
}

let lastColour = 0x400000;

/** A fixed rest would begin each sample at the same moment of a display frame, and all would be lucky or none. */
const restBeforeSample = () => sleep(REST_MS + ((lastColour % SAMPLES) / SAMPLES) * (1000 / 60));

/** From the press of the pointer, and from the writing of the same change by another program. */
async function measureLatency(window, panel, editor, side) {
  const drawnAt = async (colour) => {
    await sleep(REST_MS);
    return until(() => panel.frame.evaluate((colour) => window.drawnAt[colour], colour));
  };
  const baseline = await medianOf(SAMPLES, async () => {
    const colour = ++lastColour;
    const bytes = pngOf(side, side, (x, y) =>
      x === side / 2 && y === side / 2 ? colour : art(x, y),
    );
    await restBeforeSample();
    const startMs = performance.timeOrigin + performance.now();
    window.writeFile(`sheet-${side}.png`, bytes);
    return (await drawnAt(colour)) - startMs;
  });
  await editor.frame.evaluate(recordPresses);
  await editor.type("Size", 16);
  const value = await medianOf(SAMPLES, async () => {
    await editor.type("Hex", (++lastColour).toString(16));
    await window.mouse.move(...(await editor.locator())([side / 2, side / 2]));
    await restBeforeSample();
    await window.mouse.down();
    const end = await drawnAt(lastColour);
    await window.mouse.up();
    return end - (await editor.frame.evaluate(() => window.pressedAt));
  });
  await editor.type("Size", 1);
  const name = `stroke to the game's pixels, on ${side}×${side} (baseline: the file written)`;
  return {
    name,
    value,
    unit: "ms",
    baseline,
    target: `≤ ${MAX_STROKE_MS}`,
    pass: value <= MAX_STROKE_MS,
  };
}

/** The display frames of the editor's page while the pointer draws a spiral, and while it rests. */
async function measureFps(window, editor, what) {
  const count = (spanMs) =>
    editor.frame.evaluate(async (spanMs) => {
      const start = await new Promise(requestAnimationFrame);
      let [now, frames] = [start, 0];
      for (; now - start < spanMs; frames++) now = await new Promise(requestAnimationFrame);
      return (frames * 1000) / (now - start);
    }, spanMs);
  await sleep(5 * REST_MS);
  const baseline = await count(2000);
  const { x, y, width, height } = await editor.frame.locator("canvas.stage").boundingBox();
  let step = 0;
  const next = () => {
    const radius = 20 + (++step % 900) / 9;
    return window.mouse.move(
      x + width / 2 + radius * Math.cos(step / 15),
      y + height / 2 + radius * Math.sin(step / 15),
    );
  };
  const rates = [];
  while (rates.length < 5) {
    await next();
    await window.mouse.down();
    const { length } = rates;
    void count(2000).then((rate) => rates.push(rate));
    while (rates.length === length) await next();
    await window.mouse.up();
  }
  const value = median(rates);
  return {
    name: `drawing on ${what} (baseline: resting)`,
    value,
    unit: "fps",
    baseline,
    target: `≥ ${MIN_FPS}`,
    pass: value >= MIN_FPS,
  };
}

let strokes = 0;

async function drawStrokes(window, editor, side, count) {
  const at = await editor.locator();
  for (const end = strokes + count; strokes < end; strokes++) {
    const [x, y] = [(strokes * 37) % (side - 8), (strokes * 11 + (strokes >> 7)) % side];
    const button = strokes % 3 ? "left" : "right";
    await window.mouse.move(...at([x, y]));
    await window.mouse.down({ button });
    await window.mouse.move(...at([x + 6, y]));
    await window.mouse.up({ button });
  }
  await sleep(5 * REST_MS);
}

/** It comes after all resident sets have been read, which its collections would flatter. */
async function measureHostHeap(window, editor, side) {
  const read = async () => ({ "extension host's live data": await readHostHeap(window) });
  const before = await read();
  await drawStrokes(window, editor, side, MANY_STROKES);
  return growthRows(before, await read(), `after ${MANY_STROKES} more (baseline: before)`);
}

async function measureStrokes(window, panel, editor, side) {
  await drawStrokes(window, editor, side, FEW_STROKES);
  const few = readMemory();
  await drawStrokes(window, editor, side, MANY_STROKES);
  const many = readMemory();
  await window.command("Framepull: Pause or Play");
  await panel.reaches("paused");
  const [first, end] = await panel.frame
    .locator("input[type=range]")
    .evaluate(({ min, max }) => [+min, +max]);
  const [value, baseline] = [end - first, Math.min(end, 120 * 60)].map((ticks) => ticks / 60);
  await window.command("Framepull: Pause or Play");
  const when = `after ${MANY_STROKES} strokes on ${side}×${side}`;
  return [
    {
      name: `history ${when} (baseline: with none)`,
      value,
      unit: "s",
      baseline,
      target: "≥ baseline",
      pass: value >= baseline,
    },
    ...growthRows(few, many, `${when} (baseline: before)`),
  ];
}

export async function run() {
  const window = await openWindow({ extensions: [HEAP_PROBE] });
  await window.page.addInitScript(recordColours);
  const rows = [];
  for (const side of [SMALL, LARGE]) {
    window.writeFile(`sheet-${side}.png`, pngOf(side, side, art));
    const panel = await window.run(`sheet-${side}.ts`, sheetGame(side));
    const editor = await AssetEditor.open(window, `sheet-${side}.png`);
    rows.push(await measureLatency(window, panel, editor, side));
    rows.push(...(await measureStrokes(window, panel, editor, side)));
    if (side === LARGE) {
      rows.push(...(await measureHostHeap(window, editor, side)));
      rows.push(await measureFps(window, editor, `${side}×${side}, beside its game`));
      await window.command("Framepull: Stop Game");
      rows.push(await measureFps(window, editor, `${side}×${side}`));
    }
    await window.reset();
  }
  window.writeFile("tiles.png", fs.readFileSync(path.join(ROOT, "games/adventure/tiles.png")));
  window.writeFile("large.tmj", largeMap());
  await window.run("map.ts", MAP_GAME);
  await window.tab("map.ts").click();
  const editor = await AssetEditor.open(window, "large.tmj");
  await editor.frame.locator(".palette canvas").click({ position: { x: 30, y: 30 } });
  rows.push(await measureFps(window, editor, `a map of ${MAP_SIDE}×${MAP_SIDE}, beside its game`));
  await window.command("Framepull: Stop Game");
  rows.push(await measureFps(window, editor, `a map of ${MAP_SIDE}×${MAP_SIDE}`));
  await window.close();
  return rows;
}
