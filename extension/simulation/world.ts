import type { Dialog } from "../protocol/frame";
import type { PlayerInfo, SavedChanges, TickRecord } from "../protocol/record";
import type { Loop, Music, PlayedSound } from "../protocol/sounds";
import type { GameAssets } from "./game-assets";
import type { InputState } from "./input/input-state";
import type { SavedReadListener } from "./saved/trouble";
import type { RandomStream } from "./globals/seeded-random";

export interface PlayerState extends PlayerInfo {
  input: InputState;
  /** A bot's own notes. */
  memory: Record<string, unknown>;
}

/** A loop, with what a reload needs to bring the author's edits to it. */
export interface HeldLoop extends Loop {
  /** The path of what was played in the module scope, if it is there. A reference would outlive its declaration, with a notice. */
  effect?: string[];
  /** Whether it goes by another name than its effect's. */
  hasOwnName?: boolean;
  /** The last tick that asked for it. */
  askedAt?: number;
  /** The code has been reloaded since then, so a loop that the very next tick begins may be this one, edited. */
  mayBeEdited?: boolean;
}

/** All that the next tick depends on, besides its record. A snapshot is a copy of this. */
export interface World {
  /** How many ticks have run. */
  tick: number;
  seed: number;
  random: RandomStream;
  /** The time that had been played at the tick since which `fps` has been as it is. */
  clock: { tick: number; playedMs: number; fps: number };
  players: Map<number, PlayerState>;
  /** JSON text by key. */
  saved: Map<string, string>;
  /** Set by `setSize`; until then the game's declared size holds. */
  size: { width: number; height: number } | null;
  caption: string;
  dialogs: Dialog[];
  dialogsShown: number;
  music: Music | null;
  /** The path of the music's song in the module scope, if it is there, so that a reload can bring the author's edits to it. */
  song?: string[];
  loops: HeldLoop[];
  state: object;
}

export function playedMs({ tick, clock }: World): number {
  return clock.playedMs + ((tick - clock.tick) * 1000) / clock.fps;
}

/** What a tick wants done outside. It is done only if the tick succeeds, and only once. */
export interface Effects {
  sounds: PlayedSound[];
  /** The name of each effect that has begun. */
  played: string[];
  saves: SavedChanges;
  quit: boolean;
  refusedClose: boolean;
}

export function noEffects(): Effects {
  return { sounds: [], played: [], saves: [], quit: false, refusedClose: false };
}

/** The tick that is running, as the objects handed to the game see it. */
export interface TickScope {
  readonly game: {
    width: number;
    height: number;
    assets: GameAssets;
    scope: { pathOf(value: unknown): string[] | undefined };
    savedReads: Map<string, string | undefined>;
    onSavedRead: SavedReadListener;
  };
  readonly world: World;
  readonly record: TickRecord;
  readonly effects: Effects;
}
