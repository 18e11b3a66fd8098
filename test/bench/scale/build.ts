import type { Row } from "../index";
import { atMostTimes } from "../rows.mjs";
import { manyFiles } from "./games.mjs";
import { entryOf, mediansOf, ownScript, plainScript } from "./rig";

const [FEW_FILES, MANY_FILES] = [300, 1500];
const TURNS = 3;
/** A time that grew with the square of the files would give 5. */
const MAX_GROWTH = 1.25;

export async function run(): Promise<Row[]> {
  const [few, many] = [FEW_FILES, MANY_FILES].map((count) => entryOf(manyFiles(count)));
  const timed = (build, entry) => async () => {
    const startMs = performance.now();
    await build(entry);
    return performance.now() - startMs;
  };
  const [fewMs, manyMs, plainMs] = await mediansOf(TURNS, [
    timed(ownScript, few),
    timed(ownScript, many),
    timed(plainScript, many),
  ]);
  const name = "a first build of 1,500 files";
  return [
    {
      name: `${name} (baseline: plain esbuild)`,
      value: manyMs,
      unit: "ms",
      baseline: plainMs,
      target: "none",
      pass: true,
    },
    atMostTimes(
      `${name}, for each file (baseline: of ${FEW_FILES} files)`,
      manyMs / MANY_FILES,
      "ms",
      MAX_GROWTH,
      fewMs / FEW_FILES,
    ),
  ];
}
