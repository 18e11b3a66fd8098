import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { serialize } from "node:v8";
import { ROOT } from "../setup/shell.mjs";
import { bundleOnce, writeProject } from "../unit/bundler/project";
import { entitiesGame, PHYSICS_GAMES } from "./games.mjs";
import type { Row } from "./index";
import { bundleProbe, median } from "./measure.mjs";

const FRAME_MS = 1000 / 60;
const MAX_HISTORY_MB = 64;

interface Targets {
  costPercent?: number;
  seekMs?: number;
  windowSeconds?: number;
}

async function measure(
  probe: string,
  game: string,
  size: number,
  source: string,
  targets: Targets,
): Promise<Row[]> {
  const folder = writeProject({ "game.ts": source });
  fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(folder, "node_modules"), "junction");
  const { code, assets } = (await bundleOnce(path.join(folder, "game.ts"))).bundle!;
  fs.writeFileSync(path.join(folder, "script"), serialize({ id: 1, code, assets }));
  const args = ["--expose-gc", "-", String(size), path.join(folder, "script")];
  const output = execFileSync(process.execPath, args, { input: probe, encoding: "utf8" });
  const { rounds, seeksMs, historyMb, windowSeconds } = JSON.parse(output);
  const plainMs = median(rounds.map(({ plainMs }) => plainMs));
  const costMs = median(rounds.map(({ plainMs, recordedMs }) => recordedMs - plainMs));
  const costPercent = (100 * costMs) / FRAME_MS;
  const seekMs = Math.max(...seeksMs);

  const row = (name: string, value: number, unit: string, target = "none", pass = true): Row => ({
    name: `${game}, ${name}`,
    value,
    unit,
    target,
    pass,
  });
  const atMost = (value: number, limit?: number): [string?, boolean?] =>
    limit === undefined ? [] : [`≤ ${limit}`, value <= limit];
  const leastWindow = targets.windowSeconds;
  return [
    { ...row("a recorded tick", plainMs + costMs, "ms"), baseline: plainMs },
    row("recording", costPercent, "% of a frame", ...atMost(costPercent, targets.costPercent)),
    row("worst seek", seekMs, "ms", ...atMost(seekMs, targets.seekMs)),
    row("history", historyMb, "MB", `< ${MAX_HISTORY_MB}`, historyMb < MAX_HISTORY_MB),
    row(
      "window",
      windowSeconds,
      "s",
      leastWindow && `≥ ${leastWindow}`,
      windowSeconds >= (leastWindow ?? 0),
    ),
  ];
}

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  const probe = bundleProbe("rewind-probe.ts");
  // A larger state may cost time and history, but no more memory.
  for (const size of [1000, 10_000, 100_000]) {
    const targets = size === 1000 ? { costPercent: 1, seekMs: 50, windowSeconds: 60 } : {};
    rows.push(
      ...(await measure(
        probe,
        `${size.toLocaleString("en")} entities`,
        size,
        entitiesGame(size),
        targets,
      )),
    );
  }
  for (const [name, source] of Object.entries(PHYSICS_GAMES)) {
    rows.push(
      ...(await measure(probe, `200 bodies in ${name}`, 200, source(), {
        costPercent: 3,
        seekMs: 100,
      })),
    );
  }
  return rows;
}
