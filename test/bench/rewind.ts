import { execFileSync } from "node:child_process";
import path from "node:path";
import { buildSync } from "esbuild";
import { ROOT } from "../setup/shell.mjs";
import type { Row } from "./index";
import { median } from "./measure.mjs";

const FRAME_MS = 1000 / 60;
const MAX_COST_PERCENT = 1;
const MAX_SEEK_MS = 50;
const MAX_HISTORY_MB = 64;
const MIN_WINDOW_SECONDS = 60;

function measure(script: string, entities: number): Row[] {
  const args = ["--expose-gc", "-", String(entities)];
  const output = execFileSync(process.execPath, args, { input: script, encoding: "utf8" });
  const { rounds, seeksMs, historyMb, windowSeconds } = JSON.parse(output);
  const plainMs = median(rounds.map(({ plainMs }) => plainMs));
  const costMs = median(rounds.map(({ plainMs, recordedMs }) => recordedMs - plainMs));
  const costPercent = (100 * costMs) / FRAME_MS;
  const seekMs = Math.max(...seeksMs);

  const row = (name: string, value: number, unit: string, target = "none", pass = true): Row => ({
    name: `${entities.toLocaleString("en")} entities, ${name}`,
    value,
    unit,
    target,
    pass,
  });
  // A larger state may cost time and history, but no more memory.
  const goal = (target: string, pass: boolean): [string?, boolean?] =>
    entities === 1000 ? [target, pass] : [];
  return [
    { ...row("a recorded tick", plainMs + costMs, "ms"), baseline: plainMs },
    row(
      "recording",
      costPercent,
      "% of a frame",
      ...goal(`≤ ${MAX_COST_PERCENT}`, costPercent <= MAX_COST_PERCENT),
    ),
    row("worst seek", seekMs, "ms", ...goal(`≤ ${MAX_SEEK_MS}`, seekMs <= MAX_SEEK_MS)),
    row("history", historyMb, "MB", `< ${MAX_HISTORY_MB}`, historyMb < MAX_HISTORY_MB),
    row(
      "window",
      windowSeconds,
      "s",
      ...goal(`≥ ${MIN_WINDOW_SECONDS}`, windowSeconds >= MIN_WINDOW_SECONDS),
    ),
  ];
}

export async function run(): Promise<Row[]> {
  // tsx adds work to every function that is made, which the product does not have.
  const { outputFiles } = buildSync({
    entryPoints: [path.join(ROOT, "test/bench/rewind-probe.ts")],
    bundle: true,
    platform: "node",
    target: "node20",
    write: false,
  });
  return [1000, 10_000, 100_000].flatMap((entities) => measure(outputFiles[0].text, entities));
}
