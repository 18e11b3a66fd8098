import { clamp } from "../geometry";
import type { Terrain } from "./terrain";

/** Looking around a span takes as long as covering this many cells. */
const SPAN_WORK = 12;

/** Searches use the same marks, since clearing them would take longer than a small flood. */
let shared = { marks: new Uint8Array(), nextMark: 1 };

/**
 * @internal Flood fills from the start and from the goal, which find out whether there is a way far sooner than A* does.
 * If the goal lies in a sealed room, its flood runs dry as soon as it has filled that room. A diagonal step cuts no
 * corner, so straight steps reach all that it does.
 */
export class Floods {
  /** For each cell that a flood has covered, `firstMark` plus the index of that flood. Lower marks are from earlier searches. */
  private readonly marks: Uint8Array;
  private readonly firstMark: number;
  /** For each flood, the first and the last cell of each span that it has covered, and has not yet looked around. */
  private readonly spans: number[][];
  /** How near to the goal the floods have come, as far as it matters. */
  private leastLeft = Infinity;

  /** The cell that is `nearest` to the goal is known only once the start's flood is dry, so then there is no other flood. */
  constructor(
    private readonly terrain: Terrain,
    start: number,
    private readonly nearest: boolean,
  ) {
    const seeds = nearest ? [start] : [terrain.cellAt(terrain.goalX, terrain.goalY), start];
    const cells = terrain.columns * terrain.rows;
    if (shared.marks.length < cells || shared.nextMark > 254)
      shared = { marks: new Uint8Array(cells), nextMark: 1 };
    this.marks = shared.marks;
    this.firstMark = (shared.nextMark += 2) - 2;
    this.spans = seeds.map((cell) => [cell, cell]);
    seeds.forEach((cell, flood) => (this.marks[cell] = this.firstMark + flood));
  }

  /**
   * Lets each flood cover about `cells` more cells. Once it is known, this gives how near to the goal a path can lead: 0 if
   * there is a way, and Infinity if there is none and the nearest cell is not wanted.
   */
  spread(cells: number): number | undefined {
    const { terrain } = this;
    const { columns } = terrain;
    for (const [flood, spans] of this.spans.entries()) {
      for (let done = 0; done < cells;) {
        if (spans.length === 0 || this.leastLeft === 0) return this.leastLeft;
        const length = spans.pop()! - spans.at(-1)!;
        const first = spans.pop()!;
        const y = (first / columns) | 0;
        const x = first - y * columns;
        if (this.nearest) {
          const left = terrain.toGoal(clamp(terrain.goalX, x, x + length), y);
          this.leastLeft = Math.min(this.leastLeft, left);
        }
        const steps = terrain.stepsFrom(x, y);
        if (terrain.staggered) {
          for (let at = 0; at < steps.length; at += 2)
            this.cover(flood, x + steps[at], y + steps[at + 1], 0);
        } else {
          this.cover(flood, x - 1, y, 0);
          this.cover(flood, x + length + 1, y, 0);
          this.cover(flood, x, y - 1, length);
          this.cover(flood, x, y + 1, length);
        }
        done += length + SPAN_WORK;
      }
    }
    return undefined;
  }

  /** Covers the open cells from `x` to `x + length` in a row, and on a square grid those that are joined to them in that row. */
  private cover(flood: number, x: number, y: number, length: number): void {
    const { terrain, marks, firstMark } = this;
    const from = terrain.cellAt(x, y);
    if (from < 0) return;
    const mark = firstMark + flood;
    const least = terrain.staggered ? from : from - x;
    const most = terrain.staggered ? from : least + terrain.columns - 1;
    for (let cell = from; cell <= from + length; cell++) {
      if (marks[cell] === mark) continue;
      if (marks[cell] >= firstMark) this.leastLeft = 0;
      else if (terrain.isOpen(cell)) {
        let first = cell;
        marks[cell] = mark;
        while (first > least && marks[first - 1] < firstMark && terrain.isOpen(first - 1))
          marks[--first] = mark;
        while (cell < most && marks[cell + 1] < firstMark && terrain.isOpen(cell + 1))
          marks[++cell] = mark;
        this.spans[flood].push(first, cell);
      }
    }
  }
}
