// Bundled and run by index.ts. Prints the CPU milliseconds of each job, all of which take turns in this process as in a game.
import { fixedOrigin } from "../../../extension/protocol/record";
import { workOn } from "../../../extension/simulation/simulation";
import { cpuMs } from "../in-probe";
import { CLIFFS } from "./cliffs";
import { JOBS } from "./jobs";

const SIZES = JSON.parse(process.argv[2]);
const ROUNDS = 5;
/** A quick job is repeated until it has taken this long. */
const LEAST_MS = 8;
/** A job that takes longer than this needs no warming up, and runs in two rounds only. */
const SLOW_MS = 200;

function timeOf(work) {
  let [runs, ms] = [0, 0];
  for (let batch = 1; ms < LEAST_MS; runs += batch, batch *= 2) {
    ms += cpuMs(() => {
      for (let left = batch; left > 0; left--) work();
    });
  }
  return ms / runs;
}

/** The quickest round of each piece of work, by the name of its pair. */
function measure(pairs) {
  const times = Object.fromEntries(pairs.map(([name]) => [name, [Infinity, Infinity]]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, pair] of pairs) {
      times[name] = times[name].map((ms, at) =>
        round > 1 && ms > SLOW_MS ? ms : Math.min(ms, timeOf(pair[at])),
      );
    }
  }
  return times;
}

// As in a game, `Math` is the portable one, and `Math.random` is seeded.
const times = workOn({ origin: fixedOrigin(1) }, () =>
  measure([
    ...Object.entries(JOBS).map(([name, job]) => [name, SIZES.map((size) => job(size))]),
    ...Object.entries(CLIFFS).map(([name, make]) => [name, make()]),
  ]),
);
console.log(JSON.stringify(times));
