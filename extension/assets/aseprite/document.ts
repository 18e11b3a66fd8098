// What an Aseprite file holds. Its pixels stay compressed until a picture needs them.
import type { AsepriteSlice, Size } from "../../engine";
import type { BlendMode } from "./blend";

export interface AsepriteDocument extends Size {
  /** 4 for RGBA, 2 for grayscale and 1 for indexed colours. */
  bytesPerPixel: number;
  transparentIndex: number;
  /** Whether each group is drawn by itself first, and then blended. Otherwise a group only shows or hides its layers. */
  composesGroups: boolean;
  /** From the bottom up, with each group before its layers. */
  layers: Layer[];
  frames: Frame[];
  tags: Tag[];
  slices: Slice[];
}

export interface Layer {
  name: string;
  /** "other" is a reference layer, or a kind that is newer than this reader. Neither is drawn. */
  kind: "image" | "group" | "other";
  /** Its place among the document's `layers`. */
  index: number;
  parent: Layer | undefined;
  children: Layer[];
  /** Its own switch. A hidden group hides it too. */
  isVisible: boolean;
  isBackground: boolean;
  /** From 0 to 255. */
  opacity: number;
  blendMode: BlendMode;
  tileset?: Tileset;
}

export interface Frame {
  ms: number;
  /** 0xAARRGGBB colours. Frames share the array until the palette changes. */
  palette: Int32Array;
  cels: Map<Layer, Cel>;
}

export interface Cel {
  x: number;
  y: number;
  opacity: number;
  zIndex: number;
  /** Linked cels share it. */
  image: Image;
}

/** A grid of pixels, or of tiles if it has `tiles`. */
export interface Image extends Size {
  data: Buffer;
  isCompressed: boolean;
  tiles?: TileFormat;
}

/** The last four are bit masks for the cells of a tilemap. */
export interface TileFormat {
  tileset: Tileset;
  bytesPerCell: number;
  id: number;
  flipX: number;
  flipY: number;
  flipDiagonal: number;
}

/** Its size is that of one tile. */
export interface Tileset extends Size {
  count: number;
  /** In files from the first betas with tilemaps, tile 0 is an ordinary tile. */
  isZeroEmpty: boolean;
  /** All the tiles, one below another. A tileset that is kept in another file has none. */
  strip?: Image;
}

export interface Tag {
  name: string;
  from: number;
  to: number;
  isReversed: boolean;
  isPingPong: boolean;
  /** 0 means for ever. */
  repeats: number;
}

export interface Slice {
  name: string;
  /** Each key holds from its frame until the next key's. */
  keys: Map<number, AsepriteSlice>;
}
