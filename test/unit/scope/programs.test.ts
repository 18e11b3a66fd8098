import assert from "node:assert/strict";
import path from "node:path";
import fc from "fast-check";
import { loadScript } from "../../../extension/node/load-script";
import { fixedOrigin } from "../../../extension/protocol/record";
import { Simulation } from "../../../extension/simulation/simulation";
import { firstDifference } from "../../../extension/simulation/state/compare";
import { portable } from "../../../extension/simulation/state/snapshot";
import { bundleOnce, writeProject } from "../bundler/project";
import { source } from "../support/workshop";
import { programFrom, runnerOf } from "./programs";

const TICKS = 16;
const { SEED = "1", PROGRAMS = "12" } = process.env;

describe("Generated programs of closures and generators", () => {
  const numbers = fc.array(fc.nat(1000), { minLength: 300, maxLength: 300 });
  const programs = fc
    .sample(numbers, { seed: Number(SEED), numRuns: Number(PROGRAMS), unbiased: true })
    .map(programFrom);
  const seenIn = (runs) => runs.map(({ seen }) => JSON.stringify(seen));

  /** What each program does in each tick, with no engine around it. */
  function plainRun() {
    const { start, step } = new Function(
      `"use strict"; ${runnerOf(programs)} return { start, step };`,
    )();
    const runs = start();
    return Array.from({ length: TICKS }, (_, tick) => (step(runs, tick), seenIn(runs)));
  }

  for (const [build, forExport] of [
    ["the editor", false],
    ["an export", true],
  ]) {
    it(`give the same in ${build}, also when they go through a snapshot into another copy of the code after each tick`, async () => {
      const fields = "init: () => ({ runs: start() }), update(s, { tick }) { step(s.runs, tick); }";
      const folder = writeProject({ "game.ts": source(runnerOf(programs), fields) });
      const { bundle, errors } = await bundleOnce(path.join(folder, "game.ts"), forExport);
      assert.deepEqual(errors, []);
      const copies = [1, 2, 3].map((id) => loadScript({ id, ...bundle }, fixedOrigin(1)));
      const opening = { saved: [], players: [] };
      const undisturbed = Simulation.start(copies[2], opening);
      let moved = Simulation.start(copies[0], opening);
      plainRun().forEach((expected, tick) => {
        for (const simulation of [undisturbed, moved]) {
          simulation.step({});
          seenIn(simulation.world.state.runs).forEach((seen, at) =>
            assert.equal(
              seen,
              expected[at],
              `${seen} is not ${expected[at]} in tick ${tick} of:\n${programs[at]}`,
            ),
          );
        }
        assert.equal(
          firstDifference(moved.world.state, undisturbed.world.state, "state"),
          undefined,
        );
        assert.equal(moved.stateHash, undisturbed.stateHash);
        moved = Simulation.restore(copies[(tick + 1) % 2], portable(moved.snapshot()));
      });
    });
  }
});
