import { checkKey } from "../../engine/input/keys";
import type { RunRequest, RunResult } from "../../protocol/game-messages";
import { Driver } from "../../simulation/driver";
import { callGame } from "../../simulation/game-call";
import { createStream } from "../../simulation/seeded-random";
import { stateToJson } from "../../simulation/state/to-json";
import { loadScript } from "../load-script";

/** Runs a game for a number of ticks, as fast as it goes. */
export function runHeadless({ script, ticks, seed, holds }: RunRequest): RunResult {
  const driver = new Driver<object>(() => loadScript(script), { seed });
  const keys = new Set(holds.map(({ key }) => checkKey(key)));
  for (let tick = 0; tick < ticks && !driver.ended; tick++) {
    for (const key of keys) {
      const held = holds.some((hold) => hold.key === key && hold.from <= tick && tick <= hold.to);
      if (held) driver.hold(key);
      else driver.release(key);
    }
    driver.step();
  }
  // The snapshot holds the state to the limit that it has in the editor.
  driver.simulation.snapshot();
  const stateJson = callGame("snapshot", createStream(0), () => stateToJson(driver.state));
  const { width, height, pixels } = driver.screen;
  return { type: "result", stateJson, screen: { width, height, pixels } };
}
