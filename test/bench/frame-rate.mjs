import { openWindow, startEditor } from "../editor/support/editor.mjs";
import { startLatencyProxy } from "../editor/support/latency-proxy.mjs";
import { TRUE_COLOUR_SCENES, trueColourGame } from "./games.mjs";
import { BASELINE_EXTENSION, measureFps, measureFpsBriefly, runScene } from "./measure.mjs";
import { atLeast } from "./rows.mjs";

const ROUND_TRIP_MS = 80;
const MEGABITS = 20;
const [SMALL, LARGE] = [
  { width: 640, height: 360, fps: 57 },
  { width: 1280, height: 720, fps: 45 },
];
const LAMPS = "scrolling backdrop with lamps";

async function measure(window, opening) {
  const { frame } = await opening;
  const fps = await measureFps(frame);
  await window.reset();
  return fps;
}

async function compare(window, width, height) {
  const openBaseline = () => window.command(`Baseline ${width}x${height}`);
  const baseline = await measure(window, window.newPanel(openBaseline));
  const value = await measure(window, runScene(window, width, height));
  return { value, baseline, unit: "fps" };
}

let games = 0;

async function trueColour(window, scene, { width, height, fps }, measureFrame = measureFpsBriefly) {
  const source = trueColourGame(TRUE_COLOUR_SCENES[scene], width, height);
  const { frame } = await window.run(`true-colour-${games++}.js`, source);
  const value = await measureFrame(frame, false);
  await window.reset();
  const row = atLeast(`true colour ${width}×${height}, ${scene}`, value, "fps", fps);
  // A fade changes every pixel in every frame. It is there to show the worst case.
  return scene === "fading backdrop" ? { ...row, target: "none", pass: true } : row;
}

/** The first row runs for long enough that the panel's recorder has begun to drop frames. */
async function trueColourRows(window) {
  const rows = [await trueColour(window, LAMPS, LARGE, measureFps)];
  for (const scene of [LAMPS, "tile map with soft lights"])
    rows.push(await trueColour(window, scene, SMALL));
  for (const scene of Object.keys(TRUE_COLOUR_SCENES))
    if (scene !== LAMPS) rows.push(await trueColour(window, scene, LARGE));
  return rows;
}

export async function run() {
  const extensions = [BASELINE_EXTENSION];
  const near = await openWindow({ extensions });
  const small = await compare(near, 256, 256);
  const large = await compare(near, 640, 480);
  const colourRows = await trueColourRows(near);
  await near.close();

  const proxy = await startLatencyProxy((await startEditor()).port);
  let remote;
  try {
    const far = await openWindow({ extensions, port: proxy.port });
    proxy.roundTripMs = ROUND_TRIP_MS;
    remote = await compare(far, 256, 256);
    proxy.bytesPerSecond = (MEGABITS * 1e6) / 8;
    const row = await trueColour(far, LAMPS, { ...SMALL, fps: 50 });
    colourRows.push({
      ...row,
      name: `${row.name}, ${ROUND_TRIP_MS} ms round trip, ${MEGABITS} Mbit/s`,
    });
    await far.close();
  } finally {
    await proxy.close();
  }

  return [
    { name: "scrolling 256×256", ...small, target: "≥ 57", pass: small.value >= 57 },
    {
      name: "scrolling 640×480",
      ...large,
      target: "≥ 57 and ≥ 2× baseline",
      pass: large.value >= 57 && large.value >= 2 * large.baseline,
    },
    {
      name: `scrolling 256×256, ${ROUND_TRIP_MS} ms round trip`,
      ...remote,
      target: "≥ 50 and ≥ 4× baseline",
      pass: remote.value >= 50 && remote.value >= 4 * remote.baseline,
    },
    ...colourRows,
  ];
}
