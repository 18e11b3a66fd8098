import { MAX_CALL_MS } from "../protocol/limits";
import type { Supervisor } from "./supervisor";

/**
 * Notices a call that goes on and on where no watchdog can: in a Worker, and under a debugger. It asks
 * the runtime a question, and counts the time until the answer.
 */
export class StallDetector {
  /** How long the runtime has run without answering. Undefined while no question is open. */
  silentMs: number | undefined;

  constructor(
    private readonly supervisor: Supervisor,
    private readonly onStall: () => void,
  ) {}

  get isStalled(): boolean {
    return (this.silentMs ?? 0) >= MAX_CALL_MS;
  }

  /** Call this from a timer, with its period. Time that the machine spends asleep then does not count. */
  poll(periodMs: number): void {
    if (this.silentMs !== undefined) {
      const wasStalled = this.isStalled;
      this.silentMs += periodMs;
      if (this.isStalled && !wasStalled) this.onStall();
      return;
    }
    this.silentMs = 0;
    const onAnswer = (): void => {
      if (this.isStalled) this.supervisor.setStuck(undefined);
      this.silentMs = undefined;
    };
    this.supervisor.ask("ping").then(onAnswer, onAnswer);
  }
}
