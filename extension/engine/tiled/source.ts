// How a map that a game has read leads back to the import. So it is drawn with Tiled's settings, and a reload can bring the author's edits to it.
import type { TileMap, Tileset } from "../graphics/tile-map";
import type { TiledMapData } from "./data";

/** The key of the import in a `TiledMap`. It is enumerable, so that `{ ...level }` is a map too. */
export const MAP_SOURCE = Symbol.for("framepull.mapSource");
const LAYER_SOURCE = Symbol.for("framepull.layerSource");

export interface LayerSource {
  map: TiledMapData;
  /** The layer's key. */
  name: string;
  /** Tells what each tile number meant. Adding a tileset, or rows to the last one, only makes it longer. */
  numbering: string;
  tileset: Tileset;
}

export function mapSourceOf(level: unknown): TiledMapData | undefined {
  return (level as Record<symbol, TiledMapData> | undefined)?.[MAP_SOURCE];
}

export function layerSourceOf(layer: object): LayerSource | undefined {
  return (layer as { [LAYER_SOURCE]?: LayerSource })[LAYER_SOURCE];
}

export function setLayerSource(layer: TileMap, value: LayerSource): void {
  Object.defineProperty(layer, LAYER_SOURCE, { value, writable: true, configurable: true });
}
