// How a match feels in a browser, through a slow link, beside the same game with frames.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { enterInTab, openTab } from "../../editor/matches/players.mjs";
import { startLatencyProxy } from "../../editor/support/latency-proxy.mjs";
import { ROOT } from "../../setup/shell.mjs";
import { medianOf } from "../measure.mjs";
import { atLeast, atMost } from "../rows.mjs";
import { withRig } from "./rig.mjs";

const FRAME_MS = 1000 / 60;
const PRESSES = 21;

/** 200 entities fly about, and the viewer's own square has a light edge on the side that it last moved to, where Tanks has its gun. */
const swarm = (netcode) => `import { defineGame, random } from "framepull";
export default defineGame({
  netcode: "${netcode}", players: 4,
  init: () => ({ sides: {}, dots: Array.from({ length: 200 }, () => ({ x: random.range(0, 256), y: random.range(0, 120), dx: random.range(-2, 2) })) }),
  update(state, { players }) {
    for (const dot of state.dots) dot.x = (dot.x + dot.dx + 256) % 256;
    for (const { id, input } of players) state.sides[id] = input.axis("left", "right") || state.sides[id];
  },
  draw(state, screen, { viewer }) {
    for (const { x, y } of state.dots) screen.fillRect(x, y, 3, 3, 0x4fd048);
    screen.setPixel(state.sides[viewer] < 0 ? 100 : 115, 128, 0xfff6b8);
  },
});`;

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

async function feel({ frame, keyboard }) {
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

async function overSlowLink(rig, game) {
  const server = await rig.serve(game);
  // The jitter is for each direction, so a round trip varies by twice as much.
  const proxy = await startLatencyProxy(Number(server.port), { roundTripMs: 150, jitterMs: 15 });
  const tab = await openTab();
  try {
    await enterInTab(tab, server.link.replace(server.port, proxy.port), "Bench");
    await tab.reaches("running");
    return await feel(tab);
  } finally {
    await tab.close();
    await proxy.close();
    await rig.stopAll();
  }
}

export function run() {
  return withRig(async (rig) => {
    const write = (name, source) => {
      fs.writeFileSync(path.join(rig.folder, name), source);
      return path.join(rig.folder, name);
    };
    fs.symlinkSync(
      path.join(ROOT, "node_modules"),
      path.join(rig.folder, "node_modules"),
      "junction",
    );
    const tanks = JSON.stringify(path.join(ROOT, "games/tanks/game"));
    const pairs = {
      Tanks: [
        "tanks",
        write(
          "tanks.ts",
          `import game from ${tanks}; export default { ...game, netcode: "frames" };`,
        ),
      ],
      "rollback with 200 entities": ["rollback", "frames"].map((each) =>
        write(`${each}.ts`, swarm(each)),
      ),
    };
    const rows = [];
    for (const [name, [game, withFrames]] of Object.entries(pairs)) {
      const [own, framed] = [await overSlowLink(rig, game), await overSlowLink(rig, withFrames)];
      rows.push(
        atMost(`${name}: key to own movement (baseline: frames)`, own.frames, "frames", 2, {
          baseline: framed.frames,
        }),
        atLeast(`${name}: pictures a second (baseline: frames)`, own.fps, "fps", 57, {
          baseline: framed.fps,
        }),
      );
    }
    return rows;
  });
}
