import type { Deflate } from "../assets/picture-codec";
import type { Clip } from "../protocol/frame";
import { CLIP_SECONDS } from "../protocol/limits";
import type { RecordedRun } from "../protocol/queries";
import { asRerun } from "../simulation/game-call";
import { rerun, withoutBreakpoints } from "../simulation/history/rewind";
import { SOLO_PLAYER } from "../simulation/players";
import type { Session } from "../simulation/session";
import { Simulation } from "../simulation/simulation";
import { hashState } from "../simulation/state/hash";
import { ClipRecorder } from "./clip-recorder";
import { Seat } from "./seat";

/** The ticks since the code last changed, with the one that threw if there is one. */
export function recordedRun(session: Session): RecordedRun {
  session.markPresent();
  const { timeline, version } = session;
  const first = timeline.checkpoints.find((checkpoint) => checkpoint.version === version)!;
  const { json, buffers, uncopyable = [] } = first.snapshot;
  if (uncopyable.length > 0) {
    throw new Error(
      `A replay holds only data, and ${uncopyable[0].path} is not. The game's panel says what to do.`,
    );
  }
  const { latest } = timeline;
  const { state } = Simulation.restore(version.game, latest.snapshot).world;
  return {
    id: version.game.id,
    title: version.game.title,
    start: { json, buffers },
    records: session.recordsSince(first.tick),
    known: { ticks: latest.tick - first.tick, hash: hashState(state) },
  };
}

/** Draws the seconds that led up to the moment that is shown. Undefined if they cannot be trusted. */
export function drawClip(session: Session, deflate: Deflate): Clip | undefined {
  session.markPresent();
  const { tick: lastTick, timeline } = session;
  const firstTick = Math.max(
    timeline.first,
    lastTick - CLIP_SECONDS * session.simulation.game.fps + 1,
  );
  if (!session.determinism.repeatsBetween(firstTick, lastTick)) return undefined;
  const [seat, recorder] = [new Seat(deflate), new ClipRecorder()];
  asRerun(() => {
    let simulation: Simulation | undefined;
    for (let tick = firstTick; tick <= lastTick; tick++) {
      const { tick: from, snapshot, version } = timeline.before(tick);
      if (simulation && from < tick) simulation.step(timeline.record(tick - 1));
      else
        simulation = rerun(withoutBreakpoints(version.game), snapshot, timeline.slice(from, tick));
      recorder.add(seat.frame(simulation.draw(SOLO_PLAYER.id), simulation.stage, tick));
    }
  });
  return recorder.clip;
}
