import { wrap, type Point } from "../geometry";
import { parseColor, type TiledLayerData, type TiledMapData } from "../tiled/data";
import { flatten, isTileLayer, type FlatLayer } from "../tiled/layers";
import type { TiledObject } from "../tiled/objects";
import type { TiledMap } from "../tiled/read";
import { mapSourceOf } from "../tiled/source";
import { tilesOf } from "../tiled/tilesets";
import { vec } from "../vec";
import { BLEND_MODES } from "./blend-modes";
import { blit, FLIP_X, FLIP_Y } from "./blit";
import { drawPlaced, frameAt, placeInBox } from "./draw-tile";
import { drawTileMap } from "./draw-tile-map";
import { Tint, type Ink } from "./ink";
import type { Surface } from "./surface";

/**
 * Which parts of a Tiled map to draw. A group's name stands for the layers in it.
 *
 * @example
 * ```ts
 * const ground: TiledMapOptions = { except: ["Roofs"] };
 * screen.tiledMap(level, 0, 0, ground);
 * screen.sprite(sheet, hero.x, hero.y);
 * screen.tiledMap(level, 0, 0, { only: ["Roofs"] });
 * ```
 */
export interface TiledMapOptions {
  /** Draws only these layers, even if they are hidden, and no background colour. */
  only?: readonly string[];
  /** Leaves these layers out, as for roofs that are drawn after the hero. */
  except?: readonly string[];
  /** False holds all layers still against one another. */
  parallax?: boolean;
}

/** @internal (x, y) is where the map's own pixel (0, 0) is on the surface. */
export function drawTiledMap(
  surface: Surface,
  level: TiledMap,
  x: number,
  y: number,
  timeMs: number,
  options: TiledMapOptions,
): void {
  const map = mapSourceOf(level);
  if (!map) throw new TypeError("screen.tiledMap takes what readTiled makes of an imported map.");
  const layers = chosenLayers(map, options);
  // As in Tiled, layers line up while the parallax origin is in the middle of the view.
  const awayX = (surface.left + surface.right) / 2 - x - (map.parallaxoriginx ?? 0);
  const awayY = (surface.top + surface.bottom) / 2 - y - (map.parallaxoriginy ?? 0);
  const { weight, mode } = surface;
  try {
    if (map.backgroundcolor && !options.only) {
      const { color, alpha } = parseColor(map.backgroundcolor);
      const [left, top] = [x + Math.floor(level.x), y + Math.floor(level.y)];
      surface.weight = Math.round(weight * alpha);
      surface.fill(left, top, left + Math.ceil(level.width), top + Math.ceil(level.height), color);
    }
    for (const layer of layers) {
      const { data, key, parallaxX, parallaxY } = layer;
      const lag = (factor: number, away: number): number =>
        factor === 1 || options.parallax === false ? 0 : Math.round((1 - factor) * away);
      const [left, top] = [x + lag(parallaxX, awayX), y + lag(parallaxY, awayY)];
      const ink = layer.tint === 0xffffff ? undefined : new Tint(layer.tint);
      surface.weight = Math.round(weight * layer.opacity);
      surface.mode = data.mode !== "normal" && BLEND_MODES.includes(data.mode!) ? data.mode! : mode;
      const tiles = isTileLayer(data) ? level.layers[key] : undefined;
      if (tiles && ("width" in tiles.tileset || tiles.tileset.length > 0)) {
        drawTileMap(surface, tiles, left, top, tiles.tileset, timeMs, ink);
      }
      if (data.lostPicture) {
        throw new Error(
          `The layer "${key}" cannot be drawn: its picture ${data.lostPicture} is missing, or is no PNG.`,
        );
      }
      if (data.sprite)
        drawImage(surface, data, left + Math.round(layer.x), top + Math.round(layer.y), ink);
      if (data.objects) drawObjects(surface, level, map, data, left, top, timeMs, ink);
    }
  } finally {
    Object.assign(surface, { weight, mode });
  }
}

