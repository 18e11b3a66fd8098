import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { serialize } from "node:v8";
import { bundleOnce, writeProject } from "../unit/bundler/project";
import { entitiesGame } from "./games.mjs";
import type { Row } from "./index";
import { bundleProbe, median } from "./measure.mjs";

const MAX_PICK_MS = 100;
/** Rounds of the same work differ by about this much. */
const MAX_PLAY_RATIO = 1.05;

const WITH_BOXES = "for (const { x, y } of entities) screen.debug.rect(x, y, 4, 4, 0xff00);";

export async function run(): Promise<Row[]> {
  const game = entitiesGame(1000);
  const folder = writeProject({
    "plain.ts": game,
    "boxes.ts": game.replace("screen.clear(0);", `$& ${WITH_BOXES}`),
  });
  const scripts = {};
  for (const name of ["plain", "boxes"]) {
    const { code, assets } = (await bundleOnce(path.join(folder, `${name}.ts`))).bundle!;
    scripts[name] = { id: 1, code, assets };
  }
  fs.writeFileSync(path.join(folder, "scripts"), serialize(scripts));
  const output = execFileSync(process.execPath, ["-", path.join(folder, "scripts")], {
    input: bundleProbe("picture-tools-probe.ts"),
    encoding: "utf8",
  });
  const { rounds, seeksMs, picksMs } = JSON.parse(output);

  const play = (name: string, kind: string, limit?: number): Row => {
    const baseline = median(rounds.map(({ bare }) => bare));
    const ratio = median(rounds.map((round) => round[kind] / round.bare));
    return {
      name: `1,000 entities, a tick ${name}`,
      value: ratio * baseline,
      unit: "ms",
      baseline,
      target: limit ? `≤ ${limit}× one without tools` : "none",
      pass: ratio <= (limit ?? Infinity),
    };
  };
  return [
    {
      name: "1,000 entities, worst pick beside worst seek",
      value: Math.max(...picksMs),
      unit: "ms",
      baseline: Math.max(...seeksMs),
      target: `≤ ${MAX_PICK_MS}`,
      pass: Math.max(...picksMs) <= MAX_PICK_MS,
    },
    {
      name: "1,000 entities, median pick beside median seek",
      value: median(picksMs),
      unit: "ms",
      baseline: median(seeksMs),
      target: "none",
      pass: true,
    },
    play("with no tool open", "closed", MAX_PLAY_RATIO),
    play("with 1,000 debug boxes, switched off", "boxesOff"),
    play("with 1,000 debug boxes, switched on", "boxesOn"),
  ];
}
