// Go to Previous Change and Go to Next Change.
import { VARIABLES } from "../protocol/state-rows";
import type { Change } from "../protocol/tools/values";
import type { Simulation } from "../simulation/simulation";
import { rounded } from "../simulation/state/show";
import { find, moduleVariables } from "../simulation/state/steps";
import type { Past } from "./past";
import { ABSENT, showSample, toSample, type Sample } from "./samples";
import { placesSince } from "./script-places";
import type { Track } from "./track";
import { rootsOf } from "./values";
import { findWrites, type Watched } from "./writes";

/** Of more writes in one tick, the last ones are shown. */
const MAX_WRITES = 8;

/** A change is at the first tick that shows the new value. Without one, `stoppedAt` is set if the search could not reach the history's end. */
export function* findChange(
  past: Past,
  track: Track<Sample>,
  from: number,
  direction: -1 | 1,
): Generator<void, { tick?: number; stoppedAt?: number }> {
  const { timeline } = past.session;
  for (let tick = from; tick > timeline.first && tick <= past.end; tick += direction) {
    const [nearer, farther] = direction < 0 ? [tick, tick - 1] : [tick - 1, tick];
    const samples = [yield* track.at(nearer), yield* track.at(farther)];
    if (samples.includes(undefined)) return { stoppedAt: nearer };
    if (!Object.is(samples[0], samples[1])) return { tick };
  }
  return {};
}

/** Says what changed at a tick, and finds the lines that did it. Call it within `Toolbox.aside`. */
export function explainChange(
  past: Past,
  track: Track<Sample>,
  tick: number,
  isList: boolean,
): Omit<Change, "tick"> {
  const samples = [tick - 1, tick].map((each) => track.known(each)!);
  const [short, exact] = [rounded, String].map((show) =>
    samples.map((each) => showSample(each, show)),
  );
  // Rounding must not hide the change.
  const showNumber = short[0] === short[1] ? String : rounded;
  const [before, after] = showNumber === rounded ? short : exact;
  const [was, is] = [track.placeAt(tick - 1), track.placeAt(tick)];
  const what = !was ? "It appeared" : !is ? "It was removed" : `${before} → ${after}`;
  const say = (rest: string = ""): string => `${what} at tick ${tick}${rest}`;

  // A thing comes and goes by a write to its list.
  let thing: unknown;
  const choose = (simulation: Simulation): Watched => {
    const roots = rootsOf(simulation);
    thing = was && find(roots, was)?.value;
    if (track.hasThing && was && is) return { start: thing, steps: track.steps };
    const steps = track.hasThing ? (was ?? is)!.slice(0, -1) : track.steps;
    return steps[0] === VARIABLES
      ? { start: moduleVariables(roots.scope), steps: steps.slice(1) }
      : { start: roots.state, steps };
  };
  const { simulation, before: first, seen } = findWrites(past, tick - 1, choose);
  if (!seen) {
    const why = past.session.version.game.plainCopy
      ? "To find the line, stop the debugger."
      : "That tick is too long to find the line in.";
    return { text: say(`. ${why}`), writes: [] };
  }
  if (!was) thing = find(rootsOf(simulation), is!)?.value;
  const isMap = is && find(rootsOf(simulation), track.pathAt(tick)!)?.value instanceof Map;
  const sampleOf = (contents: unknown[]): Sample => {
    if (!was || !is) return contents.includes(thing);
    if (isList) return contents.length / (isMap ? 2 : 1);
    return contents.length === 0 ? ABSENT : toSample({ value: contents[0] }, false);
  };
  const moved = placesSince(past.session, tick - 1);
  const writes = seen
    .filter(
      ({ contents }, at) =>
        !Object.is(sampleOf(contents), sampleOf(seen[at - 1]?.contents ?? first)),
    )
    .map(({ contents, places }) => ({
      value: was && is ? showSample(sampleOf(contents), showNumber) : "",
      places: moved(places),
    }));
  // Once earlier ticks have run again under new code, a value is set at the start of the next tick.
  if (past.record(tick - 1).sets && writes.length === 0)
    return { text: say(", by Set Value"), writes: [] };
  const isSet = past.record(tick).sets && past.isEditedAt(tick);
  const edit = isSet ? ", by Set Value" : past.isEditedAt(tick) ? ", by an edit of the code" : "";
  const isByEdit = edit && writes.at(-1)?.value !== (was && is ? after : "");
  return isByEdit
    ? { text: say(edit), writes: [] }
    : { text: say(), writes: writes.slice(-MAX_WRITES) };
}
