import type { Rect } from "../geometry";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "./blit";
import { checkRows, checkSide, indexIn, readArt } from "./grid";
import type { Sprite } from "./sprite";

/** The pictures of tiles 1, 2, 3 and so on: a sheet, or a list in which null is an unseen tile. */
export type Tileset = Sprite | readonly (Sprite | null)[];

/** Which tiles count: a list of their numbers, or a test. Tile 0 never counts. */
export type TileFilter = readonly number[] | ((tile: number) => boolean);

/** The size and look of a map's tiles. */
export interface TileMapOptions {
  /** A cell's width in pixels. The default is that of a listed tileset's first sprite, or 8. */
  tileWidth?: number;
  /** A cell's height in pixels. The default is `tileWidth`, or else found as that is. */
  tileHeight?: number;
  /** The pictures that the map carries with it. `screen.tileMap` can be given others. */
  tileset?: Tileset;
}

/** How the tile in one cell is mirrored. */
export interface TileFlip {
  /** Mirrors left and right. */
  flipX?: boolean;
  /** Mirrors top and bottom. */
  flipY?: boolean;
  /** Swaps x and y, before the other two. With `flipX` it makes a quarter turn clockwise. */
  flipDiagonal?: boolean;
}

/** One cell of a map, and its rectangle in pixels. */
export interface Cell extends Rect {
  /** Cells from the left. */
  column: number;
  /** Cells from the top. */
  row: number;
  /** The number of its tile. */
  tile: number;
}

/** The directions in which a move was stopped. */
export interface Hits {
  /** By a wall on the left. */
  left: boolean;
  /** By a wall on the right. */
  right: boolean;
  /** By a ceiling. */
  up: boolean;
  /** By the ground. */
  down: boolean;
}

const DEFAULT_TILE_SIZE = 8;
const MAX_TILE = 0xffff;
/** An overlap of fewer cells than this is a rounding error, as when a body rests on the ground. */
const SLACK = 1e-9;

/** A grid of tile numbers, in which 0 is empty. It can live in a game's state. */
export class TileMap {
  /** Cells across. */
  readonly columns: number;
  /** Cells down. */
  readonly rows: number;
  /** A cell's width in pixels. */
  readonly tileWidth: number;
  /** A cell's height in pixels. */
  readonly tileHeight: number;
  /** The whole map's width in pixels. */
  readonly width: number;
  /** The whole map's height in pixels. */
  readonly height: number;
  /** The pictures that the map carries with it. */
  tileset: Tileset;
  /** @internal Row by row. */
  readonly tiles: Uint16Array;
  /** @internal Each cell's FLIP bits. */
  readonly flips: Uint8Array;

  /** Makes an empty map, of up to 4096×4096 cells. */
  constructor(columns: number, rows: number, options: TileMapOptions = {}) {
    const { tileset = [], tileWidth, tileHeight } = options;
    const first = "width" in tileset ? undefined : tileset.find(Boolean);
    this.columns = checkSide("A tile map's number of columns", columns);
    this.rows = checkSide("A tile map's number of rows", rows);
    this.tileWidth = checkSide("tileWidth", tileWidth ?? first?.width ?? DEFAULT_TILE_SIZE);
    this.tileHeight = checkSide(
      "tileHeight",
      tileHeight ?? tileWidth ?? first?.height ?? DEFAULT_TILE_SIZE,
    );
    this.width = columns * this.tileWidth;
    this.height = rows * this.tileHeight;
    this.tileset = tileset;
    this.tiles = new Uint16Array(columns * rows);
    this.flips = new Uint8Array(columns * rows);
  }

  /**
   * Makes a map from text art, with one character for each cell. The legend gives each character's
   * tile number, and a dot is empty. Indentation and blank lines are ignored.
   */
  static fromText(
    art: string,
    legend: Readonly<Record<string, number>>,
    options?: TileMapOptions,
  ): TileMap {
    return TileMap.fromRows(readArt("tile map", art, legend, 0), options);
  }

  /** Makes a map from rows of tile numbers. */
  static fromRows(rows: readonly ArrayLike<number>[], options?: TileMapOptions): TileMap {
    checkRows("tile map", rows);
    const map = new TileMap(rows[0].length, rows.length, options);
    rows.forEach((tiles, row) => map.tiles.set(Array.from(tiles, checkTile), row * map.columns));
    return map;
  }

  /** The tile in a cell. Outside the map it is 0. */
  get(column: number, row: number): number {
    const at = indexIn(column, row, this.columns, this.rows);
    return at < 0 ? 0 : this.tiles[at];
  }

