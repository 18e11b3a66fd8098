import type { StatePath } from "../protocol/state-rows";
import type { Change, Subject, ValueViews } from "../protocol/tools/values";
import { isReference } from "../simulation/state/contents";
import { rounded } from "../simulation/state/show";
import { find, nameOf } from "../simulation/state/steps";
import { explainChange, findChange } from "./changes";
import { compileExpression } from "./expression";
import { graphOf } from "./graph";
import { showSample, toSample, type Sample } from "./samples";
import { setValue } from "./set-value";
import { rowKeys } from "./state-rows";
import type { Tool } from "./tool-slot";
import type { Toolbox } from "./toolbox";
import { Track } from "./track";
import { rootsOf } from "./values";

/** While the game plays or the past is being read, the panel is told this often. */
const SHOW_MS = 200;

const REPLAY_CHANGED =
  "You have set a value, so this is no longer the run that was recorded. The file has not changed.";

/** The value whose graph lies along the time bar. */
export class FollowedValue implements Tool {
  private readonly track: Track<Sample>;
  private readonly isList: boolean;
  private name: string;
  /** The change that was last gone to, so that going on from there does not find it again. */
  private changeTick: number | undefined;
  private rowKey: string | undefined;
  private shownMs = -Infinity;
  /** Whether the graph has been worked out for the history as it is. */
  private isWhole = false;
  private isReading = false;

  constructor(
    private readonly toolbox: Toolbox,
    private readonly subject: Subject,
  ) {
    this.isList = subject.kind === "list";
    this.name = subject.name;
    this.track = new Track(toolbox.past, subject, (found) => toSample(found, this.isList));
  }

  /** After a restart, a list's item is another thing, but a name means what it did. */
  renew(): FollowedValue | undefined {
    return this.track.hasThing ? undefined : new FollowedValue(this.toolbox, this.subject);
  }

  onRewrite(tick: number): void {
    this.track.forgetAfter(tick);
    if (this.changeTick !== undefined) this.toolbox.show("change", undefined);
    [this.isWhole, this.isReading, this.changeTick] = [false, false, undefined];
  }

  onFrame(): void {
    const { toolbox, track } = this;
    const { isStill } = toolbox.solo;
    const isKnown = track.look() !== undefined;
    this.isWhole &&= isStill;
    if (isStill) this.showValue();
    else this.showSoon();
    if (this.isReading || this.isWhole || (isKnown && !isStill)) return;
    this.isReading = true;
    toolbox.inBackground("graph", this.read(), (error) => {
      this.isReading = false;
      this.isWhole ||= !!error;
      track.look();
      this.showGraph();
      if (error) this.showValue(error.message);
    });
  }

  close(): void {
    const { toolbox } = this;
    for (const work of ["graph", "value"]) toolbox.cancel(work);
    for (const view of ["value", "graph", "change"] as const) toolbox.show(view, undefined);
  }

  async goToChange(direction: -1 | 1): Promise<Change> {
    const { toolbox, track } = this;
    const { past, session, solo } = toolbox;
    const { tick: now } = session;
    solo.pauseAt(now);
    const from = direction < 0 && now !== this.changeTick ? now : now + direction;
    const { tick, stoppedAt } = await toolbox.work(
      "value",
      findChange(past, track, from, direction),
    );
    if (tick === undefined) {
      const side = direction < 0 ? "before" : "after";
      const text =
        stoppedAt === undefined
          ? `It does not change ${side} this in the history.`
          : `It does not change between here and tick ${stoppedAt}. The ticks ${side} that cannot be run again.`;
      return { tick: now, text, writes: [] };
    }
    const change = toolbox.aside(() => explainChange(past, track, tick, this.isList));
    solo.pauseAt((this.changeTick = tick));
    return { tick, ...change };
  }

  async valueNow(): Promise<string> {
    const { value } = find(rootsOf(this.toolbox.session.simulation), await this.pathNow())!;
    return typeof value === "string" ? JSON.stringify(value) : String(value);
  }

  async set(text: string): Promise<void> {
    const { toolbox } = this;
    const expression = compileExpression(toolbox, text);
    const path = await this.pathNow();
    const { session, solo } = toolbox;
    let value: unknown;
    try {
      value = expression(session.simulation);
    } catch (error) {
      const hint = error instanceof ReferenceError ? " A string needs quotes around it." : "";
      throw new Error(`${(error as Error).message}.${hint}`, { cause: error });
    }
    setValue(session, path, value);
    if (solo.isStill) solo.pauseAt(session.tick);
    if (session.isReplay)
      toolbox.platform.send({
        type: "notice",
        notice: { kind: "set", text: REPLAY_CHANGED, offersRestart: true },
      });
  }

  private async pathNow(): Promise<StatePath> {
    const { toolbox, track } = this;
    await toolbox.work("value", track.now());
    const { simulation, tick } = toolbox.session;
    const path = track.pathAt(tick);
    if (!path || !find(rootsOf(simulation), path))
      throw new Error(`${this.name} is not there now.`);
    return path;
  }

  /** Reads the history, from the moment that is shown outwards, for as long as the game stands still. */
  private *read(): Generator<void, void> {
    const { track, toolbox } = this;
    const { past, session, solo } = toolbox;
    yield* track.now();
    const { timeline, tick: now } = session;
    for (let far = 1; now - far >= timeline.first || now + far <= past.end; far++) {
      if (!solo.isStill) return;
      for (const tick of [now - far, now + far]) {
        if (tick > past.end || track.known(tick) !== undefined) continue;
        yield* track.at(tick);
        this.showSoon();
      }
    }
    this.isWhole = solo.isStill;
  }

  private showSoon(): void {
    if (this.toolbox.platform.nowMs() - this.shownMs >= SHOW_MS) this.showGraph();
  }

  private showGraph(): void {
    const { toolbox, track } = this;
    const { first, end } = toolbox.session.timeline;
    this.shownMs = toolbox.platform.nowMs();
    toolbox.show(
      "graph",
      graphOf((tick) => track.known(tick), first, end),
    );
    this.showValue();
  }

  /** Going back in time brings a copy of the thing. Its row in Game State stays unfolded and selected all the same. */
  private keepRow(thing: unknown): void {
    if (isReference(thing) && (this.rowKey ??= rowKeys.get(thing))) rowKeys.set(thing, this.rowKey);
  }

  private showValue(trouble?: string): void {
    const { toolbox, track, isList } = this;
    const { simulation, tick } = toolbox.session;
    const [place, sample] = [track.placeAt(tick), track.known(tick)];
    if (place) this.name = nameOf(rootsOf(simulation), track.pathAt(tick)!);
    if (place && track.hasThing) this.keepRow(find(rootsOf(simulation), place)?.value);
    const count = isList && typeof sample === "number" ? (sample === 1 ? " item" : " items") : "";
    const text = trouble ?? (sample === undefined ? "…" : showSample(sample, rounded) + count);
    const view: ValueViews["value"] = { name: this.name, text, canSet: !isList };
    toolbox.show("value", view);
  }
}
