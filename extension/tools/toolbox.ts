import { EventEmitter } from "eventemitter3";
import type { Frame } from "../protocol/frame";
import { CANCELLED, type ToolViews } from "../protocol/tools";
import type { Platform } from "../runtime/platform";
import type { Solo, SoloObserver } from "../runtime/solo";
import { asRerun } from "../simulation/game-call";
import type { Session } from "../simulation/session";
import { Past } from "./past";

/** Long work lets the game have its messages this often. */
const SLICE_MS = 40;

interface ToolboxEvents {
  /** The game has started or restarted. */
  session: [];
  /** What came after this tick has been dropped, or may be different now, as after a save. */
  rewrite: [tick: number];
  /** A frame is about to be sent. */
  frame: [frame: Frame];
  /** The game has played a tick. While a tool listens for this, it can pause the game between any two ticks. */
  tick: [];
}

/** What the rewind tools share: the game, its past, a way to do long work, and their places in the panel. */
export class Toolbox extends EventEmitter<ToolboxEvents> implements SoloObserver {
  aroundDraw: SoloObserver["aroundDraw"];
  private current: Past | undefined;
  /** By name, the work that is under way. */
  private readonly working = new Map<string, Generator<void, unknown>>();

  constructor(
    readonly platform: Platform,
    readonly solo: Solo,
  ) {
    super();
    solo.observer = this;
    platform.send({ type: "view" });
  }

  get past(): Past {
    if (!this.current) throw new Error("The game has not started.");
    return this.current;
  }

  get session(): Session {
    return this.past.session;
  }

  get watchesTicks(): boolean {
    return this.listenerCount("tick") > 0;
  }

  onSession(session: Session): void {
    this.current = new Past(session, this.platform.nowMs);
    this.working.clear();
    session.timeline.onRewrite = (tick) => {
      this.working.clear();
      this.emit("rewrite", tick);
    };
    this.emit("session");
  }

  onTick(): void {
    this.emit("tick");
  }

  onFrame(frame: Frame): void {
    this.emit("frame", frame);
  }

  /** Replaces what a tool shows in the panel, or with undefined takes it away. */
  show<Name extends keyof ToolViews>(name: Name, view: ToolViews[Name] | undefined): void {
    this.platform.send({ type: "view", name, view });
  }

  /** Does work that runs ticks or `draw` again. The game that is shown stays as it is, and nothing is logged. */
  aside<Result>(work: () => Result): Result {
    return this.session.simulation.aside(() => asRerun(work));
  }

  /**
   * The same for long work, between whose steps the game may go on. So no step may hand a simulation to the next.
   * It fails with `CANCELLED` if the past is rewritten meanwhile, or if other work of the same name begins.
   */
  work<Result>(name: string, steps: Generator<void, Result>): Promise<Result> {
    this.working.set(name, steps);
    return this.carryOn(name, steps, SLICE_MS);
  }

  /** The same for work that nobody waits for. It begins after the frame that is being made. `onEnd` is not called if it is given up. */
  inBackground(
    name: string,
    steps: Generator<void, void>,
    onEnd: (error?: Error) => void,
    sliceMs: number = SLICE_MS,
  ): void {
    this.working.set(name, steps);
    this.platform.soon(() => {
      this.carryOn(name, steps, sliceMs).then(
        () => this.working.get(name) === steps && onEnd(),
        (error: Error) => error.message !== CANCELLED && onEnd(error),
      );
    });
  }

  cancel(name: string): void {
    this.working.delete(name);
  }

  private async carryOn<Result>(
    name: string,
    steps: Generator<void, Result>,
    sliceMs: number,
  ): Promise<Result> {
    const { nowMs, soon } = this.platform;
    while (this.working.get(name) === steps) {
      const step = this.aside(() => {
        const untilMs = nowMs() + sliceMs;
        for (;;) {
          const next = steps.next();
          if (next.done || nowMs() >= untilMs) return next;
        }
      });
      if (step.done) return step.value;
      await new Promise<void>((resolve) => soon(resolve));
    }
    throw new Error(CANCELLED);
  }
}
