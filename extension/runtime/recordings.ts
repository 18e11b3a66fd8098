import { ClipRecorder, type Clip } from "./clip-recorder";
import { CLIP_SECONDS } from "../protocol/limits";
import type { Deflate } from "../assets/picture-codec";
import type { RecordedRun } from "../protocol/queries";
import { repeated } from "../simulation/game-call";
import { SOLO_PLAYER } from "../simulation/players";
import { Seat } from "./seat";
import type { Session } from "../simulation/session";
import { Simulation } from "../simulation/simulation";
import { hashState } from "../simulation/state/hash";
import { quiet, rerun } from "../simulation/history/timeline";
import type { Rewinder } from "../simulation/history/rewind";

/** The ticks since the code last changed, with the one that threw if there is one. */
export function recordedRun({ timeline, version, failedRecord }: Session): RecordedRun {
  const first = timeline.checkpoints.find((checkpoint) => checkpoint.version === version)!;
  const { json, buffers, strays = [] } = first.snapshot;
  if (strays.length > 0) {
    throw new Error(
      `A replay holds only data, and ${strays[0].path} is not. The game's panel says what to do.`,
    );
  }
  const { latest } = timeline;
  const { state } = Simulation.restore(version.game, latest.snapshot).world;
  return {
    id: version.game.id,
    title: version.game.title,
    start: { json, buffers },
    records: [...timeline.slice(first.tick), ...(failedRecord ? [failedRecord] : [])],
    known: { ticks: latest.tick - first.tick, hash: hashState(state) },
  };
}

/** Draws the seconds that led up to the moment that is shown. Undefined if they cannot be trusted. */
export function drawClip(
  { tick: lastTick, timeline, shown }: Session,
  rewinder: Rewinder,
  deflate: Deflate,
): Clip | undefined {
  const firstTick = Math.max(timeline.first, lastTick - CLIP_SECONDS * shown.game.fps + 1);
  if (!rewinder.repeatsSince(firstTick)) return undefined;
  const [seat, recorder] = [new Seat(deflate), new ClipRecorder()];
  repeated(() => {
    let simulation: Simulation | undefined;
    for (let tick = firstTick; tick <= lastTick; tick++) {
      const { tick: from, snapshot, version } = timeline.before(tick);
      if (simulation && from < tick) simulation.step(timeline.record(tick - 1));
      else simulation = rerun(quiet(version.game), snapshot, timeline.slice(from, tick));
      const measures = { tick, updateMs: 0, drawMs: 0 };
      recorder.add(seat.frame(simulation.draw(SOLO_PLAYER.id), simulation.stage, measures));
    }
  });
  return recorder.clip;
}
