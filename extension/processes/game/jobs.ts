import { checkKey } from "../../engine/input/keys";
import { loadScript } from "../../node/load-script";
import type { CheckedRecording, JobResult, ReplayJob, RunJob } from "../../protocol/jobs";
import { CLIP_SECONDS } from "../../protocol/limits";
import { ClipRecorder } from "../../runtime/clip-recorder";
import { toFailure } from "../../runtime/faults";
import { Seat } from "../../runtime/seat";
import { Driver } from "../../simulation/driver";
import { asRerun, callGame } from "../../simulation/game-call";
import { rerun } from "../../simulation/history/rewind";
import { createStream } from "../../simulation/seeded-random";
import type { Simulation } from "../../simulation/simulation";
import { hashState } from "../../simulation/state/hash";
import { restoreFromFile } from "../../simulation/state/restore-from-file";
import { stateToJson } from "../../simulation/state/to-json";
import { platform } from "./platform";

/** Runs a game for a number of ticks, as fast as it goes. */
export function runHeadless(job: RunJob): JobResult {
  const { script, ticks, seed, holds = [], wantsClip, wantsRecording } = job;
  const driver = new Driver<object>(() => loadScript(script), { seed });
  const { simulation } = driver;
  const { id, title, fps } = simulation.game;
  const recording = wantsRecording ? beginRecording(simulation) : undefined;
  driver.onTick = (record) => recording?.records.push(record);
  const [seat, recorder] = [new Seat(platform.deflate), new ClipRecorder()];
  const draw = (): void => recorder.add(seat.frame(driver.screen, simulation.stage, driver.tick));

  try {
    const keys = new Set(holds.map(({ key }) => checkKey(key)));
    for (let tick = 0; tick < ticks && !driver.ended; tick++) {
      for (const key of keys) {
        const held = holds.some((hold) => hold.key === key && hold.from <= tick && tick <= hold.to);
        if (held) driver.hold(key);
        else driver.release(key);
      }
      driver.step();
      recording?.hashes.push(hashState(driver.state));
      if (wantsClip && tick >= ticks - CLIP_SECONDS * fps) draw();
    }
    const stateJson = finalState(simulation);
    draw();
    // Only now is it known which seconds were the last of a game that has quit.
    const { clip } =
      wantsClip && driver.tick < ticks
        ? asRerun(() => runHeadless({ ...job, ticks: driver.tick, wantsRecording: false }))
        : recorder;
    return {
      id,
      title,
      stateJson,
      still: recorder.current,
      clip: clip ?? recorder.clip,
      recording,
    };
  } catch (error) {
    return { id, title, failure: toFailure(error, platform.describe), recording };
  }
}

/** Runs a recording's ticks. */
export function replayHeadless({ script, recording }: ReplayJob): JobResult {
  const game = loadScript(script);
  const result: JobResult = { id: game.id, title: game.title, recording };
  const { start, records, hashes } = recording;
  try {
    const simulation = restoreFromFile(game, start);
    for (const [index, record] of records.entries()) {
      simulation.step(record);
      const hash = hashState(simulation.world.state);
      if (hash !== (hashes[index] ??= hash))
        return { ...result, divergedAt: simulation.world.tick - 1 };
    }
    const stateJson = finalState(simulation);
    // A report of an error in draw must fail too.
    simulation.draw([...simulation.world.players.keys()][0]);
    return { ...result, stateJson };
  } catch (error) {
    return { ...result, failure: toFailure(error, platform.describe) };
  }
}

function beginRecording(simulation: Simulation): CheckedRecording {
  const { json, buffers } = simulation.snapshot();
  // This throws if the state holds what a file cannot.
  rerun(simulation.game, { json, buffers }, []);
  return { start: { json, buffers }, records: [], hashes: [] };
}

function finalState(simulation: Simulation): string {
  // The snapshot holds the state to the limit that it has in the editor.
  simulation.snapshot();
  return callGame("snapshot", createStream(0), () => stateToJson(simulation.world.state));
}
