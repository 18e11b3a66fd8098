import { Console } from "node:console";
import { Writable } from "node:stream";
import { clearTimeout, setTimeout } from "node:timers";
import { LOG_BURST_LINES, LOG_LINES_PER_SECOND, MAX_LOG_LENGTH } from "../../protocol/limits";
import { TokenBucket } from "../../runtime/token-bucket";

const SUMMARY_MS = 1000;

/** While a game logs, `performance.now` is the game's own. */
const nowMs = performance.now.bind(performance);

/** A `console` for a game, which lets a burst through but not a flood. */
export class GameConsole {
  /** Set while ticks run again. */
  muted = false;
  readonly console: Console;
  private readonly rate = new TokenBucket(LOG_BURST_LINES, LOG_LINES_PER_SECOND);
  private skipped = 0;
  private lastSkipped = "";
  private summary: NodeJS.Timeout | undefined;

  constructor(private readonly print: (text: string) => void) {
    const stream = new Writable();
    // A stream's own write would queue a callback for each line until the game's call returns.
    stream.write = (text: string): boolean => {
      this.write(text.slice(0, -1));
      return true;
    };
    this.console = new Console({ stdout: stream, ignoreErrors: false, colorMode: false });
  }

  /** Tells of the lines that were left out, and shows the last of them. */
  flush(): void {
    clearTimeout(this.summary);
    this.summary = undefined;
    if (this.skipped > 1) this.print(`… ${this.skipped - 1} more logged, too fast to show`);
    if (this.skipped > 0) this.print(this.lastSkipped);
    this.skipped = 0;
  }

  private write(whole: string): void {
    if (this.muted) return;
    const text = whole.length > MAX_LOG_LENGTH ? `${whole.slice(0, MAX_LOG_LENGTH)}…` : whole;
    if (this.skipped === 0 && this.rate.take(nowMs())) return this.print(text);
    this.skipped++;
    this.lastSkipped = text;
    this.summary ??= setTimeout(() => this.flush(), SUMMARY_MS);
  }
}
