import type { SessionMessage } from "../../protocol/runtime-messages";
import { asRerun } from "../game-call";
import { rerun } from "../history/rewind";
import type { Timeline } from "../history/timeline";
import type { Simulation } from "../simulation";
import { unreadableIn } from "../state/unreadable";
import type { Concern } from "./concern";

/** Where a NaN began. Without a tick, that is not known. */
interface FirstNan {
  path: string;
  tick?: number;
}

/** Tells a game's author what a save could not do, and what snapshots reveal: NaN, and values that cannot be kept. */
export class StateInspector {
  private nan: FirstNan | undefined;
  private reportedNan = false;
  /** By what is wrong, what no snapshot can read. Such values come and go as the game runs, so they stay until the code changes. */
  private unreadable: Map<string, string> | undefined;
  /** By kind, the text of the notice that stands, and whether it offers Replay Input. */
  private readonly posted = new Map<string, string>();
  /** By its text, the tick at which a concern has settled. It stands again after a rewind to before that. */
  private settledAt = new Map<string, number>();

  constructor(
    private readonly send: (message: SessionMessage) => void,
    private readonly keepsHistory: boolean,
    private readonly canReplayInput: () => boolean,
  ) {}

  /** The tick to go back to, in order to be rid of the NaN that has been reported. */
  get nanTick(): number | undefined {
    return this.nan?.tick;
  }

  /** The code has changed. */
  reloaded(): void {
    this.reportedNan = false;
    this.unreadable = undefined;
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
      // A save may have renamed a part of its path.
      const before = timeline.checkpoints.at(-2);
      if (before?.tick === timeline.latest.tick && before.snapshot.nan === this.nan.path)
        this.nan.path = snapshot.nan;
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
          offersReplay: this.canReplayInput(),
          offersGoBack,
        },
      });
    }

    const { game, memory } = version;
    const { objects, troubles = [] } = snapshot;
    const concerns = this.standing(memory!.concerns, objects, timeline.latest.tick);
    const leftOver = troubles.filter(({ isLeftOver }) => isLeftOver);
    this.post(
      "reload",
      [...concerns, ...leftOver].map(({ text }) => text),
    );
    this.unreadable ??= new Map(unreadableIn(game.scope).map((text) => [text, text]));
    for (const { why, text, isLeftOver } of troubles)
      if (!isLeftOver && !this.unreadable.has(why)) this.unreadable.set(why, text);
    this.post("unreadable", [...this.unreadable.values()]);
  }

  private standing(concerns: Concern[], objects: object[] | undefined, tick: number): Concern[] {
    const known = this.settledAt;
    this.settledAt = new Map();
    return concerns.filter(({ text, holds, settles }) => {
      const since = known.get(text)! <= tick ? known.get(text) : undefined;
      const stands = since === undefined && (!holds || !objects || holds(objects));
      if (!stands && settles) this.settledAt.set(text, since ?? tick);
      return stands;
    });
  }

  /** One notice has all that there is to say of a kind, so that nothing hides anything else. */
  private post(kind: string, texts: string[]): void {
    const [text, offersReplay] = [texts.join("\n\n"), this.canReplayInput()];
    const mark = text && `${offersReplay} ${text}`;
    if (mark === (this.posted.get(kind) ?? "")) return;
    this.posted.set(kind, mark);
    this.send(
      text
        ? { type: "notice", notice: { kind, text, offersRestart: true, offersReplay } }
        : { type: "withdraw", kind },
    );
  }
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
