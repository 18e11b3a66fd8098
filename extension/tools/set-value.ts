import type { ValueSet } from "../protocol/record";
import { VARIABLES, type StatePath } from "../protocol/state-rows";
import type { Session } from "../simulation/session";
import { setterOf, setValues, toLiteral } from "../simulation/state/set-values";
import { preview } from "../simulation/state/show";
import { nameOf } from "../simulation/state/steps";
import type { Toolbox } from "./toolbox";
import { rootsOf } from "./values";

/**
 * Changes the game that is shown, and notes that in the record of its next tick, so that it replays. As after a save, the
 * history gets a checkpoint from before and one from after, and a recorded future runs again from there.
 */
export function setValue(session: Session, path: StatePath, value: unknown): void {
  const literal = toLiteral(value);
  if (literal === undefined)
    throw new Error(
      `Set Value takes a number, a string, true, false or null, not ${preview(value)}.`,
    );
  if (session.status === "suspended")
    throw new Error("The game's code does not load. Mend that before you set a value.");
  const { timeline, recorder, tick, version } = session;
  const shown = rootsOf(session.simulation);
  if (!setterOf(shown, path)) {
    throw new Error(
      `${nameOf(shown, path)} cannot be set, since the game's code cannot change it either. ` +
        "A constant is changed in the source.",
    );
  }
  if (timeline.before(tick).version !== version) session.reload(version.game);

  const { simulation } = session;
  const { scope } = simulation.game;
  const set: ValueSet = [path, literal];
  timeline.mark({ tick, version, snapshot: recorder.snapshot(simulation) });
  setValues(rootsOf(simulation), [set]);
  simulation.forgetViews();
  scope.caches.noteState(scope.changes());
  timeline.mark({ tick, version, snapshot: simulation.snapshot() });

  const record = timeline.record(tick) ?? session.upcoming;
  const sets = [...(record.sets ?? []), set];
  if (tick === timeline.end) record.sets = sets;
  else {
    timeline.amend(tick, { ...record, sets });
    session.savedChanged();
  }
  timeline.forgetPictures(tick);
  timeline.onRewrite?.(tick);
  recorder.report(simulation);
}

/** A record names an item by its index. When the ticks before it run again under new code, another item may have that index. */
export function warnOfMovedSets(toolbox: Toolbox): void {
  let warnedTick = -Infinity;
  toolbox.on("rewrite", (tick) => {
    const { timeline, upcoming, simulation } = toolbox.session;
    if (timeline.end < warnedTick) toolbox.platform.send({ type: "withdraw", kind: "set" });
    const later = tick < timeline.end ? [...timeline.slice(tick + 1), upcoming] : [];
    const isInItem = ([path]: ValueSet): boolean =>
      path.slice(0, -1).some((step) => typeof step === "number" && step !== VARIABLES);
    const at = later.findIndex(({ sets }) => sets?.some(isInItem));
    if (at < 0) return;
    warnedTick = tick + 1 + at;
    const name = nameOf(rootsOf(simulation), later[at].sets!.find(isInItem)![0]);
    const text = `You set ${name} at tick ${warnedTick}. That goes by its place in the list, so after this edit it may reach another item.`;
    toolbox.platform.send({ type: "notice", notice: { kind: "set", text } });
  });
}