  /** Puts a tile, from 0 to 65,535, in a cell. Outside the map it does nothing. */
  set(column: number, row: number, tile: number, flip: TileFlip = {}): void {
    const at = indexIn(column, row, this.columns, this.rows);
    if (at < 0) return;
    this.tiles[at] = checkTile(tile);
    this.flips[at] =
      (flip.flipX ? FLIP_X : 0) |
      (flip.flipY ? FLIP_Y : 0) |
      (flip.flipDiagonal ? FLIP_DIAGONAL : 0);
  }

  /** How the tile in a cell is mirrored. */
  getFlip(column: number, row: number): Required<TileFlip> {
    const bits = this.flips[indexIn(column, row, this.columns, this.rows)] ?? 0;
    return {
      flipX: (bits & FLIP_X) !== 0,
      flipY: (bits & FLIP_Y) !== 0,
      flipDiagonal: (bits & FLIP_DIAGONAL) !== 0,
    };
  }

  /** The cell under a position in pixels. Outside the map its tile is 0. */
  cellAt(x: number, y: number): Cell {
    return cellOf(this, Math.floor(x / this.tileWidth), Math.floor(y / this.tileHeight));
  }

  /** The cells that a rectangle in pixels overlaps, row by row, without the empty ones. */
  cellsIn(rect: Rect, filter?: TileFilter): Cell[] {
    const cells: Cell[] = [];
    const [left, right] = covered(rect.x, rect.width, this.tileWidth, this.columns);
    const [top, bottom] = covered(rect.y, rect.height, this.tileHeight, this.rows);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (counts(this.get(column, row), filter)) cells.push(cellOf(this, column, row));
      }
    }
    return cells;
  }

  /** Whether a rectangle in pixels overlaps any tile, or any that the filter lets through. */
  touches(rect: Rect, filter?: TileFilter): boolean {
    return this.cellsIn(rect, filter).length > 0;
  }

  /** All cells that hold a tile, row by row: a way to find where things start. */
  find(tile: number): Cell[] {
    return this.cellsIn({ x: 0, y: 0, width: this.width, height: this.height }, [tile]);
  }

  /**
   * Moves a body by `dx` and then by `dy`, changing its `x` and `y`. At any speed it stops flush
   * against solid tiles, which by default are all tiles. It can leave a tile that it starts in.
   */
  move(body: Rect, dx: number, dy: number, solid?: TileFilter): Hits {
    const hitX = sweep(this, body, "x", "width", dx, solid);
    const hitY = sweep(this, body, "y", "height", dy, solid);
    return {
      left: hitX && dx < 0,
      right: hitX && dx > 0,
      up: hitY && dy < 0,
      down: hitY && dy > 0,
    };
  }
}

function checkTile(tile: number): number {
  if (Number.isInteger(tile) && tile >= 0 && tile <= MAX_TILE) return tile;
  throw new RangeError(`A tile is a whole number from 0 to ${MAX_TILE}, not ${String(tile)}.`);
}

function counts(tile: number, filter: TileFilter | undefined): boolean {
  if (tile === 0) return false;
  return typeof filter === "function" ? filter(tile) : (filter?.includes(tile) ?? true);
}

function cellOf(map: TileMap, column: number, row: number): Cell {
  const { tileWidth: width, tileHeight: height } = map;
  const tile = map.get(column, row);
  return { column, row, tile, x: column * width, y: row * height, width, height };
}

/** The first cell that a length covers on one axis, and the one after its last. */
function covered(start: number, length: number, size: number, count: number): [number, number] {
  if (!(length > 0)) return [0, 0];
  const end = length === Infinity ? count : Math.ceil((start + length) / size - SLACK);
  return [Math.max(Math.floor(start / size + SLACK), 0), Math.min(end, count)];
}

/** Moves a body along one axis, and says whether a tile stopped it. */
function sweep(
  map: TileMap,
  body: Rect,
  axis: "x" | "y",
  side: "width" | "height",
  delta: number,
  solid: TileFilter | undefined,
): boolean {
  if (!delta) return false;
  const front = delta > 0 ? body[axis] + body[side] : body[axis];
  const { x, y, width, height } = body;
  const path = { x, y, width, height };
  path[axis] = Math.min(front, front + delta);
  path[side] = Math.abs(delta);
  let nearest: number | undefined;
  for (const cell of map.cellsIn(path, solid)) {
    const face = delta > 0 ? cell[axis] : cell[axis] + cell[side];
    const ahead = (face - front) * Math.sign(delta) >= -SLACK * cell[side];
    if (ahead && (nearest === undefined || (face - nearest) * delta < 0)) nearest = face;
  }
  if (nearest === undefined) body[axis] += delta;
  else body[axis] = delta > 0 ? nearest - body[side] : nearest;
  return nearest !== undefined;
}
