import assert from "node:assert/strict";
import { runJob } from "../../../extension/node/run-job";
import { build, gameSource } from "../bundler/project";
import { DIST } from "../support/scratch";

describe("a call that gets no processor time, as on a busy machine", () => {
  async function holdUp(ms) {
    const update = `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms}); state.done = true;`;
    const { bundle } = await build({ "game.ts": gameSource({ update }) });
    return runJob(DIST, bundle, { ticks: 1, seed: 1 });
  }

  it("may last for longer than 2 s, but not for ever", async () => {
    const [{ stateJson }] = await Promise.all([
      holdUp(3000),
      assert.rejects(holdUp(Infinity), /more than 2 s/),
    ]);
    assert.deepEqual(JSON.parse(stateJson), { done: true });
  });
});
