import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { OpenGame } from "../../extension/node/open-game";
import type { InputEvent } from "../../extension/protocol/input-schemas";
import { findProcesses } from "../editor/support/processes.mjs";
import { node, ROOT } from "../setup/shell.mjs";
import type { Row } from "./index";
import { median } from "./measure.mjs";

const TICKS = 100_000;
const TICKS_PER_PULL = 4;
const TICKS_PER_SAMPLE = 1000;
const MAX_MB = 100;
const MAX_GROWTH_MB = 5;
/** Space drops a piece, and starts the next round. */
const KEYS = ["left", "a", "fire", "right", "right", "x", "fire", "left", "fire"] as const;

/** Plays Blocks in a real game process as fast as it goes, and samples the resident memory. */
async function sampleMb(savesFolder: string): Promise<number[]> {
  const distFolder = path.join(ROOT, "dist");
  const options = { distFolder, savesFolder, restartOnSave: () => false };
  const game = new OpenGame({ builtIn: "blocks" }, options);
  const { supervisor } = game;
  const nextFrame = () =>
    new Promise<number>((resolve, reject) => {
      supervisor.removeAllListeners("present").on("present", (message) => {
        if (message.type === "frame") resolve(message.tick);
        if (message.type === "status" && message.fault) reject(new Error(message.fault.message));
      });
    });
  const samples: number[] = [];
  try {
    for (let id = 1, tick = await nextFrame(); tick < TICKS; id++) {
      const key = KEYS[id % KEYS.length];
      const events: InputEvent[] = [
        { type: "down", key },
        { type: "up", key },
      ];
      supervisor.receive({ type: "pull", id, ticks: TICKS_PER_PULL, events });
      tick = await nextFrame();
      if (tick < (samples.length + 1) * TICKS_PER_SAMPLE) continue;
      const own = findProcesses("game-process.js").find(({ parent }) => parent === process.pid);
      samples.push(own.rssMb);
    }
  } finally {
    await game.dispose();
  }
  return samples;
}

export async function run(): Promise<Row[]> {
  node(["esbuild.js"]);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
  const samples = await sampleMb(folder).finally(() => fs.rmSync(folder, { recursive: true }));
  const peak = Math.max(...samples);
  // The first fifth is warm-up, in which the code is compiled and the heap finds its size.
  const fifth = samples.length / 5;
  const growth = median(samples.slice(-fifth)) - median(samples.slice(fifth, 2 * fifth));
  return [
    {
      name: "game process, peak memory",
      value: peak,
      unit: "MB",
      target: `< ${MAX_MB}`,
      pass: peak < MAX_MB,
    },
    {
      name: "game process, growth over 100,000 ticks",
      value: growth,
      unit: "MB",
      target: `≤ ${MAX_GROWTH_MB}`,
      pass: growth <= MAX_GROWTH_MB,
    },
  ];
}
