import type { Dialog, Music, ToneEvent } from "../protocol/frame";
import type { PlayerInfo, SavedChanges } from "../protocol/record";
import type { InputState } from "./input-state";
import type { RandomStream } from "./seeded-random";

export interface PlayerState extends PlayerInfo {
  input: InputState;
  /** A bot's own notes. */
  memory: Record<string, unknown>;
}

/** All that the next tick depends on, besides its record. A snapshot is a copy of this. */
export interface World {
  /** How many ticks have run. */
  tick: number;
  seed: number;
  random: RandomStream;
  players: Map<number, PlayerState>;
  /** JSON text by key. */
  saved: Map<string, string>;
  /** Set by `setSize`; until then the game's declared size holds. */
  size: { width: number; height: number } | null;
  caption: string;
  dialogs: Dialog[];
  dialogsShown: number;
  music: Music | null;
  state: object;
}

export interface PlayedSamples {
  type: "samples";
  pcm: Int16Array;
  rate: number;
  speed: number;
  volume: number;
}

/** With `to`, it is for that player alone. */
export type PlayedSound = (ToneEvent | PlayedSamples) & { to?: number };

/** What a tick wants done outside. It is done only if the tick succeeds, and only once. */
export interface Effects {
  sounds: PlayedSound[];
  saves: SavedChanges;
  quit: boolean;
  refusedClose: boolean;
}

export function noEffects(): Effects {
  return { sounds: [], saves: [], quit: false, refusedClose: false };
}