function chosenLayers(map: TiledMapData, { only, except = [] }: TiledMapOptions): FlatLayer[] {
  const layers = flatten(map);
  const isCalled = ({ key, groups }: FlatLayer, name: string): boolean =>
    key === name || groups.includes(name);
  for (const name of [...(only ?? []), ...except]) {
    if (layers.some((layer) => isCalled(layer, name))) continue;
    const known = layers.map(({ key }) => `"${key}"`).join(", ");
    throw new Error(`The map has no layer called "${name}". It has ${known}.`);
  }
  return layers.filter(
    (layer) =>
      !except.some((name) => isCalled(layer, name)) &&
      (only?.includes(layer.key) ||
        (layer.visible && (only?.some((name) => isCalled(layer, name)) ?? true))),
  );
}

function drawImage(
  surface: Surface,
  layer: TiledLayerData,
  x: number,
  y: number,
  ink: Ink | undefined,
): void {
  const sprite = layer.sprite!;
  const places = (
    at: number,
    size: number,
    from: number,
    to: number,
    repeats?: boolean,
  ): number[] => {
    if (!repeats) return [at];
    const first = wrap(at, from - size, from);
    return Array.from(
      { length: Math.ceil((to - first) / size) },
      (_, index) => first + index * size,
    );
  };
  const lefts = places(x, sprite.width, surface.left, surface.right, layer.repeatx);
  for (const top of places(y, sprite.height, surface.top, surface.bottom, layer.repeaty)) {
    for (const left of lefts) blit(surface, sprite, left, top, 0, ink);
  }
}

/** Draws the objects as the game has them now, so one that it has moved or removed shows that. */
function drawObjects(
  surface: Surface,
  level: TiledMap,
  map: TiledMapData,
  layer: TiledLayerData,
  x: number,
  y: number,
  timeMs: number,
  ink: Ink | undefined,
): void {
  const { pictures, looks } = tilesOf(map);
  const id = layer.id ?? 0;
  const [middleX, middleY] = [
    (surface.left + surface.right) / 2 - x,
    (surface.top + surface.bottom) / 2 - y,
  ];
  const [halfWidth, halfHeight] = [
    (surface.right - surface.left) / 2,
    (surface.bottom - surface.top) / 2,
  ];
  // However an object is turned, and even if its tile is one pixel with an offset, it stays within this many of its sizes.
  const reach = map.tilesets.reduce(
    (most, { tileoffset: by }) => Math.max(most, 2 + Math.abs(by?.x ?? 0) + Math.abs(by?.y ?? 0)),
    2,
  );
  const shown: { object: TiledObject; hinge: Point }[] = [];
  for (const object of level.objects) {
    const margin = reach * (Math.abs(object.width) + Math.abs(object.height)) + 1;
    if (Math.abs(object.x - middleX) > halfWidth + margin) continue;
    if (Math.abs(object.y - middleY) > halfHeight + margin) continue;
    if (object.layerId !== id || !object.visible || !pictures[object.tile - 1]) continue;
    const { anchor } = looks[object.tile - 1];
    const hinge = { x: object.x + anchor.x * object.width, y: object.y + anchor.y * object.height };
    shown.push({ object, hinge });
  }
  if (layer.draworder !== "index") shown.sort((a, b) => a.hinge.y - b.hinge.y);
  const { weight } = surface;
  for (const { object, hinge } of shown) {
    const { tile, angle, flipX, flipY, opacity } = object;
    const picture = pictures[frameAt(looks[tile - 1], tile - 1, timeMs)];
    if (!picture) continue;
    const placed = placeInBox(
      object,
      picture,
      looks[tile - 1],
      (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0),
    );
    if (angle)
      Object.assign(placed, vec.add(hinge, vec.rotate(vec.sub(placed, hinge), angle)), { angle });
    surface.weight = Math.round(weight * Math.min(Math.max(opacity, 0), 1));
    drawPlaced(surface, picture, placed, x, y, ink);
  }
}
