import type { Compression } from "../assets/picture-codec";
import type { Clip } from "../protocol/frame";
import { CLIP_SECONDS } from "../protocol/limits";
import type { RecordedRun } from "../protocol/queries";
import { asRerun } from "../simulation/game-call";
import { rerun, withoutBreakpoints } from "../simulation/history/rewind";
import type { Session } from "../simulation/session";
import type { Simulation } from "../simulation/simulation";
import { portable } from "../simulation/state/snapshot";
import { Filmer } from "./filmer";
import { chosenViewers } from "./viewers";

/** The ticks since the code last changed, with the one that threw if there is one. */
export function recordedRun(session: Session): RecordedRun {
  session.markPresent();
  const { timeline, version, simulation, recorder } = session;
  const { id, title, origin } = version.game;
  const own = timeline.checkpoints.filter((checkpoint) => checkpoint.version === version);
  // A replay that runs init shows a fix there too, and it can make again what no file can hold.
  const whole =
    !recorder.log.hasOtherCode &&
    (own[0].tick === 0 || own.some(({ snapshot }) => snapshot.obstacle))
      ? recorder.log.fromStart
      : undefined;
  const first = whole ? own[0] : own.find(({ snapshot }) => !snapshot.obstacle);
  if (!first) {
    throw new Error(
      `A replay holds only data, and ${own[0].snapshot.obstacle}. ` +
        "Press Replay Input or Restart, and save the replay before you change the code: then it can begin at the start.",
    );
  }
  const { latest, end } = timeline;
  // A value that was set at that tick belongs to the record of the next.
  const { snapshot } = own.find(({ tick }) => tick === latest.tick)!;
  const hash = simulation.aside(() => rerun(version.game, snapshot, []).stateHash);
  const { start, records } = whole ?? {
    start: portable(first.snapshot),
    records: timeline.slice(first.tick),
  };
  return {
    id,
    title,
    origin,
    start,
    records: records.concat(session.recordsSince(end)),
    known: { ticks: latest.tick - (whole ? 0 : first.tick), hash },
    viewer: chosenViewers.get(origin),
  };
}

/** Draws the seconds that led up to the moment that is shown. Undefined if they cannot be trusted. */
export function drawClip(session: Session, compression: Compression): Clip | undefined {
  session.markPresent();
  return session.simulation.aside(() => redraw(session, compression));
}

function redraw(session: Session, compression: Compression): Clip | undefined {
  const { tick: lastTick, timeline } = session;
  const firstTick = Math.max(
    timeline.first,
    lastTick - CLIP_SECONDS * session.simulation.game.fps + 1,
  );
  if (!session.recorder.determinism.repeatsBetween(firstTick, lastTick)) return undefined;
  const filmer = new Filmer(compression);
  asRerun(() => {
    let simulation: Simulation | undefined;
    for (let tick = firstTick; tick <= lastTick; tick++) {
      const { tick: from, snapshot, version } = timeline.before(tick);
      if (simulation && from < tick) simulation.step(timeline.record(tick - 1));
      else
        simulation = rerun(withoutBreakpoints(version.game), snapshot, timeline.slice(from, tick));
      filmer.shoot(simulation);
    }
  });
  return filmer.clip;
}
