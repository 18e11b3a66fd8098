export { defineGame } from "./game";
export type { DrawContext, Game, InitContext, Netcode, StateClass, UpdateContext } from "./game";
export type { Device, Finger, Input, Mouse, Pad, Phase } from "./input/input";
export type { Action, Key, PhysicalKey } from "./input/keys";
export { random } from "./random";
export type { KeepBestOptions, SavedData } from "./saved-data";
export type {
  Effect,
  PlayOptions,
  Samples,
  Song,
  Sound,
  SoundEffects,
  Tone,
  Track,
  Wave,
} from "./sound/sound";
export type { Answer, GameWindow } from "./window";
export * from "./graphics";
export * from "./geometry";
export { readTiled } from "./tiled";
export type { TiledMap, TiledObject } from "./tiled";
export type { BotContext, Player } from "./player";
export { ViewDecoder, ViewEncoder } from "./views/codec";
export { schema } from "./views/schema";
export type { Schema, ValueOf } from "./views/schema";
export { SpatialGrid } from "./views/spatial-grid";
export type { Own, ViewRules } from "./views/view";
