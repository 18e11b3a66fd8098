// What the helpers' jobs work on.
import { random, TileMap } from "../../../extension/engine";
import { createSavedData } from "../../../extension/simulation/context/saved-data";

export const listOf = (length, make) => Array.from({ length }, (_, at) => make(at));

/** Bodies of 12×12 pixels, scattered over a square. */
export const bodiesIn = (side, count) =>
  listOf(count, (id) => ({
    id,
    x: random.range(0, side),
    y: random.range(0, side),
    width: 12,
    height: 12,
  }));

/** A square map, in which a share of the cells hold tile 1. */
export function scatteredMap(side, share) {
  const map = new TileMap(side, side);
  for (let left = side * side * share; left > 0; left--)
    map.set(random.int(0, side - 1), random.int(0, side - 1), 1);
  return map;
}

/** A game's `saved`, with nothing in it yet. */
export function savedData() {
  const game = { assets: { imports: [] }, savedReads: new Map(), onSavedRead() {} };
  const saves = { push() {} };
  return createSavedData({ world: { saved: new Map() }, game, effects: { saves } });
}

export const entities = (count, place = random.int) =>
  listOf(count, (id) => ({ id, kind: "bat", x: place(0, 999), y: place(0, 999), hp: 3 }));
