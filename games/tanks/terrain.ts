import { schema, type Point, type ValueOf } from "framepull";
import { TANK } from "./tank";

/** A tile is as large as a tank. Brick crumbles by quarters of a tile. */
export const TILE = 16;
export const QUARTER = 8;
/** The side of a chunk, in tiles. */
export const CHUNK = 16;

// A tile is a byte: its kind in the upper half, and a bit for each solid quarter in the lower.
export const GROUND = 0x00;
export const BRICK = 0x10;
export const STEEL = 0x20;
export const WATER = 0x30;
export const FOREST = 0x40;
export const OUTSIDE = 0x50;
export const WHOLE = 0x0f;

/** A square of tiles. It is replaced, never changed, so it costs nothing until it is hit. */
const CHUNK_SCHEMA = schema.frozen(schema.record({ id: schema.int, tiles: schema.bytes }));
export type Chunk = ValueOf<typeof CHUNK_SCHEMA>;

/** A rectangle of the map's chunks, row by row: all of them in the state, the near ones in a view. */
export const TERRAIN = schema.record({
  /** The side of the whole map, in tiles. */
  size: schema.int,
  left: schema.int,
  top: schema.int,
  across: schema.int,
  chunks: schema.entities(CHUNK_SCHEMA),
});
export type Terrain = ValueOf<typeof TERRAIN>;

export function kindOf(tile: number): number {
  return tile & 0xf0;
}

/** Which chunk holds a tile, or -1 if none does. */
function chunkIndex(terrain: Terrain, column: number, row: number): number {
  const { size, left, top, across, chunks } = terrain;
  const x = (column >> 4) - left;
  const y = (row >> 4) - top;
  if (x < 0 || y < 0 || x >= across || column >= size || row >= size) return -1;
  return y * across + x < chunks.length ? y * across + x : -1;
}

export function covers(terrain: Terrain, column: number, row: number): boolean {
  return chunkIndex(terrain, column, row) >= 0;
}

export function placeInChunk(column: number, row: number): number {
  return (row & 15) * CHUNK + (column & 15);
}

export function tileAt(terrain: Terrain, column: number, row: number): number {
  const index = chunkIndex(terrain, column, row);
  if (index < 0) return OUTSIDE | WHOLE;
  return terrain.chunks[index].tiles[placeInChunk(column, row)];
}

function quarterBit(x: number, y: number): number {
  return 1 << (((x >> 3) & 1) | ((y >> 2) & 2));
}

/** The kind of what stops a tank at a pixel, or `GROUND` if nothing does. */
export function obstacleAt(terrain: Terrain, x: number, y: number): number {
  const tile = tileAt(terrain, x >> 4, y >> 4);
  return tile & quarterBit(x, y) ? kindOf(tile) : GROUND;
}

/** Whether a tank could stand there. */
export function hasRoom(terrain: Terrain, x: number, y: number): boolean {
  for (let top = y & -QUARTER; top < y + TANK; top += QUARTER) {
    for (let left = x & -QUARTER; left < x + TANK; left += QUARTER) {
      if (obstacleAt(terrain, left, top) !== GROUND) return false;
    }
  }
  return true;
}

/** Whether forest covers a tank, but for the very ends of its tracks. */
export function isHidden(terrain: Terrain, { x, y }: Point): boolean {
  for (let corner = 0; corner < 4; corner++) {
    const column = (x + (corner & 1 ? TANK - 3 : 2)) >> 4;
    const row = (y + (corner & 2 ? TANK - 3 : 2)) >> 4;
    if (tileAt(terrain, column, row) !== FOREST) return false;
  }
  return true;
}

/** Knocks out the quarter of brick at a pixel, if there is one. */
export function crumble(terrain: Terrain, x: number, y: number): void {
  if (obstacleAt(terrain, x, y) !== BRICK) return;
  const index = chunkIndex(terrain, x >> 4, y >> 4);
  const chunks = terrain.chunks.slice();
  const tiles = chunks[index].tiles.slice();
  tiles[placeInChunk(x >> 4, y >> 4)] &= ~quarterBit(x, y);
  chunks[index] = { id: chunks[index].id, tiles };
  terrain.chunks = chunks;
}

/** The chunks of the whole map that lie within `reach` pixels of a point. */
export function terrainAround(map: Terrain, x: number, y: number, reach: number): Terrain {
  const left = Math.max((x - reach) >> 8, 0);
  const top = Math.max((y - reach) >> 8, 0);
  const right = Math.min((x + reach) >> 8, map.across - 1);
  const bottom = Math.min((y + reach) >> 8, map.across - 1);
  const chunks: Chunk[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      chunks.push(map.chunks[row * map.across + column]);
    }
  }
  return { size: map.size, left, top, across: right - left + 1, chunks };
}
