import type { SessionMessage } from "../../protocol/runtime-messages";
import { asRerun } from "../game-call";
import { rerun } from "../history/rewind";
import type { Timeline } from "../history/timeline";
import type { Uncopyable } from "../state/pack";

const UNCOPYABLE_REPORTED = 3;

const ADVICE: Record<Uncopyable["reason"], (name?: string) => string> = {
  function: () =>
    "is a function, so a reload leaves it with its old code and its old view of the state. " +
    "Store a name instead, and look the function up by it.",
  accessor: () =>
    "is a getter or setter, so a reload leaves it with its old code. " +
    "Move it to a class that is listed in classes, or make it a function.",
  unlisted: (name) =>
    `is an instance of ${name}, which is not listed, so a reload leaves it with its old methods. ` +
    `Add classes: [${name}] to defineGame.`,
  private: (name) =>
    `is an instance of ${name}, whose #private members cannot be copied, so a reload leaves it with its old ` +
    "code. Use TypeScript's private, or plain fields.",
  symbol: () => "uses a symbol, which is a different one after a reload. Use a string.",
  opaque: (name) =>
    `is an instance of ${name}, which cannot be copied. Use plain data, a Map or a Set.`,
};

const CONSTANT_ADVICE =
  "is a module-level object. After a reload, an error or a rewind the state holds a copy of it, " +
  "which is not === the original. Store its name and look it up, or store a copy from the start.";

/** Tells a game's author what snapshots reveal: NaN, and values that a reload cannot keep. */
export class StateInspector {
  private reportedNan = false;
  private lastReport: string | undefined;

  constructor(private readonly send: (message: SessionMessage) => void) {}

  /** The code has changed. */
  reset(): void {
    this.reportedNan = false;
    this.lastReport = undefined;
    this.send({ type: "withdraw", kind: "nan" });
  }

  /** Looks at the latest checkpoint. */
  inspect(timeline: Timeline): void {
    const { snapshot, version } = timeline.latest;
    if (snapshot.nan && !this.reportedNan) {
      this.reportedNan = true;
      const first = findFirstNan(timeline);
      const text = first
        ? `${first.path} became NaN in tick ${first.tick}. Is a value in its sum undefined?`
        : `${snapshot.nan} is NaN.`;
      this.send({ type: "notice", notice: { kind: "nan", text, offersRestart: true } });
    }

    // Such values come and go as the game runs. The first report stays until the code changes.
    if (this.lastReport) return;
    const text = (snapshot.uncopyable ?? [])
      .slice(0, UNCOPYABLE_REPORTED)
      .map(({ path, reason, name }) => `${path} ${ADVICE[reason](name)}`)
      .concat(version.constant ? [`${version.constant} ${CONSTANT_ADVICE}`] : [])
      .join("\n\n");
    if (text)
      this.send({ type: "notice", notice: { kind: "uncopyable", text, offersRestart: true } });
    else if (this.lastReport === undefined) this.send({ type: "withdraw", kind: "uncopyable" });
    this.lastReport = text;
  }
}

/** NaN spreads, so the ticks are run again to find where it began. */
function findFirstNan(timeline: Timeline): { path: string; tick: number } | undefined {
  const before = timeline.checkpoints.at(-2);
  if (before?.version !== timeline.latest.version) return undefined;
  try {
    const simulation = rerun(before.version.game, before.snapshot, []);
    for (const record of timeline.slice(before.tick, timeline.latest.tick)) {
      asRerun(() => simulation.step(record));
      const { nan } = simulation.snapshot();
      if (nan) return { path: nan, tick: simulation.world.tick - 1 };
    }
  } catch {
    // The game is not deterministic. The caller names the NaN that it has seen.
  }
  return undefined;
}
