import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openHost } from "../../editor/matches/players.mjs";
import { openWindow } from "../../editor/support/editor.mjs";
import { startLatencyProxy } from "../../editor/support/latency-proxy.mjs";
import { Panel } from "../../editor/support/panel.mjs";
import { until } from "../../editor/support/wait.mjs";
import { ROOT } from "../../setup/shell.mjs";
import { medianOf } from "../measure.mjs";
import { atLeast, atMost, withRig } from "./rig.mjs";

const FRAME_MS = 1000 / 60;
const PRESSES = 21;
const settings = { "framepull.playerName": "Bench" };

/** Runs in the game's page. It notes keys, pictures, and when the player's own tank turns. */
function recordTimes() {
  const times = (window.times = { keys: [], pictures: 0, turns: [] });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  let wasLeft;
  CanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
    putImageData.call(this, image, ...rest);
    times.pictures++;
    // The tank is in the middle of the field, and the tip of its gun is its lightest colour.
    const pixels = new Uint32Array(image.data.buffer);
    const [left, right] = [100, 115].map((x) => pixels[128 * image.width + x] === 0xffb8f6ff);
    if (left === right || left === wasLeft) return;
    wasLeft = left;
    times.turns.push(performance.now());
  };
  addEventListener("keydown", (event) => times.keys.push(event.timeStamp), true);
}

async function feel({ frame }, keyboard) {
  await keyboard.press("ArrowLeft");
  await sleep(3000);
  await frame.evaluate(recordTimes);
  const read = () => frame.evaluate(() => ({ ...window.times, atMs: performance.now() }));
  const arrow = (index) => (index % 2 ? "ArrowLeft" : "ArrowRight");
  const latencyMs = await medianOf(PRESSES, async (index) => {
    await keyboard.press(arrow(index), { delay: 100 });
    await sleep(400 + (index * FRAME_MS) / PRESSES);
    const { keys, turns } = await read();
    return (turns.find((time) => time > keys.at(-1)) ?? Infinity) - keys.at(-1);
  });
  // A picture is sent only if it changed, so the tank drives to and fro, with no gap between the
  // keys, along whichever axis has the room.
  const fpsAlong = (arrows) =>
    medianOf(3, async () => {
      await keyboard.down(arrows[1]);
      await sleep(300);
      const before = await read();
      for (let index = 0; index < 8; index++) {
        await keyboard.down(arrows[index % 2]);
        await keyboard.up(arrows[1 - (index % 2)]);
        await sleep(200);
      }
      const after = await read();
      await keyboard.up(arrows[1]);
      return (1000 * (after.pictures - before.pictures)) / (after.atMs - before.atMs);
    });
  const fps = Math.max(
    await fpsAlong(["ArrowLeft", "ArrowRight"]),
    await fpsAlong(["ArrowUp", "ArrowDown"]),
  );
  return { frames: latencyMs / FRAME_MS, fps };
}

async function overSlowLink(rig, play) {
  const server = await rig.serve();
  // The jitter is for each direction, so a round trip varies by twice as much.
  const proxy = await startLatencyProxy(Number(server.port), { roundTripMs: 150, jitterMs: 15 });
  try {
    return await play(server.link.replace(server.port, proxy.port));
  } finally {
    await proxy.close();
    await rig.stopAll();
  }
}

async function slowLinkRows(rig) {
  const window = await openWindow({ settings });
  const views = await overSlowLink(rig, async (link) => {
    const panel = await window.newPanel(async () => {
      await window.command("Framepull: Join Match");
      await window.page.getByPlaceholder("#CODE").fill(link);
      await window.keyboard.press("Enter");
    });
    return feel(panel, window.keyboard);
  });
  const page = await window.page.context().newPage();
  await window.close();
  const frames = await overSlowLink(rig, async (link) => {
    await page.goto(link);
    await page.getByRole("button", { name: "Play" }).click();
    const panel = new Panel(page.mainFrame());
    await panel.reaches("running");
    return feel(panel, page.keyboard);
  });
  await page.close();
  return [
    atMost(
      "150 ms link: key press to own tank (baseline: a frame guest)",
      views.frames,
      "frames",
      3,
      { baseline: frames.frames },
    ),
    atLeast("150 ms link: pictures a second (baseline: a frame guest)", views.fps, "fps", 55, {
      baseline: frames.fps,
    }),
  ];
}

async function hostDelayRow(rig) {
  const window = await openHost({
    settings,
    extensions: [path.join(ROOT, "test/bench/relay/loop-probe")],
  });
  await window.newPanel(async () => {
    await window.command("Framepull: Host Match");
    await window.page.locator(".quick-input-list").getByText("Tanks", { exact: true }).click();
  });
  const link = await until(
    async () =>
      /http:\S+/.exec(await window.page.evaluate(() => navigator.clipboard.readText()))?.[0],
  );
  const { port, hash } = new URL(link);
  await rig.guests({ port, code: hash.slice(1), games: rig.games }, { count: 499 });
  await window.command("Measure the Event Loop");
  await sleep(16_000);
  const file = path.join(window.workspace, "delay.txt");
  const delayMs = await until(() => fs.existsSync(file) && Number(fs.readFileSync(file, "utf8")));
  await rig.stopAll();
  await window.close();
  return atMost(
    "500 players: the host editor's event-loop delay, 99th percentile",
    delayMs,
    "ms",
    20,
  );
}

export function run() {
  return withRig(async (rig) => [...(await slowLinkRows(rig)), await hostDelayRow(rig)]);
}
