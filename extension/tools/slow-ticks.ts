import type { Frame } from "../protocol/frame";
import type { SlowStretch } from "../protocol/tools/picture";
import type { Toolbox } from "./toolbox";

/** Slow ticks that are no further apart than this are one stretch. A game that is behind does not draw every tick. */
const MAX_GAP_TICKS = 4;
/** While the game plays, the marks are sent no more often than this. */
const SEND_TICKS = 30;

type Times = SlowStretch["worst"];

/** Notes the ticks whose `draw` and `update` together took longer than a frame when they were played. */
export class SlowTicks {
  private readonly slow = new Map<number, Times>();
  /** The last picture that was drawn in play. Its tick's `update` comes next. */
  private drawn = { tick: -1, ms: 0 };
  private hasTicked = false;
  private hasNews = false;
  /** The first tick of the history, and the tick that was shown, when the marks were last sent. */
  private sent = { first: 0, tick: -Infinity };

  constructor(private readonly toolbox: Toolbox) {
    toolbox.on("session", () => {
      toolbox.session.onTimed = (tick, updateMs) => {
        this.hasTicked = true;
        this.note(tick, updateMs, this.drawn.tick === tick ? this.drawn.ms : 0);
      };
      this.forget(() => true);
    });
    toolbox.on("rewrite", (from) => this.forget((tick) => tick >= from));
    toolbox.on("frame", (frame) => this.follow(frame));
  }

  goTo(direction: 1 | -1): void {
    const { session, solo } = this.toolbox;
    const ticks = this.stretches().map(({ worst }) => worst.tick);
    if (ticks.length === 0) throw new Error("No tick that has been played was slow.");
    if (direction < 0) ticks.reverse();
    solo.pauseAt(ticks.find((tick) => (tick - session.tick) * direction > 0) ?? ticks[0]);
  }

  private note(tick: number, updateMs: number, drawMs: number): void {
    const { fps, plainCopy } = this.toolbox.session.simulation.game;
    // Under a debugger, a tick's time includes its stops at breakpoints.
    if (updateMs + drawMs <= 1000 / fps || plainCopy) return;
    this.slow.set(tick, { tick, updateMs, drawMs });
    this.hasNews = true;
  }

  private forget(isGone: (tick: number) => boolean): void {
    if (isGone(this.drawn.tick)) this.drawn = { tick: -1, ms: 0 };
    for (const tick of this.slow.keys()) {
      if (isGone(tick)) this.hasNews = this.slow.delete(tick);
    }
  }

  private follow({ tick, drawMs, time }: Frame): void {
    if (this.hasTicked) {
      this.hasTicked = false;
      this.drawn = { tick, ms: drawMs };
      if (!this.slow.has(tick)) this.note(tick, 0, drawMs);
    }
    const { first, paused } = time!;
    if (first !== this.sent.first) this.forget((each) => each < first);
    this.sent.first = first;
    if (!this.hasNews) return;
    const isStill = paused || this.toolbox.solo.isStill;
    if (!isStill && Math.abs(tick - this.sent.tick) < SEND_TICKS && this.slow.size > 0) return;
    [this.hasNews, this.sent.tick] = [false, tick];
    this.toolbox.show("slowTicks", this.stretches());
  }

  private stretches(): SlowStretch[] {
    const total = ({ updateMs, drawMs }: Times): number => updateMs + drawMs;
    const stretches: SlowStretch[] = [];
    for (const times of [...this.slow.values()].sort((a, b) => a.tick - b.tick)) {
      const [{ tick }, last] = [times, stretches.at(-1)];
      if (!last || tick - last.to > MAX_GAP_TICKS) {
        stretches.push({ from: tick, to: tick, worst: times });
        continue;
      }
      last.to = tick;
      if (total(times) > total(last.worst)) last.worst = times;
    }
    return stretches;
  }
}
