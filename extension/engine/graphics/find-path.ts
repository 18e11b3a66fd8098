// A* over the cells of a tile map.
import type { TileGrid } from "./collide";
import { Floods } from "./floods";
import type { Place } from "./layout";
import { Terrain, type PathOptions } from "./terrain";

/** A search gives up after this many cells, so that it ends in time on any map. */
const MAX_SEARCHED_CELLS = 500_000;

/** Each time that a search has taken this many steps that led no nearer, it lets the floods spread by this many cells. */
const [IDLE_STEPS, FLOODED_CELLS] = [48, 768];

/** More than the search's preference for cells near the goal can add to a priority. */
const TIE = 0.1;

/** A binary heap of nodes, with the least priority on top. */
class Frontier {
  size = 0;
  private nodes = new Int32Array(256);
  private priorities = new Float64Array(256);

  get least(): number {
    return this.priorities[0];
  }

  push(node: number, priority: number): void {
    if (this.size === this.nodes.length) this.grow();
    const { nodes, priorities } = this;
    let at = this.size++;
    for (let parent; at > 0 && priorities[(parent = (at - 1) >> 1)] > priority; at = parent) {
      nodes[at] = nodes[parent];
      priorities[at] = priorities[parent];
    }
    nodes[at] = node;
    priorities[at] = priority;
  }

  pop(): number {
    const { nodes, priorities } = this;
    const top = nodes[0];
    const size = --this.size;
    const priority = priorities[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size) child += +(priorities[child + 1] < priorities[child]);
      if (priorities[child] >= priority) break;
      nodes[at] = nodes[child];
      priorities[at] = priorities[child];
      at = child;
    }
    nodes[at] = nodes[size];
    priorities[at] = priority;
    return top;
  }

  private grow(): void {
    const { nodes, priorities, size } = this;
    (this.nodes = new Int32Array(2 * size)).set(nodes);
    (this.priorities = new Float64Array(2 * size)).set(priorities);
  }
}

/**
 * Room for a node for each cell that a search reaches. It is a sparse set, so the next search need not clear it:
 * `nodeOf[cell]` counts only if that node is in use, and its `cellOf` leads back to the cell.
 */
class Room {
  readonly frontier = new Frontier();
  readonly nodeOf: Int32Array;
  readonly cellOf: Int32Array;
  readonly cameFrom: Int32Array;
  readonly spentOn: Float64Array;
  readonly isDone: Uint8Array;

  constructor(cells: number) {
    // The last step may reach eight more.
    const nodes = Math.min(cells, MAX_SEARCHED_CELLS + 8);
    this.nodeOf = new Int32Array(cells);
    this.cellOf = new Int32Array(nodes);
    this.cameFrom = new Int32Array(nodes);
    this.spentOn = new Float64Array(nodes);
    this.isDone = new Uint8Array(nodes);
  }
}

/** A search takes this while it runs, since its `cost` may start another search. */
let spareRoom: Room | undefined;

/** @internal The cells of the cheapest path, without the first. */
export function searchPath(
  grid: TileGrid,
  start: Place,
  goal: Place,
  options: PathOptions,
): Place[] | undefined {
  const { nearest = false, maxCost = Infinity } = options;
  const { columns, rows, layout } = grid;
  const terrain = new Terrain(grid, goal, options);
  const [startX, startY] = [start[0] - layout.firstColumn, start[1] - layout.firstRow];
  const first = terrain.cellAt(startX, startY);
  if (first < 0) return undefined;
  const isThere = terrain.toGoal(startX, startY) === 0;
  if (!(nearest || isThere || terrain.priceOf(terrain.goalX, terrain.goalY) < Infinity))
    return undefined;

  const cells = columns * rows;
  const room = spareRoom && spareRoom.nodeOf.length >= cells ? spareRoom : new Room(cells);
  spareRoom = undefined;
  const { nodeOf, cellOf, cameFrom, spentOn, isDone, frontier } = room;
  frontier.size = 0;
  frontier.push(0, 0);
  cellOf[0] = first;
  nodeOf[first] = spentOn[0] = isDone[0] = 0;
  let count = 1;
  let best = 0;
  let bestLeft = Infinity;
  /** No cell that can be reached is nearer to the goal than this. */
  let leastLeft = 0;
  let floods: Floods | undefined;
  // A game's `cost` may draw random numbers, so it is asked only what the search itself needs to know.
  let stepsToFlood = options.cost ? -1 : IDLE_STEPS;

  while (bestLeft > 0 && count < MAX_SEARCHED_CELLS && frontier.size > 0) {
    // Sums of diagonal steps differ by their rounding, so a way of the same length may yet replace the best one.
    const mayTie = nearest && terrain.diagonal && frontier.least < spentOn[best] + bestLeft + TIE;
    if (bestLeft <= leastLeft && !mayTie) break;
    const here = frontier.pop();
    if (isDone[here]) continue;
    isDone[here] = 1;
    const row = (cellOf[here] / columns) | 0;
    const column = cellOf[here] - row * columns;
    const spentHere = spentOn[here];
    const left = terrain.toGoal(column, row);
    if (left < bestLeft) {
      best = here;
      bestLeft = left;
    } else if (--stepsToFlood === 0) {
      const found = (floods ??= new Floods(terrain, first, nearest)).spread(FLOODED_CELLS);
      if (found === undefined) stepsToFlood = IDLE_STEPS;
      else leastLeft = found;
    }
    const steps = terrain.stepsFrom(column, row);
    for (let step = 0; step < steps.length; step += 2) {
      const x = column + steps[step];
      const y = row + steps[step + 1];
      const cell = terrain.cellAt(x, y);
      let node = cell < 0 ? count : nodeOf[cell];
      const isKnown = node < count && cellOf[node] === cell;
      const known = isKnown ? spentOn[node] : Infinity;
      if (known <= spentHere + 1) continue;
      const isCorner = terrain.diagonal && x !== column && y !== row;
      if (isCorner && terrain.priceOf(x, row) + terrain.priceOf(column, y) === Infinity) continue;
      const spent = spentHere + terrain.priceOf(x, y) * (isCorner ? Math.SQRT2 : 1);
      if (!(spent < known && spent <= maxCost)) continue;
      if (!isKnown) cellOf[(nodeOf[cell] = node = count++)] = cell;
      cameFrom[node] = here;
      spentOn[node] = spent;
      isDone[node] = 0;
      // Of equally good cells the one nearer the goal goes first, or open ground would be searched all over.
      frontier.push(node, spent + terrain.toGoal(x, y) * (1 + 1e-6));
    }
  }
  spareRoom = room;
  if (bestLeft > 0 && !nearest) return undefined;
  const path: Place[] = [];
  for (let node = best; node > 0; node = cameFrom[node]) path.push(terrain.placeOf(cellOf[node]));
  return path.reverse();
}
