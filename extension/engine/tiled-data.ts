import type { Point, Rect } from "./geometry";
import type { Sprite } from "./graphics";

// The parts of Tiled's JSON map format that are read. Importing a map adds the `sprite` fields.

export interface TiledMapData {
  orientation: string;
  infinite?: boolean;
  width: number;
  height: number;
  tilewidth: number;
  tileheight: number;
  layers: TiledLayerData[];
  tilesets: TiledTilesetData[];
}

export interface TiledLayerData {
  name: string;
  width?: number;
  height?: number;
  offsetx?: number;
  offsety?: number;
  data?: number[] | string;
  encoding?: string;
  compression?: string;
  objects?: TiledObjectData[];
  layers?: TiledLayerData[];
}

export interface TiledObjectData {
  name?: string;
  type?: string;
  class?: string;
  x: number;
  y: number;
  width?: number;
  height?: number;
  gid?: number;
  template?: string;
  polygon?: Point[];
  polyline?: Point[];
  properties?: TiledPropertyData[];
}

export interface TiledPropertyData {
  name: string;
  value: unknown;
}

export interface TiledTilesetData {
  firstgid: number;
  name?: string;
  columns?: number;
  source?: string;
  tilewidth: number;
  tileheight: number;
  margin?: number;
  spacing?: number;
  image?: string;
  transparentcolor?: string;
  sprite?: Sprite;
  objectalignment?: string;
  tiles?: TiledTileData[];
}

/** A tile with a picture of its own may use only a rectangle of it. */
export interface TiledTileData extends Partial<Rect> {
  id: number;
  type?: string;
  class?: string;
  properties?: TiledPropertyData[];
  image?: string;
  sprite?: Sprite;
}
