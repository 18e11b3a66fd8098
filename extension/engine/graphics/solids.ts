// What is solid in one call of `move` or `raycast`. Both ask here, so they agree.
import { clamp, overlap, type Point, type Rect } from "../geometry";
import { counts, visitOverlapped, type Hit, type MoveOptions, type TileGrid } from "./collide";
import { boxOutline, edgeBetween, shapeOutline, type Outline, type Outlines } from "./outline";

/** A tile, an obstacle, a platform or the map's edges. Its outline is measured from its `x` and `y`. */
export interface Solid extends Point {
  outline: Outline;
  isOneWay?: boolean;
  /** Whether it is a tile that does not simply fill its cell. */
  isShaped?: boolean;
  column?: number;
  row?: number;
  obstacle?: Rect;
}

const DEFAULT_MAX_SLOPE = 2;
/** The map's edges go on for this many pixels each way, so that nothing gets round them. */
const FAR = 2 ** 50;

let outlinesOf: (map: TileGrid) => Outlines | undefined = () => undefined;

/** The reader of Tiled's maps says here how to find a layer's collision shapes. It builds on tile maps, so they cannot import it. */
export function findOutlinesWith(find: typeof outlinesOf): void {
  outlinesOf = find;
}

export function grown({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** The rectangle around a box before and after a move. */
export function swept({ x, y, width, height }: Rect, dx: number, dy: number): Rect {
  return {
    x: Math.min(x, x + dx),
    y: Math.min(y, y + dy),
    width: width + Math.abs(dx),
    height: height + Math.abs(dy),
  };
}

export class Solids {
  readonly overhang: number;
  private readonly tiled: Outlines | undefined;
  /** The outlines that this call has made, by `tile * 16 + flips`. That of a whole cell is at 0. */
  private made: Map<number, Outline> | undefined;

  constructor(
    readonly map: TileGrid,
    readonly options: MoveOptions,
  ) {
    this.tiled = options.shapes === false ? undefined : outlinesOf(map);
    this.overhang = this.tiled?.overhang ?? 0;
  }

  /** Whether a surface with this normal is flat enough to be a floor or a ceiling, and not a wall. */
  isLevel({ x, y }: Point): boolean {
    const { maxSlope = DEFAULT_MAX_SLOPE } = this.options;
    return y !== 0 && Math.abs(x) <= Math.abs(y) * maxSlope + 1e-9;
  }

  isFloor(normal: Point): boolean {
    return normal.y < 0 && this.isLevel(normal);
  }

  /** Whether a move comes within a pixel of nothing but whole tiles and obstacles. */
  isPlain(body: Rect, dx: number, dy: number): boolean {
    const { shapes, platforms, step, solid, oneWay } = this.options;
    if (step) return false;
    if (!shapes && !platforms && !this.tiled) return true;
    const margin = 1 + this.overhang;
    const area = {
      x: body.x + Math.min(dx, 0) - margin,
      y: body.y + Math.min(dy, 0) - margin,
      width: body.width + Math.abs(dx) + 2 * margin,
      height: body.height + Math.abs(dy) + 2 * margin,
    };
    if (!Number.isFinite(area.x + area.y) || platforms?.some((each) => overlap(each, area)))
      return false;
    if (!shapes && !this.tiled) return true;
    return !visitOverlapped(this.map, area, (column, row, tile) => {
      if (!this.shapeAt(tile, column, row)) return false;
      return counts(tile, solid) || counts(tile, oneWay ?? []);
    });
  }

  tileAt(column: number, row: number): Solid | undefined {
    const { map, options } = this;
    const tile = map.get(column, row);
    if (tile === 0) return undefined;
    const isOneWay = options.oneWay !== undefined && counts(tile, options.oneWay);
    if (!isOneWay && !counts(tile, options.solid)) return undefined;
    const shape = this.shapeAt(tile, column, row);
    const { tileWidth: width, tileHeight: height, layout } = map;
    const outline = shape ?? this.once(0, () => boxOutline({ x: 0, y: 0, width, height }));
    const [x, y] = [layout.x + column * width, layout.y + row * height];
    return { x, y, outline, isOneWay, isShaped: shape !== undefined, column, row };
  }

  /** The obstacles and platforms near an area, and those of the map's edges that stop a body that is at `start`. */
  othersIn(area: Rect, start: Rect): Solid[] {
    const { obstacles = [], platforms = [], edges } = this.options;
    const found: Solid[] = [];
    const add = (obstacle: Rect, isOneWay?: boolean): void => {
      if (overlap(obstacle, area))
        found.push({ x: 0, y: 0, outline: boxOutline(obstacle), isOneWay, obstacle });
    };
    for (const obstacle of obstacles) add(obstacle);
    for (const platform of platforms) add(platform, platform.oneWay);
    if (!edges) return found;
    // A body that is outside already goes no further out.
    const { x, y, width, height } = this.map;
    const has = (side: "left" | "right" | "up" | "down"): boolean =>
      edges === true || edges.includes(side);
    const left = has("left") ? Math.min(x, start.x) : -FAR;
    const right = has("right") ? Math.max(x + width, start.x + start.width) : FAR;
    const top = has("up") ? Math.min(y, start.y) : -FAR;
    const bottom = has("down") ? Math.max(y + height, start.y + start.height) : FAR;
    const sides = [
      edgeBetween({ x: left, y: -FAR }, { x: left, y: FAR }),
      edgeBetween({ x: right, y: FAR }, { x: right, y: -FAR }),
      edgeBetween({ x: FAR, y: top }, { x: -FAR, y: top }),
      edgeBetween({ x: -FAR, y: bottom }, { x: FAR, y: bottom }),
    ];
    return [...found, { x: 0, y: 0, outline: { edges: sides, polygons: [] } }];
  }

  /** What the game is told. The place is kept between `a` and `b`, the ends of the edge that was hit. */
  describe(solid: Partial<Solid>, normal: Point, place: Point, a = place, b = place): Hit {
    const { column, row, obstacle } = solid;
    return {
      x: clamp(place.x, Math.min(a.x, b.x), Math.max(a.x, b.x)),
      y: clamp(place.y, Math.min(a.y, b.y), Math.max(a.y, b.y)),
      normal: { ...normal },
      cell: column === undefined ? undefined : this.map.cell(column, row!),
      ...(obstacle && { obstacle }),
    };
  }

  private shapeAt(tile: number, column: number, row: number): Outline | undefined {
    const { map, options } = this;
    const shape = options.shapes ? options.shapes[tile] : undefined;
    if (shape === undefined) return this.tiled?.of(tile, map.flipsAt(column, row));
    const flips = map.flipsAt(column, row);
    const cell = { width: map.tileWidth, height: map.tileHeight };
    return this.once(tile * 16 + flips, () => shapeOutline(tile, shape, cell, flips));
  }

  private once(key: number, make: () => Outline): Outline {
    const made = (this.made ??= new Map());
    return made.get(key) ?? made.set(key, make()).get(key);
  }
}
