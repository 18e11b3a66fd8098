import { DEFAULT_CONTROLS } from "../../engine/input/key-names";
import { loadScript } from "../../node/load-script";
import { oldHasher } from "../../node/sharing/old-replays/state-hash";
import type { CheckedRecording, JobResult, Outline, ReplayJob, RunJob } from "../../protocol/jobs";
import { CLIP_SECONDS } from "../../protocol/limits";
import { Filmer } from "../../runtime/filmer";
import { toFailure } from "../../runtime/faults";
import { chosenViewers, viewersOf } from "../../runtime/viewers";
import { withControls } from "../../simulation/context/key-names";
import { checkKey } from "../../simulation/input/actions";
import { Driver } from "../../simulation/driver";
import { asRerun } from "../../simulation/game-call";
import { workOn, type Simulation } from "../../simulation/simulation";
import { changedFields, hasher } from "../../simulation/state/hash";
import { combine } from "../../simulation/state/hash-bytes";
import { differingPath, outline } from "../../simulation/state/outline";
import { reportCheck } from "../../simulation/state/report-check";
import { restoreFromFile } from "../../simulation/state/restore-from-file";
import { stateToJson } from "../../simulation/state/to-json";
import { unreadableIn } from "../../simulation/state/unreadable";
import { MissingLetters } from "./missing-letters";
import { platform } from "./platform";

/** A replay has an outline after its first tick, its last, and at most this many others. */
const [MAX_OUTLINES, MIN_OUTLINE_TICKS] = [200, 60];
/** A replay's hashes cover bulk data and the packages after one tick in this many. */
const THOROUGH_TICKS = 60;

/** Runs a game for a number of ticks, as fast as it goes. */
export function runHeadless(job: RunJob): JobResult {
  const { script, ticks, seed, bots, holds = [], wantsClip, wantsRecording } = job;
  const letters = new MissingLetters();
  const driver = new Driver<object>((origin) => loadScript(script, origin), { seed, bots });
  const { simulation } = driver;
  const { id, title, fps, origin } = simulation.game;
  const recording: CheckedRecording | undefined = wantsRecording
    ? { origin, start: driver.opening, records: [], hashes: [], outlines: [] }
    : undefined;
  driver.onTick = (record) => recording?.records.push(record);
  const filmer = new Filmer(platform);
  const draw = (): void => filmer.shoot(simulation);

  try {
    const { actions } = simulation.game;
    const checked = holds.map((hold) => ({ ...hold, key: checkKey(hold.key, actions) }));
    const keys = new Set(checked.map(({ key }) => key));
    for (let tick = 0; tick < ticks && !driver.ended; tick++) {
      for (const key of keys) {
        const held = checked.some(
          (hold) => hold.key === key && hold.from <= tick && tick <= hold.to,
        );
        if (held) driver.hold(key);
        else driver.release(key);
      }
      driver.step();
      if (recording) addChecks(recording, simulation, ticks);
      // What draw changes at module level must not get into the hashes.
      if (wantsClip && !recording && tick >= ticks - CLIP_SECONDS * fps) draw();
    }
    const { stateJson, notices } = finalState(simulation);
    draw();
    // Only now is it known which seconds were the last of a game that has quit.
    const { clip } =
      wantsClip && (recording || driver.tick < ticks)
        ? asRerun(() => runHeadless({ ...job, ticks: driver.tick, wantsRecording: false }))
        : filmer;
    return {
      id,
      title,
      description: simulation.game.code.description,
      players: simulation.game.players,
      online: simulation.game.online,
      stateJson,
      notices: [...notices!, ...letters.describe()],
      still: filmer.current,
      clip: clip ?? filmer.clip,
      recording,
    };
  } catch (error) {
    return { id, title, failure: toFailure(error, platform.describe), recording };
  }
}

/** Runs a recording's ticks. */
export function replayHeadless(job: ReplayJob): JobResult {
  const { origin, viewer, report } = job.recording;
  if (viewer !== undefined) chosenViewers.set(origin, viewer);
  return withControls(report?.controls ?? DEFAULT_CONTROLS, () => {
    const result = playRecording(job);
    // What draw changes at module level must not get into the hashes, so the pictures come from a second run.
    return job.wants && result.ticks !== undefined
      ? { ...result, ...asRerun(() => film(job, result.ticks!)) }
      : result;
  });
}

