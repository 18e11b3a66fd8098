import type { Point, Rect } from "../geometry";
import { vec } from "../vec";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "./blit";
import { counts, visitOverlapped } from "./collide";
import type { Cell, Hit, Hits, MoveOptions, RaycastOptions, TileFilter } from "./collide";
import { searchPath } from "./find-path";
import { checkRows, checkSide, indexIn, readArt } from "./grid";
import { boundsOf, boxOf, placeAt, PLAIN_LAYOUT, type Grid, type Layout } from "./layout";
import { moveBody } from "./move";
import { castRay } from "./raycast";
import { Solids } from "./solids";
import type { Sprite } from "./sprite";
import type { PathOptions } from "./terrain";
import { withTextSource } from "./text-source";

/**
 * The pictures of tiles 1, 2, 3 and so on: a sheet, or a list in which null is an unseen tile.
 * @example
 * ```ts
 * const tiles: Tileset = [sheet.frame(0, 8), null, sheet.frame(5, 8)];
 * screen.tileMap(map, 0, 0, tiles);
 * ```
 */
export type Tileset = Sprite | readonly (Sprite | null)[];

/**
 * The size and look of a map's tiles.
 * @example
 * ```ts
 * const options: TileMapOptions = { tileWidth: 16, tileset: sheet };
 * const room = new TileMap(20, 12, options);
 * ```
 */
export interface TileMapOptions {
  /** A cell's width in pixels. The default is that of a listed tileset's first sprite, or 8. */
  tileWidth?: number;
  /** A cell's height in pixels. The default is `tileWidth`, or else found as that is. */
  tileHeight?: number;
  /** The pictures that the map carries with it. `screen.tileMap` can be given others. */
  tileset?: Tileset;
}

/**
 * How the tile in one cell is mirrored.
 * @example
 * ```ts
 * const quarterTurn: TileFlip = { flipDiagonal: true, flipX: true };
 * map.set(3, 4, 1, quarterTurn);
 * ```
 */
export interface TileFlip {
  /** Mirrors left and right. */
  flipX?: boolean;
  /** Mirrors top and bottom. */
  flipY?: boolean;
  /** Swaps x and y, before the other two. With `flipX` it makes a quarter turn clockwise. */
  flipDiagonal?: boolean;
}

/** @internal Each cell's tile and its FLIP bits, row by row. */
export interface Cells {
  tiles: Uint16Array;
  flips: Uint8Array;
}

const DEFAULT_TILE_SIZE = 8;
/** @internal */
export const MAX_TILE = 0xffff;
/** An imported layer with more cells than this is not copied, since a few copies would fill the memory. */
const MAX_COPIED_CELLS = 1024 * 1024;

