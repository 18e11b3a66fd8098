export { defineGame } from "./game";
export type { DrawContext, Game, IceServer, InitContext, Netcode, UpdateContext } from "./game";
export type { Device, Finger, Input, Mouse, Pad, Phase } from "./input/input";
export type { Action, Key, PhysicalKey } from "./input/keys";
export { random } from "./random";
export type { KeepBestOptions, SavedData } from "./saved-data";
export type {
  Effect,
  FadeOptions,
  MusicOptions,
  PlayOptions,
  Samples,
  Song,
  Sound,
  SoundEffects,
  SoundFile,
  Tone,
  Tones,
  Track,
  Wave,
} from "./sound/sound";
export type { Answer, GameWindow } from "./window";
export * from "./graphics";
export * from "./geometry";
export { Animator } from "./animator";
export type { Clip } from "./animator";
export type { Aseprite, AsepriteLayer, AsepriteSlice } from "./aseprite";
export { Camera } from "./camera";
export type { FollowOptions } from "./camera";
export { ease } from "./ease";
export type { Easing } from "./ease";
export { Menu } from "./menu/menu";
export type { LineOptions, SliderOptions } from "./menu/menu";
export type { MenuLayout, MenuLine } from "./menu/arrange";
export type { MenuColors } from "./menu/paint";
export { together, tween, wait } from "./scripts";
export type { Script } from "./scripts";
export { Timer } from "./timer";
export { vec } from "./vec";
export type { TiledObject, TiledShape } from "./tiled/objects";
export { readTiled } from "./tiled/read";
export type { TiledMap, TiledTile } from "./tiled/read";
export { shapesAt } from "./tiled/shapes";
export type { BotContext, Player } from "./player";
export { ViewDecoder, ViewEncoder } from "./views/codec";
export { schema } from "./views/schema";
export type { Schema, ValueOf } from "./views/schema";
export { SpatialGrid } from "./views/spatial-grid";
export type { Own, ViewRules } from "./views/view";
