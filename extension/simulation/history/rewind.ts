import { clamp } from "../../engine";
import { GameError } from "../game-call";
import type { Session, Surroundings } from "../session";
import { rerun, type Checkpoint } from "./timeline";
import { noEffects, type Effects } from "../world";
import { findFlaw } from "./determinism";

/** Moves a session through its recorded ticks. Nothing that they ask for is carried out. */
export class Rewinder {
  /** Set once some ticks have turned out differently when run again. */
  flawed = false;
  /** Whether the ticks that lead up to a checkpoint have been found to repeat exactly. */
  private readonly verdicts = new WeakMap<Checkpoint, boolean>();

  constructor(
    private readonly session: Session,
    private readonly outside: Surroundings,
  ) {}

  /** Where ticks do not repeat exactly, it goes to a checkpoint instead, which is the true past. */
  seek(wanted: number): void {
    const { session } = this;
    const { timeline } = session;
    session.markPresent();
    let tick = clamp(wanted, timeline.first, timeline.end);
    if (tick === session.tick) return;
    try {
      while (timeline.nextDue <= tick) this.extend();
      let from = timeline.before(tick);
      const next = timeline.after(tick);
      if (tick > from.tick && next && !this.repeats(from, next)) {
        if (tick > session.tick) from = next;
        tick = from.tick;
      }
      this.show(from, tick);
    } catch (error) {
      this.stopAt(error);
    }
  }

  /** Runs the next recorded tick as if for the first time, so that it logs and stops at breakpoints. */
  step(): Effects {
    const { session } = this;
    const { timeline, tick } = session;
    const [from, next] = [timeline.before(tick), timeline.after(tick)];
    try {
      if (next && !this.repeats(from, next)) {
        this.show(next, next.tick);
        return noEffects();
      }
      const effects = session.simulation.step(timeline.record(tick));
      const reached = timeline.before(tick + 1);
      if (reached.version !== session.shown) this.show(reached, tick + 1);
      else if (tick + 1 >= timeline.nextDue) session.markCheckpoint();
      return effects;
    } catch (error) {
      this.stopAt(error);
      return noEffects();
    }
  }

  /**
   * After new code has come in the past, works out a little more of the future, so that seeking there
   * is quick. Returns whether there is more to do.
   */
  prepare(): boolean {
    const { timeline } = this.session;
    if (timeline.nextDue > timeline.end) return false;
    try {
      this.extend();
      return true;
    } catch {
      // The error is shown when the author gets there.
      return false;
    }
  }

  /** Whether the ticks from one on, up to the moment that is shown, repeat exactly. */
  repeatsSince(tick: number): boolean {
    const { session } = this;
    const { timeline } = session;
    session.markPresent();
    for (let next; tick < session.tick && (next = timeline.after(tick)); tick = next.tick) {
      if (!this.repeats(timeline.before(tick), next)) return false;
    }
    return true;
  }

  /** Adds the next checkpoint, by running ticks that have records but have not run under this code. */
  private extend(): void {
    const { timeline } = this.session;
    const { tick: from, snapshot, version } = timeline.latest;
    const tick = timeline.nextDue;
    const simulation = rerun(version.game, snapshot, timeline.slice(from, tick));
    timeline.mark({ tick, snapshot: simulation.snapshot(), version });
    timeline.thin();
  }

  private show({ tick: from, snapshot, version }: Checkpoint, tick: number): void {
    const { session } = this;
    session.simulation = rerun(version.game, snapshot, session.timeline.slice(from, tick));
    session.shown = version;
  }

  private repeats(from: Checkpoint, next: Checkpoint): boolean {
    let verdict = this.verdicts.get(next);
    if (verdict === undefined) {
      const flaw = findFlaw(this.session.timeline, from, next);
      this.verdicts.set(next, (verdict = !flaw));
      if (flaw && !this.flawed) {
        const text = `The game is not deterministic, so rewind shows only its snapshots. ${flaw}`;
        this.outside.send({ type: "notice", notice: { kind: "rewind", text } });
      }
      this.flawed ||= !verdict;
    }
    return verdict;
  }

  /** A recorded tick has thrown under new code. The game stands just before it. */
  private stopAt(error: unknown): void {
    const { session } = this;
    const { timeline } = session;
    const tick = (error instanceof GameError ? error.tick : undefined) ?? timeline.latest.tick;
    const from = timeline.before(tick);
    try {
      this.show(from, tick);
    } catch {
      this.show(from, from.tick);
    }
    session.standing = true;
    this.outside.fail(error);
  }
}