/**
 * A grid of tile numbers, in which 0 is empty. It can live in a game's state.
 * @example
 * ```ts
 * const room = new TileMap(20, 12, { tileset: sheet });
 * for (let column = 0; column < room.columns; column++) room.set(column, 11, 1);
 * screen.tileMap(room);
 * ```
 */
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
  /** @internal Set where the cells are an import's, and must not change. It has each cell that was set, as `tile | flips << 16`. */
  declare readonly edits?: Map<number, number>;
  /** @internal Only a layer from Tiled has one of its own. */
  declare readonly layout: Layout;

  static {
    Object.defineProperty(this.prototype, "layout", { value: PLAIN_LAYOUT, writable: true });
  }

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
   * @example
   * ```ts
   * const room = TileMap.fromText(
   *   `#..o.#
   *    ######`,
   *   { "#": 1, o: 2 },
   * );
   * ```
   */
  static fromText(
    art: string,
    legend: Readonly<Record<string, number>>,
    options?: TileMapOptions,
  ): TileMap {
    const map = TileMap.fromRows(readArt("tile map", art, legend, 0), options);
    return withTextSource(map, { taken: { art, legend: { ...legend } }, latest: { art, legend } });
  }

  /** Makes a map from rows of tile numbers. */
  static fromRows(rows: readonly ArrayLike<number>[], options?: TileMapOptions): TileMap {
    checkRows("tile map", rows);
    const map = new TileMap(rows[0].length, rows.length, options);
    rows.forEach((tiles, row) => map.tiles.set(Array.from(tiles, checkTile), row * map.columns));
    return map;
  }

  /** @internal Makes a layer of an imported map. */
  static ofGrid(grid: Grid, tileset: Tileset, { tiles, flips }: Cells): TileMap {
    const { columns, rows, tileWidth, tileHeight, layout } = grid;
    const { width, height } = boundsOf(grid);
    const cells =
      columns * rows > MAX_COPIED_CELLS
        ? { tiles, flips, edits: new Map() }
        : { tiles: tiles.slice(), flips: flips.slice() };
    const map = new TileMap(1, 1, { tileWidth, tileHeight, tileset });
    Object.defineProperty(map, "layout", { value: layout, writable: true, configurable: true });
    return Object.assign(map, { columns, rows, width, height }, cells);
  }

  /** The pixel at which the map begins on the left. It is 0 unless Tiled has put the layer elsewhere. */
  get x(): number {
    return this.layout === PLAIN_LAYOUT ? 0 : boundsOf(this).x;
  }

  /** The pixel at which the map begins at the top. */
  get y(): number {
    return this.layout === PLAIN_LAYOUT ? 0 : boundsOf(this).y;
  }

  /** The number of the leftmost column. It is 0 unless the map is one of Tiled's infinite ones. */
  get firstColumn(): number {
    return this.layout.firstColumn;
  }

  /** The number of the top row. */
  get firstRow(): number {
    return this.layout.firstRow;
  }

  /** The tile in a cell. Outside the map it is 0. */
  get(column: number, row: number): number {
    const at = this.indexOf(column, row);
    return at < 0 ? 0 : this.tileAt(at);
  }

  /** @internal The tile in a cell, by the cell's index. */
  tileAt(at: number): number {
    return (this.edits?.get(at) ?? this.tiles[at]) & MAX_TILE;
  }

  /** Puts a tile, from 0 to 65,535, in a cell. Outside the map it does nothing. */
  set(column: number, row: number, tile: number, flip: TileFlip = {}): void {
    const at = this.indexOf(column, row);
    if (at < 0) return;
    checkTile(tile);
    const flips =
      (flip.flipX ? FLIP_X : 0) |
      (flip.flipY ? FLIP_Y : 0) |
      (flip.flipDiagonal ? FLIP_DIAGONAL : 0);
    if (this.edits) this.edits.set(at, tile | (flips << 16));
    else {
      this.tiles[at] = tile;
      this.flips[at] = flips;
    }
  }

  /** @internal */
  flipsAt(column: number, row: number): number {
    const at = this.indexOf(column, row);
    const edit = this.edits?.get(at);
    return at < 0 ? 0 : edit === undefined ? this.flips[at] : edit >> 16;
  }

  /** How the tile in a cell is mirrored. */
  getFlip(column: number, row: number): Required<TileFlip> {
    const bits = this.flipsAt(column, row);
    return {
      flipX: (bits & FLIP_X) !== 0,
      flipY: (bits & FLIP_Y) !== 0,
      flipDiagonal: (bits & FLIP_DIAGONAL) !== 0,
    };
  }

  /** A cell, with the rectangle around it in pixels. Outside the map its tile is 0. */
  cell(column: number, row: number): Cell {
    const { x, y, width, height } = boxOf(this, column, row);
    return { column, row, tile: this.get(column, row), x, y, width, height };
  }

  /** The cell under a position in pixels. Outside the map its tile is 0. */
  cellAt(x: number, y: number): Cell {
    const [column, row] = placeAt(this, x, y);
    return this.cell(column, row);
  }

  /**
   * The cells that a rectangle in pixels overlaps, row by row, without the empty ones.
   * @example
   * ```ts
   * const COIN = 2;
   * for (const coin of map.cellsIn(hero, [COIN])) map.set(coin.column, coin.row, 0);
   * ```
   */
  cellsIn(rect: Rect, filter?: TileFilter): Cell[] {
    const cells: Cell[] = [];
    visitOverlapped(this, rect, (column, row, tile) => {
      if (counts(tile, filter)) cells.push(this.cell(column, row));
    });
    return cells;
  }

  /**
   * Whether a rectangle in pixels overlaps any tile, or any that the filter lets through.
   * @example
   * ```ts
   * const LAVA = 3;
   * if (map.touches(hero, [LAVA])) sound.play("hit");
   * ```
   */
  touches(rect: Rect, filter?: TileFilter): boolean {
    return visitOverlapped(this, rect, (_column, _row, tile) => counts(tile, filter));
  }

  /**
   * All cells that hold a tile, row by row: a way to find where things start.
   * @example
   * ```ts
   * const BAT = 4;
   * const bats = map.find(BAT).map(({ x, y }) => ({ x, y, health: 3 }));
   * ```
   */
  find(tile: number): Cell[] {
    const { firstColumn, firstRow, columns, rows } = this;
    const cells: Cell[] = [];
    for (let row = firstRow; tile !== 0 && row < firstRow + rows; row++) {
      for (let column = firstColumn; column < firstColumn + columns; column++) {
        if (this.get(column, row) === tile) cells.push(this.cell(column, row));
      }
    }
    return cells;
  }

  /**
   * Moves a body by `dx` and then by `dy`, changing its `x` and `y`. At any speed it stops flush against solid tiles, which by
   * default are all tiles. It follows slopes and rides platforms. It can leave a tile that it starts in.
   *
   * @example
   * ```ts
   * const hits = map.move(hero, input.axis("left", "right"), 2, { edges: true });
   * if (hits.down && input.pressed("a")) sound.play("jump");
   * ```
   */
  move(body: Rect, dx: number, dy: number, solid?: TileFilter | MoveOptions): Hits {
    return moveBody(solidsOf(this, solid), body, dx, dy);
  }

  /**
   * The first solid thing on the straight line between two places in pixels, or between the middles of two rectangles. It is
   * undefined if the way is clear.
   *
   * @example
   * ```ts
   * const guard = { x: 120, y: 40 };
   * const end = map.raycast(guard, hero) ?? vec.center(hero);
   * screen.line(guard.x, guard.y, end.x, end.y, palette.red);
   * ```
   */
  raycast(from: Point, to: Point, options?: TileFilter | RaycastOptions): Hit | undefined {
    return castRay(solidsOf(this, options), from, to);
  }

  /**
   * The cells of the cheapest path between two places in pixels, or between the middles of two
   * rectangles. It begins with the first step, and is undefined if there is no way.
   * @example
   * ```ts
   * const bat = { x: 100, y: 20 };
   * const next = map.findPath(bat, hero)?.[0];
   * if (next) Object.assign(bat, vec.approach(bat, vec.center(next), 0.5));
   * ```
   */
  findPath(from: Point, to: Point, options: PathOptions = {}): Cell[] | undefined {
    const [start, goal] = [from, to].map(vec.center).map(({ x, y }) => placeAt(this, x, y));
    return searchPath(this, start, goal, options)?.map((place) => this.cell(...place));
  }

  /** @internal */
  private indexOf(column: number, row: number): number {
    const { firstColumn, firstRow } = this.layout;
    return indexIn(column - firstColumn, row - firstRow, this.columns, this.rows);
  }
}

function solidsOf(map: TileMap, solid: TileFilter | MoveOptions | undefined): Solids {
  const isFilter = !solid || typeof solid === "function" || "includes" in solid;
  return new Solids(map, isFilter ? { solid: solid as TileFilter } : (solid as MoveOptions));
}

function checkTile(tile: number): number {
  if (Number.isInteger(tile) && tile >= 0 && tile <= MAX_TILE) return tile;
  throw new RangeError(`A tile is a whole number from 0 to ${MAX_TILE}, not ${String(tile)}.`);
}
