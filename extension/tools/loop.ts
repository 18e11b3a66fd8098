import type { PlayedSound } from "../protocol/sounds";
import { RECENT_SECONDS, type LoopStretch } from "../protocol/tools/tuning";
import type { Playback } from "../runtime/solo";
import { requireNewestCode, seekWithNewestCode } from "./older-code";
import type { Toolbox } from "./toolbox";

/**
 * Plays a stretch of the history again and again. New code takes over at once, and the next round begins under it from
 * the same state. These are recorded ticks, so they save nothing.
 */
export class Loop implements Playback {
  private stretch: LoopStretch | undefined;

  constructor(private readonly toolbox: Toolbox) {
    toolbox.on("session", () => this.stop());
    toolbox.on("rewrite", () => {
      if (this.stretch && toolbox.session.timeline.end < this.stretch.to) this.stop();
    });
  }

  /** From a pause in the past it loops up to the present, and in a replay for some seconds. Otherwise it loops the last seconds. */
  toggle(): void {
    const { session, solo } = this.toolbox;
    const { tick, timeline, isReplay } = session;
    if (this.stretch) {
      this.stop();
      return solo.pauseAt(tick);
    }
    requireNewestCode(session);
    const to = isReplay ? Math.min(timeline.end, tick + this.recentTicks) : timeline.end;
    const isChosen = solo.isStill && tick < to;
    this.play(isChosen ? { from: tick, to } : { from: tick - this.recentTicks, to: tick });
  }

  /** An end that is put beyond the other takes the other along. */
  mark(end: keyof LoopStretch): void {
    const { session } = this.toolbox;
    if (!this.stretch) return;
    requireNewestCode(session);
    const moved = { ...this.stretch, [end]: session.tick };
    let { from, to } = moved;
    if (from >= to && end === "from") to = from + this.recentTicks;
    else if (from >= to) from = to - this.recentTicks;
    this.play({ from, to });
  }

  step(): PlayedSound[] {
    const { session } = this.toolbox;
    const { from, to } = this.stretch!;
    const isOlder = session.simulation.game !== session.version.game;
    if (session.tick < from || session.tick >= to || isOlder) this.beginRound();
    return session.isRunning && session.tick < to ? session.stepRecorded() : [];
  }

  stop(): void {
    if (this.stretch) this.set(undefined);
  }

  private get recentTicks(): number {
    return RECENT_SECONDS * this.toolbox.session.version.game.fps;
  }

  private play(wanted: LoopStretch): void {
    const { session, solo } = this.toolbox;
    const { first, end } = session.timeline;
    const [from, to] = [Math.max(first, wanted.from), Math.min(end, wanted.to)];
    if (from >= to) throw new Error("There is no input to loop here. Play a little, or go back.");
    this.set({ from, to });
    this.beginRound();
    if (session.isRunning) solo.receive({ type: "time", action: "play" });
    else solo.pauseAt(session.tick);
  }

  private beginRound(): void {
    const { session } = this.toolbox;
    const { from, to } = this.stretch!;
    seekWithNewestCode(session, from);
    // Where ticks do not repeat, a seek stops only at a snapshot, and a large state may have pushed the start out of the history.
    const { tick, isRunning } = session;
    if (!isRunning || tick === from) return;
    if (tick < to) return this.set({ from: tick, to });
    this.stop();
    this.toolbox.solo.pauseAt(tick);
  }

  private set(stretch: LoopStretch | undefined): void {
    this.stretch = stretch;
    this.toolbox.solo.playback = stretch && this;
    this.toolbox.show(
      "loop",
      stretch && { ...stretch, fps: this.toolbox.session.version.game.fps },
    );
  }
}
