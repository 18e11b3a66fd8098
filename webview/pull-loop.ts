import type { Frame } from "../extension/protocol/frame";
import type { Pull } from "../extension/protocol/input-schemas";
import { PullWindow } from "./pull-window";
import { TickClock } from "./tick-clock";

interface PullLoopHooks {
  /** Called at each display frame while running, and once after `wake`. */
  paint(nowMs: number): void;
  takeInput(): Omit<Pull, "type" | "id" | "ticks">;
  send(pull: Pull): void;
}

const IDLE_MS = 200;

/** Follows the display, and pulls a frame whenever a tick is due. Stopped, it costs nothing. */
export class PullLoop {
  ticksPerSecond = 60;
  private readonly clock = new TickClock();
  private running = false;
  private scheduled = false;
  private sentMs = 0;
  private readonly window = new PullWindow();

  constructor(private readonly hooks: PullLoopHooks) {}

  setRunning(running: boolean): void {
    if (running === this.running) return;
    this.running = running;
    this.clock.stop();
    // A pull with no tick may have gone unanswered, and must not hold up the next.
    this.window.widen();
    this.wake();
  }

  /** With no argument, gives up on all pulls in flight. */
  acknowledge(frame?: Frame): void {
    this.window.answer(frame?.pull ?? Infinity, performance.now(), !!frame?.picture?.changes);
  }

  /** Pulls at once. With no ticks, this tells a paused game something without moving it on. */
  send(ticks: number): void {
    const id = this.window.add((this.sentMs = performance.now()));
    this.hooks.send({ type: "pull", id, ticks, ...this.hooks.takeInput() });
  }

  /** Pulls once if the display has stopped doing so, as in a hidden tab or a frame that is scrolled out of sight. */
  keepUp(): void {
    if (performance.now() - this.sentMs > IDLE_MS && !this.window.isFull) this.send(1);
  }

  wake(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    requestAnimationFrame((nowMs) => {
      this.scheduled = false;
      // The pull goes first, so that the game works while this frame is painted.
      if (this.running) {
        this.wake();
        this.pull(nowMs);
      }
      this.hooks.paint(nowMs);
    });
  }

  private pull(nowMs: number): void {
    if (this.window.isFull) return;
    const ticks = this.clock.advance(nowMs, this.ticksPerSecond);
    if (ticks > 0) this.send(ticks);
  }
}
