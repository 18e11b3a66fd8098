import type { Point, Rect, Size } from "../geometry";
import { FLIP_X, FLIP_Y } from "../graphics/blit";
import { boxAround, cornersOf, PLAIN_LAYOUT, type Grid } from "../graphics/layout";
import { vec } from "../vec";
import { flipsOf, propertiesOf, TILE_BITS } from "./data";
import type { TiledMapData, TiledObjectData, TiledTileData, TiledTilesetData } from "./data";
import { lookOf, tilesetOf, tilesOf } from "./tilesets";

/**
 * A shape that was drawn in Tiled. Its `x` and `y` are its top left corner, before it is turned.
 * @example
 * ```ts
 * const route: TiledShape | undefined = level.objects.find(({ name }) => name === "patrol");
 * const stops = route?.points ?? [];
 * ```
 */
export interface TiledShape extends Rect {
  /** Its name in Tiled. */
  name: string;
  /** Its class in Tiled, or else its tile's. */
  type: string;
  /** Which of Tiled's tools made it. */
  shape: "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text" | "tile";
  /** Radians that it is turned clockwise. */
  angle: number;
  /** The corners of a polygon or polyline, or of a box that is turned or slanted. Other shapes have none. */
  points: Point[];
  /** Its custom properties and those of its tile, by name. */
  properties: Record<string, unknown>;
}

/**
 * An object that was placed on a map in Tiled.
 * @example
 * ```ts
 * const doors: TiledObject[] = level.objects.filter(({ type }) => type === "door");
 * const goesTo = doors.find((door) => overlap(door, hero))?.properties.room;
 * ```
 */
export interface TiledObject extends TiledShape {
  /** Its ID in Tiled, which is what a property of the type "object" holds. */
  id: number;
  /** The name of its layer. */
  layer: string;
  /** The ID of its layer, which tells layers of one name apart. */
  layerId: number;
  /** The number of its tile, or 0 if it has none. */
  tile: number;
  /** Whether its tile is mirrored left and right. */
  flipX: boolean;
  /** Whether its tile is mirrored top and bottom. */
  flipY: boolean;
  /** Whether it is drawn. */
  visible: boolean;
  /** From 0, unseen, to 1. */
  opacity: number;
  /** What a text object says. */
  text: string;
}

const SHAPES = ["ellipse", "capsule", "point", "polygon", "polyline", "text"] as const;

/** Tiled measures the objects of an isometric or oblique map along its slanted columns and rows. */
function project(
  { tileWidth, tileHeight, layout }: Omit<Grid, "columns" | "rows">,
  { x, y }: Point,
): Point {
  if (layout.orientation === "isometric") {
    return { x: layout.x + ((x - y) * tileWidth) / tileHeight / 2, y: layout.y + (x + y) / 2 };
  }
  return {
    x: x + layout.x + (y * layout.skewX) / tileHeight,
    y: y + layout.y + (x * layout.skewY) / tileWidth,
  };
}

/** @internal `anchor` is the point of a tile's or a text's box that the object's position means. A tile with no size has that of its `picture`. */
export function toShape(
  data: TiledObjectData,
  grid: Omit<Grid, "columns" | "rows">,
  anchor?: Point,
  picture?: Size | null,
): TiledShape {
  const width = data.width || (picture?.width ?? 0);
  const height = data.height || (picture?.height ?? 0);
  const shape = data.gid ? "tile" : (SHAPES.find((each) => data[each]) ?? "rectangle");
  const angle = ((data.rotation ?? 0) * Math.PI) / 180;
  const origin = project(grid, data);
  const onMap = (points: Point[]): Point[] => points.map((at) => project(grid, vec.add(data, at)));
  const line = data.polygon ?? data.polyline;
  const { orientation } = grid.layout;
  const isSlanted =
    (orientation === "isometric" || orientation === "oblique") &&
    !anchor &&
    !line &&
    width + height > 0;
  let box = {
    x: origin.x - (anchor?.x ?? 0) * width,
    y: origin.y - (anchor?.y ?? 0) * height,
    width,
    height,
  };
  let points = line ? onMap(line) : angle && shape !== "point" ? cornersOf(box) : [];
  if (isSlanted) box = boxAround((points = onMap(cornersOf({ x: 0, y: 0, width, height }))));
  if (angle) points = points.map((at) => vec.add(origin, vec.rotate(vec.sub(at, origin), angle)));
  // Tiled 1.9 writes "class", and all other versions "type".
  const type = data.type || data.class || "";
  return {
    name: data.name ?? "",
    type,
    shape,
    ...box,
    angle,
    points,
    properties: propertiesOf(data),
  };
}

/** @internal A tile's collision shapes, from the top left corner of its picture. `cell` is the grid of its tileset. */
export function shapesOfTile(
  { objectgroup }: TiledTileData,
  cell: TiledTilesetData["grid"],
  picture: Size | null | undefined,
): TiledShape[] {
  // The shapes of an isometric tileset are drawn on one cell, at the foot of the picture.
  const grid =
    cell?.orientation === "isometric"
      ? {
          tileWidth: cell.width,
          tileHeight: cell.height,
          layout: {
            ...PLAIN_LAYOUT,
            orientation: "isometric" as const,
            x: cell.width / 2,
            y: (picture?.height ?? 0) - cell.height,
          },
        }
      : { tileWidth: 1, tileHeight: 1, layout: PLAIN_LAYOUT };
  return objectgroup?.objects?.map((shape) => toShape(shape, grid)) ?? [];
}

/** @internal */
export function toObject(
  data: TiledObjectData,
  map: TiledMapData,
  grid: Grid,
  layer: { id?: number; name: string },
): TiledObject {
  const tile = (data.gid ?? 0) & TILE_BITS;
  const tileset = tilesetOf(map, tile);
  const { pictures, described } = tilesOf(map);
  const [picture, model] = [pictures[tile - 1], described.get(tile - 1)];
  const anchor = tileset ? lookOf(map, tileset).anchor : data.text && { x: 0, y: 0 };
  const shape = toShape(data, grid, anchor, picture);
  const flips = flipsOf(data.gid ?? 0);
  // With `...shape`, this would take several times as long.
  return {
    id: data.id ?? 0,
    name: shape.name,
    type: shape.type || model?.type || model?.class || "",
    shape: shape.shape,
    x: shape.x,
    y: shape.y,
    width: shape.width,
    height: shape.height,
    angle: shape.angle,
    points: shape.points,
    properties: propertiesOf(model, data),
    layer: layer.name,
    layerId: layer.id ?? 0,
    tile,
    flipX: (flips & FLIP_X) !== 0,
    flipY: (flips & FLIP_Y) !== 0,
    visible: data.visible ?? true,
    opacity: data.opacity ?? 1,
    text: data.text?.text ?? "",
  };
}
