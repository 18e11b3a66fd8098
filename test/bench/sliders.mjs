import { TimeBar } from "../editor/rewind/time-bar.mjs";
import { openWindow } from "../editor/support/editor.mjs";
import { until } from "../editor/support/wait.mjs";
import { entitiesGame } from "./games.mjs";
import { median, medianOf } from "./measure.mjs";

const [SAMPLES, DRAG_MS] = [15, 4000];
const MIN_TRAILS = 15;

/** Its first pixel shows its constant. */
const tunedGame = (wind) =>
  entitiesGame(1000)
    .replace("export default", `const WIND = ${wind};\nexport default`)
    .replace("/ 1000;", "/ WIND;")
    .replace("2, 2, color);", "2, 2, color);\n    screen.setPixel(0, 0, WIND);");

/** Runs in the page. It notes when each value of the first pixel is put on the canvas. */
function watchValues() {
  const context = document.querySelector("canvas#screen").getContext("2d");
  window.values = [];
  context.putImageData = (image, ...rest) => {
    const value = (image.data[1] << 8) | image.data[2];
    if (value !== window.values.at(-1)?.value) window.values.push({ value, atMs: Date.now() });
    CanvasRenderingContext2D.prototype.putImageData.call(context, image, ...rest);
  };
}

/** Runs in the page. It drags the slider by a step at each display frame, and gives the time at which it set each value. */
async function drag([from, spanMs]) {
  const input = document.querySelector("#sliders input");
  const setAtMs = {};
  input.dispatchEvent(new PointerEvent("pointerdown"));
  const startMs = Date.now();
  do {
    await new Promise(requestAnimationFrame);
    setAtMs[(input.value = ++from)] = Date.now();
    input.dispatchEvent(new Event("input"));
  } while (Date.now() - startMs < spanMs);
  input.dispatchEvent(new PointerEvent("pointercancel"));
  return { setAtMs, last: from };
}

/** Runs in the page. It collects each different trail that is drawn. */
function countTrails() {
  const trail = document.querySelector("#trail");
  window.trails = new Set();
  const note = () => window.trails.add(trail.querySelector(".guess .line").getAttribute("d"));
  new MutationObserver(note).observe(trail, { childList: true });
}

export async function run() {
  const window = await openWindow();
  const panel = await window.run("tuned.ts", tunedGame(1000));
  const [{ frame }, bar] = [panel, new TimeBar(panel)];
  await until(async () => (await bar.tick()) > 240);
  await bar.button("Pause").click();
  await bar.button("Sliders").click();
  await frame.evaluate(watchValues);
  const shownAt = (wanted) =>
    until(() =>
      frame.evaluate((value) => window.values.find((each) => each.value === value)?.atMs, wanted),
    );

  const saveMs = await medianOf(SAMPLES, async (at) => {
    const startMs = Date.now();
    window.writeFile("tuned.ts", tunedGame(1001 + at));
    return (await shownAt(1001 + at)) - startMs;
  });
  await until(() =>
    window.page
      .locator(".view-lines")
      .getByText(`${1000 + SAMPLES}`)
      .count(),
  );

  const measureDrag = async (from) => {
    const { setAtMs, last } = await frame.evaluate(drag, [from, DRAG_MS]);
    const endMs = await shownAt(last);
    const shown = (await frame.evaluate(() => window.values)).filter(({ value }) => setAtMs[value]);
    return {
      rate: (1000 * shown.length) / (endMs - setAtMs[from + 1]),
      lagMs: median(shown.map(({ value, atMs }) => atMs - setAtMs[value])),
    };
  };
  // The first drag warms up the processes.
  await measureDrag(100);
  const paused = await measureDrag(1100);
  await bar.seek(200);
  await window.command("Framepull: Show Trail");
  await until(() => window.choices.filter({ hasText: "entities[0]" }).count());
  await window.keyboard.press("Enter");
  await frame.locator("#trail .here").waitFor({ state: "attached" });
  await frame.evaluate(countTrails);
  await frame.evaluate(drag, [1500, DRAG_MS]);
  const trails = (1000 * (await frame.evaluate(() => window.trails.size))) / DRAG_MS;
  await bar.button("Hide the trail").click();
  await bar.button("Play").click();
  const playing = await measureDrag(500);

  const row = (name, value, unit) => ({
    name: `1,000 entities, ${name}`,
    value,
    unit,
    target: "none",
    pass: true,
  });
  return [
    {
      ...row("trails under a dragged slider (beside no trail)", trails, "a second"),
      baseline: paused.rate,
      target: `≥ ${MIN_TRAILS}`,
      pass: trails >= MIN_TRAILS,
    },
    { ...row("slider to picture, paused (beside a save)", paused.lagMs, "ms"), baseline: saveMs },
    row("updates under a dragged slider, playing", playing.rate, "a second"),
  ];
}
