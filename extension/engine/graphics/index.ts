export type { SpriteOptions } from "./blit";
export { hsl, mix, palette, rgb } from "./color";
export { Screen } from "./screen";
export { Sprite } from "./sprite";
export { measureText } from "./text";
export type { TextOptions } from "./text";
export { TileMap } from "./tile-map";
export type { Cell, Hits, TileFilter, TileFlip, TileMapOptions, Tileset } from "./tile-map";
export type { Label, LabelOptions } from "./label";
