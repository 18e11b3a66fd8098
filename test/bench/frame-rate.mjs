import { openWindow, startEditor } from "../editor/support/editor.mjs";
import { startLatencyProxy } from "../editor/support/latency-proxy.mjs";
import { BASELINE_EXTENSION, measureFps, runScene } from "./measure.mjs";

const ROUND_TRIP_MS = 80;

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
      target: "≥ 57 and ≥ 2× baseline",
      pass: large.value >= 57 && large.value >= 2 * large.baseline,
    },
    {
      name: `scrolling 256×256, ${ROUND_TRIP_MS} ms round trip`,
      ...remote,
      target: "≥ 50 and ≥ 4× baseline",
      pass: remote.value >= 50 && remote.value >= 4 * remote.baseline,
    },
  ];
}