/** Draws up to a tick. Where `draw` throws, the picture before stays. */
function film(
  { script, recording, wants }: ReplayJob,
  ticks: number,
): Pick<JobResult, "still" | "clip"> {
  const simulation = restoreFromFile(loadScript(script, recording.origin), recording.start);
  const filmer = new Filmer(platform);
  const from = ticks - (wants === "clip" ? CLIP_SECONDS * simulation.game.fps - 1 : 1);
  for (let ran = 0; ran <= ticks; ran++) {
    if (ran > 0) simulation.step(recording.records[ran - 1]);
    try {
      if (ran >= from) filmer.shoot(simulation);
    } catch {
      // The first run has reported an error in the last picture.
    }
  }
  return { still: filmer.current, clip: filmer.clip };
}

function playRecording({
  script,
  recording,
  playsOn,
  stateHashAfter,
  ticks,
}: ReplayJob): JobResult {
  const game = loadScript(script, recording.origin);
  const result: JobResult = { id: game.id, title: game.title, recording };
  const { start, records, hashes, report } = recording;
  const outlines = new Map(recording.outlines);
  try {
    const simulation = restoreFromFile(game, start);
    const { world } = simulation;
    let isExplained = false;
    result.ticks = 0;
    for (const [index, record] of records.slice(0, ticks).entries()) {
      simulation.step(record);
      result.ticks++;
      if (world.tick === report?.check?.tick)
        result.missesCheck = reportCheck(simulation).hash !== report.check.hash;
      if (report) continue;
      if (index + 1 === stateHashAfter) result.stateHash = simulation.stateHash;
      if (index === hashes.length) addChecks(recording, simulation, records.length);
      else if (!result.divergence && hashOf(simulation, index, recording) !== hashes[index])
        result.divergence = { tick: world.tick - 1 };
      if (!result.divergence || isExplained || (outlines.size > 0 && !outlines.has(index)))
        continue;
      // The run has gone on to the next outline, which can name a part that differs.
      const path = differingPath(outlines.get(index) ?? [], outlineOf(simulation, recording));
      if (path && path !== "state" && outlines.size > 0)
        result.divergence.part = { path, tick: world.tick - 1 };
      if (!playsOn) break;
      isExplained = true;
    }
    if (result.divergence && !playsOn) return result;
    const { stateJson } = finalState(simulation);
    // A report of an error in draw must fail too.
    for (const viewer of viewersOf(simulation)) simulation.draw(viewer);
    return { ...result, stateJson };
  } catch (error) {
    return result.divergence && !playsOn
      ? result
      : { ...result, failure: toFailure(error, platform.describe) };
  }
}

/** Notes what the game is after a tick, of `ticks` in all. */
function addChecks(recording: CheckedRecording, simulation: Simulation, ticks: number): void {
  const { hashes, outlines } = recording;
  const index = hashes.push(hashOf(simulation, hashes.length, recording)) - 1;
  const stride = Math.max(MIN_OUTLINE_TICKS, Math.ceil(ticks / MAX_OUTLINES));
  if (index % stride === 0 || index === ticks - 1)
    outlines.push([index, outlineOf(simulation, recording)]);
}

/** The hash that a replay has after the tick with an index. */
function hashOf(simulation: Simulation, index: number, { hasOldHashes }: CheckedRecording): number {
  if (hasOldHashes) return oldHasher(simulation.game)(simulation.world.state);
  return (
    combine(
      simulation.stateHash,
      simulation.scopeHash(index % THOROUGH_TICKS === 0 ? "all" : "light"),
    ) >>> 0
  );
}

function outlineOf({ game, world }: Simulation, { hasOldHashes }: CheckedRecording): Outline {
  const { scope } = game;
  return workOn(game, () => {
    const variables = hasOldHashes ? [] : changedFields(scope.changes(), scope);
    return outline(
      [["state", world.state], ...variables],
      hasOldHashes ? oldHasher(game) : hasher(scope),
      scope,
    );
  });
}

function finalState(simulation: Simulation): Pick<JobResult, "stateJson" | "notices"> {
  // The snapshot holds the state to the limit that it has in the editor.
  const { troubles, nan } = simulation.snapshot();
  const { game, world } = simulation;
  return workOn(game, () => ({
    stateJson: stateToJson(world.state, game.scope),
    notices: [
      ...unreadableIn(game.scope),
      ...troubles!.map(({ text }) => text),
      ...(nan ? [`${nan} is NaN.`] : []),
    ],
  }));
}
