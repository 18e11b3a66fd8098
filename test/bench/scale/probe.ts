// Bundled and run by rig.ts, with the name of a measurement and a file of scripts as arguments. Prints its figure.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { platform } from "../../../extension/processes/game/platform";
import { MB } from "../../../extension/protocol/limits";
import { fixedOrigin } from "../../../extension/protocol/record";
import { SOLO_PLAYER } from "../../../extension/simulation/players";
import { Session } from "../../../extension/simulation/session";
import { Simulation } from "../../../extension/simulation/simulation";
import { cpuMs, environment, retainedBytes } from "../in-probe";

const [ROUNDS, ROUND_TICKS] = [10, 20];
const TICKS_PER_SAVE = 6;
const SAVES_PER_SAMPLE = 20;

// A plain script gets its data files from this.
Object.assign(globalThis, { readData: (file) => JSON.parse(readFileSync(file, "utf8")) });

const scripts = deserialize(readFileSync(process.argv[3]));
const load = (script, previous?) => platform.loadScript(script, fixedOrigin(1), previous);
const start = (script) => Simulation.start(load(script), { saved: [], players: [SOLO_PLAYER] });

const MEASUREMENTS = {
  /** The quickest round. An untimed snapshot comes before each, since asking closures may undo their optimisation. */
  tickMs() {
    const simulation = start(scripts[0]);
    const rounds = Array.from({ length: ROUNDS }, () => {
      simulation.snapshot();
      return cpuMs(() => {
        for (let tick = 0; tick < ROUND_TICKS; tick++) simulation.step({});
      });
    });
    return Math.min(...rounds) / ROUND_TICKS;
  },

  /** What the second script adds. The first has no data, and lets the engine make what all games need. */
  dataMb() {
    const running = [];
    const [before, after] = scripts.map((script) => {
      running.push(start(script));
      running.at(-1).snapshot();
      return retainedBytes();
    });
    return (after - before) / MB;
  },

  /** The most that the process grows while each script replaces the one before it. A leak counts as history. */
  historyMb() {
    const session = Session.start(environment, load(scripts[0]), [SOLO_PLAYER]);
    const samples = [retainedBytes()];
    for (let save = 1; save < scripts.length; save++) {
      for (let tick = 0; tick < TICKS_PER_SAVE; tick++) session.advance(1, () => {});
      session.reload(load(scripts[save], session.version.game));
      if (save % SAVES_PER_SAMPLE === 0) samples.push(retainedBytes());
    }
    return (Math.max(...samples) - samples[0]) / MB;
  },
};

console.log(MEASUREMENTS[process.argv[2]]());
