import { openWindow, startEditor } from "../editor/support/editor.mjs";
import { startLatencyProxy } from "../editor/support/latency-proxy.mjs";
import { BASELINE_EXTENSION, medianOf, runScene } from "./measure.mjs";

const WARM_UP_MS = 3000;
const SPAN_MS = 2000;
const SPANS = 5;
const ROUND_TRIP_MS = 80;

/** Runs in the panel. It counts the display frames in which the canvas got a new picture. */
async function presentedFps(spanMs) {
  const context = document.querySelector("canvas#screen").getContext("2d");
  let step;
  context.putImageData = (image, ...rest) => {
    step = image.data.subarray(0, 3).join();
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

async function measure(window, opening) {
  const { frame } = await opening;
  await frame.evaluate(presentedFps, WARM_UP_MS);
  const fps = await medianOf(SPANS, () => frame.evaluate(presentedFps, SPAN_MS));
  await window.reset();
  return fps;
}

async function compare(window, width, height) {
  const openBaseline = () => window.command(`Baseline ${width}x${height}`);
  const baseline = await measure(window, window.newPanel(openBaseline));
  const value = await measure(window, runScene(window, width, height));
  return { value, baseline, unit: "fps" };
}

export async function run() {
  const extensions = [BASELINE_EXTENSION];
  const near = await openWindow({ extensions });
  const small = await compare(near, 256, 256);
  const large = await compare(near, 640, 480);
  await near.close();

  const proxy = await startLatencyProxy((await startEditor()).port);
  let remote;
  try {
    const far = await openWindow({ extensions, port: proxy.port });
    proxy.roundTripMs = ROUND_TRIP_MS;
    remote = await compare(far, 256, 256);
    await far.close();
  } finally {
    await proxy.close();
  }

  return [
    { name: "scrolling 256×256", ...small, target: "≥ 57", pass: small.value >= 57 },
    {
      name: "scrolling 640×480",
      ...large,
      target: "≥ 2× baseline",
      pass: large.value >= 2 * large.baseline,
    },
    {
      name: `scrolling 256×256, ${ROUND_TRIP_MS} ms round trip`,
      ...remote,
      target: "≥ 50 and ≥ 4× baseline",
      pass: remote.value >= 50 && remote.value >= 4 * remote.baseline,
    },
  ];
}
