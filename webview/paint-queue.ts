import type { Frame, Picture } from "../extension/protocol/frame";

export type Changes = Pick<Frame, "picture" | "labels" | "debug">;

/** A picture in reserve delays the screen by one frame, so a reserve that goes unused this long is given up. */
const RESERVE_PAINTS = 120;

/**
 * What has arrived and is not yet on the screen. When frames take about a display frame to come, one display
 * frame gets none and the next gets two. The second is then kept in reserve, and fills the next gap.
 */
export class PaintQueue {
  private waiting: Changes[] = [];
  private paintsWithReserve = 0;

  /** `skip` is given each picture that a newer one replaces before it is painted. */
  constructor(private readonly skip: (picture: Picture) => void) {}

  push({ picture, labels, debug }: Changes): void {
    if (this.waiting.length > 1) this.waiting = [this.merge(2)];
    this.waiting.push({ picture, labels, debug });
  }

  /** Drops all that waits. The next picture must build on none. */
  clear(): void {
    this.waiting = [];
    this.paintsWithReserve = 0;
  }

  /** Gives up the reserve, so that the answer to a key does not wait behind it. */
  hurry(): void {
    this.paintsWithReserve = RESERVE_PAINTS;
  }

  /** What to paint now. Only a game that `isRunning` has a next display frame to keep anything for. */
  take(isRunning: boolean): Changes {
    const keeps = isRunning && this.waiting.length > 1 && this.paintsWithReserve < RESERVE_PAINTS;
    this.paintsWithReserve = keeps ? this.paintsWithReserve + 1 : 0;
    return this.merge(keeps ? 1 : 2);
  }

  private merge(count: number): Changes {
    const [older, newer] = this.waiting.splice(0, count);
    if (older?.picture && newer?.picture) this.skip(older.picture);
    return {
      picture: newer?.picture ?? older?.picture,
      labels: newer?.labels ?? older?.labels,
      debug: (newer ?? older)?.debug,
    };
  }
}
