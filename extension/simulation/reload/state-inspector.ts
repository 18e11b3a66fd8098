import type { SessionMessage } from "../../protocol/runtime-messages";
import { asRerun } from "../game-call";
import { rerun } from "../history/rewind";
import type { Timeline } from "../history/timeline";
import type { LoadedGame } from "../loaded-game";
import { describe } from "../scope/names";
import type { Simulation } from "../simulation";
import { isObject } from "../state/contents";
import { whyUncopyable } from "../state/pack";
import type { Snapshot, Uncopyable } from "../state/snapshot";
import { findOutdatedClosure } from "./outdated-closures";

const ADVICE: Record<Uncopyable["reason"], (name?: string) => string> = {
  generator: () =>
    "is a generator or an iterator. Neither a rewind nor a reload can keep its place. " +
    "Keep that as a number in the state instead, and move that on in update.",
  promise: () =>
    "is a promise, which settles outside of any tick and so cannot be rewound or replayed. " +
    "Keep a countdown in the state instead, and lower it in update.",
  orphan: (name) =>
    `refers to ${name}, which the code no longer has. It keeps the old one until that name is back or you restart.`,
};

/** Where a NaN began. Without a tick, that is not known. */
interface FirstNan {
  path: string;
  tick?: number;
}

/** Tells a game's author what snapshots reveal: NaN, and values that a reload or a rewind cannot keep. */
export class StateInspector {
  private nan: FirstNan | undefined;
  private reportedNan = false;
  private lastReport: string | undefined;
  private outdated: string | undefined;

  constructor(
    private readonly send: (message: SessionMessage) => void,
    private readonly keepsHistory: boolean,
  ) {}

  /** The tick to go back to, in order to be rid of the NaN that has been reported. */
  get nanTick(): number | undefined {
    return this.nan?.tick;
  }

  /** The code has changed. */
  reloaded(simulation: Simulation, { objects }: Snapshot, previous: LoadedGame): void {
    this.reportedNan = false;
    this.lastReport = undefined;
    this.outdated = findOutdatedClosure(simulation, objects!, previous);
    this.send({ type: "withdraw", kind: "nan" });
  }

  /** Looks at the latest checkpoint. */
  inspect(timeline: Timeline, shown: Simulation): void {
    const { snapshot, version } = timeline.latest;
    if (!snapshot.nan) this.nan = undefined;
    else if (!this.reportedNan) {
      this.reportedNan = true;
      // The save that mends the code does not mend the state, so the offer to go back outlasts it.
      this.nan ??= shown.aside(() => findFirstNan(timeline)) ?? { path: snapshot.nan };
      const { path, tick } = this.nan;
      const text =
        tick === undefined
          ? `${path} is NaN.`
          : `${path} became NaN in tick ${tick}. Is a value in its sum undefined?`;
      const offersGoBack = tick !== undefined && tick >= timeline.first && this.keepsHistory;
      this.send({
        type: "notice",
        notice: {
          kind: "nan",
          text: offersGoBack ? `${text} Save a fix, then go back.` : text,
          offersRestart: true,
          offersGoBack,
        },
      });
    }

    // Such values come and go as the game runs. The first report stays until the code changes.
    if (this.lastReport) return;
    const found = [
      ...(snapshot.uncopyable ?? []),
      ...(this.lastReport === undefined ? inScope(version.game) : []),
    ];
    const text = found
      .map(({ path, reason, name }) => `${path} ${ADVICE[reason](name)}`)
      .concat(found.length === 0 ? (this.outdated ?? []) : [])
      .join("\n\n");
    if (text)
      this.send({ type: "notice", notice: { kind: "uncopyable", text, offersRestart: true } });
    else if (this.lastReport === undefined) this.send({ type: "withdraw", kind: "uncopyable" });
    this.lastReport = text;
  }
}

/** The generators that the game's script has made. Snapshots know them only by name, so they cannot tell. */
function inScope({ scope }: LoadedGame): Uncopyable[] {
  const found = scope.members.find(
    ({ owner, value, step }) =>
      owner === "game" &&
      isObject(value) &&
      !step.includes("prototype") &&
      whyUncopyable(value) === "generator",
  );
  return found ? [{ path: describe(found), reason: "generator" }] : [];
}

/** NaN spreads, so the ticks are run again to find where it began. */
function findFirstNan(timeline: Timeline): FirstNan | undefined {
  const { latest } = timeline;
  const before = timeline.checkpoints.at(-2);
  if (!before || before.snapshot.nan) return undefined;
  // The reload itself has brought it, in a new field.
  if (before.tick === latest.tick) return { path: latest.snapshot.nan!, tick: latest.tick };
  try {
    const simulation = rerun(before.version.game, before.snapshot, []);
    for (const record of timeline.slice(before.tick, latest.tick)) {
      asRerun(() => simulation.step(record));
      const { nan } = simulation.snapshot();
      if (nan) return { path: nan, tick: simulation.world.tick - 1 };
    }
  } catch {
    // The game is not deterministic. The caller names the NaN that it has seen.
  }
  return undefined;
}
