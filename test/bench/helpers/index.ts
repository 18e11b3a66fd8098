import { execFileSync } from "node:child_process";
import * as engine from "../../../extension/engine";
import type { Row } from "../index";
import { bundleProbe } from "../measure.mjs";
import { atMostTimes } from "../rows.mjs";
import { CLIFFS } from "./cliffs";
import { JOBS } from "./jobs";

const SIZES = [256, 16_384];
/** The large job no longer fits the processor's caches. Work that grew with the square of the size would take 64 times as long. */
const MAX_GROWTH = 3;
const LEAST_GAIN = 5;
/** The exports that draw, or that do no work. */
const UNTIMED = ["Screen", "drawInto", "defineGame", "palette"];

export async function run(): Promise<Row[]> {
  const timed = [
    ...UNTIMED,
    ...Object.keys(JOBS).flatMap((name) => name.split(":")[0].split(", ")),
  ];
  const missing = Object.keys(engine).filter((name) => !timed.includes(name));
  if (missing.length > 0) throw new Error(`jobs.ts has no job for ${missing.join(", ")}.`);

  const input = bundleProbe("helpers/probe.ts");
  const args = ["-", JSON.stringify(SIZES)];
  const times = JSON.parse(execFileSync(process.execPath, args, { input, encoding: "utf8" }));
  return [
    ...Object.keys(CLIFFS).map((name) =>
      atMostTimes(name, times[name][0], "ms", 1 / LEAST_GAIN, times[name][1]),
    ),
    ...Object.keys(JOBS).map((name) => {
      const [small, large] = SIZES.map((size, at) => (1e6 * times[name][at]) / size);
      return atMostTimes(name, large, "ns each", MAX_GROWTH, small);
    }),
  ];
}
