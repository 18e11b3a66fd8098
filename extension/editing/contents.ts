// What each editor edits. A file's fields that are not named here are carried along.
import type { Song, Tones } from "../engine";
import type {
  TiledLayerData,
  TiledMapData,
  TiledObjectData,
  TiledTilesetData,
} from "../engine/tiled/data";
import { swapRedBlue } from "../protocol/script";
import type { Grid } from "./grid";

export interface MapProperty {
  name: string;
  type?: string;
  value?: unknown;
}

export interface MapObject extends TiledObjectData {
  properties?: MapProperty[];
}

export interface MapLayer extends Omit<TiledLayerData, "data" | "layers"> {
  type?: string;
  x?: number;
  y?: number;
  locked?: boolean;
  data?: Uint32Array;
  objects?: MapObject[];
  layers?: MapLayer[];
}

export interface MapContent extends Omit<TiledMapData, "layers"> {
  layers: MapLayer[];
  properties?: MapProperty[];
  nextlayerid?: number;
  nextobjectid?: number;
}

export interface Contents {
  sprite: Grid;
  map: MapContent;
  sound: Tones;
  song: Song;
}

export type EditorKind = keyof Contents;

/** A file as an editor has it. */
export interface Opened<Content = unknown> {
  content: Content;
  /** Why it could not be saved whole, if so. */
  readOnly?: string;
  /** A remark for its page to show. */
  note?: string;
}

/** What a map refers to in other files. A part with a picture has its `pictureIndex`. */
export interface Scenery {
  tilesets: TiledTilesetData[];
  pictures: Grid[];
  /** The index of an image layer's picture, by its `image`. */
  images: Record<string, number>;
  /** What an object gets from its template, by its `template`. */
  templates: Record<string, TiledObjectData>;
}

/** A larger map is for Tiled. */
export const MAX_EDITED_MAP_SIDE = 1024;

/** Each layer with its path in the map, from the back to the front. A group comes before the layers in it. */
export function listLayers(
  { layers = [] }: { layers?: MapLayer[] },
  within: (string | number)[] = [],
): { layer: MapLayer; path: (string | number)[] }[] {
  return layers.flatMap((layer, at) => {
    const path = [...within, "layers", at];
    return [{ layer, path }, ...listLayers(layer, path)];
  });
}

/** A copy of a map in which each layer is what `change` makes of it. */
export function mapLayers<Result>(
  { layers = [] }: { layers?: MapLayer[] },
  change: (layer: MapLayer) => Result,
): Result[] {
  return layers.map((layer) => {
    const changed = change(layer);
    return layer.layers ? { ...changed, layers: mapLayers(layer, change) } : changed;
  });
}

/** Turns 0xRRGGBB into an opaque pixel of a `Grid`, and back. */
export const toPixel = (color: number, alpha: number = 255): number =>
  ((alpha << 24) | toColor(color)) >>> 0;
export const toColor = swapRedBlue;
export const toHex = (color: number): string => color.toString(16).padStart(6, "0");
