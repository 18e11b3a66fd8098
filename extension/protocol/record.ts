import * as v from "valibot";
import { InputChangeSchema } from "./input-schemas";
import { MAX_CAPTION_LENGTH, MAX_PLAYERS } from "./limits";
import { count, list, text } from "./schemas";

/** Saved values as JSON text, by key. */
export type SavedEntries = [key: string, json: string][];

/** A saved value that JSON cannot hold is an object with this one key. */
export const NODES_KEY = "$framepull";

/** Before a game replaces a value that it could not read whole, the value is copied to its key with this in front. */
export const UNREAD_PREFIX = "$unread:";

/** Which of two records is the better. */
export type Better = "higher" | "lower";

/**
 * A change to a saved value, which null deletes. With `better` it is a record, and leaves a better
 * one in place, such as one that another window has saved meanwhile.
 */
export type SavedChange = [key: string, json: string | null, better?: Better];
export type SavedChanges = SavedChange[];

export const PlayerInfoSchema = v.object({
  id: count(),
  name: text(MAX_CAPTION_LENGTH),
  isBot: v.boolean(),
  connected: v.boolean(),
});

/** A value that the author has set by hand: the steps that lead to it, and the value as it is written in code. */
const ValueSetSchema = v.tuple([v.array(v.union([v.string(), v.number()])), v.string()]);

/** All that comes from outside in one tick. */
export const TickRecordSchema = v.object({
  inputs: v.optional(list(v.tuple([count(), InputChangeSchema]), MAX_PLAYERS)),
  /** Players who are new, or whose connection has come or gone. */
  joins: v.optional(list(PlayerInfoSchema, MAX_PLAYERS)),
  leaves: v.optional(list(count(), MAX_PLAYERS)),
  answer: v.optional(v.object({ id: count(), button: v.nullable(text(MAX_CAPTION_LENGTH)) })),
  close: v.optional(v.literal(true)),
  /** The host of a match has gone on past this tick, which threw. */
  skip: v.optional(v.literal(true)),
  /** The saved data, when something other than the game's own ticks has changed it. */
  saved: v.optional(v.array(v.tuple([v.string(), v.string()]))),
  /** These values are set before the tick runs. */
  sets: v.optional(v.array(ValueSetSchema)),
});

export type ValueSet = v.InferOutput<typeof ValueSetSchema>;
export type PlayerInfo = v.InferOutput<typeof PlayerInfoSchema>;
export type TickRecord = v.InferOutput<typeof TickRecordSchema>;

/** A copy of a value that shares nothing with it. */
export interface PackedValue {
  json: string;
  buffers: Uint8Array[];
  /** Set if only the process that made it can restore it. It says why. */
  obstacle?: string;
}

/** What a run is given once, before its script first runs. */
export interface Origin {
  seed: number;
  /** What `Date.now()` gives in its first tick. */
  startMs: number;
  /** node/sharing/old-replays makes a game run as it did for these. The first is for a replay of format 1, which has the native Math and a fixed seed at module level. */
  isFormat1?: boolean;
  /** Set for a replay of format 1 to 3, whose hashes know fewer fields of a Tiled map. */
  isBeforeFormat4?: boolean;
}

/** The origin of a run that must be the same each time. It starts at noon on 1 January 2000, in UTC. */
export function fixedOrigin(seed: number): Origin {
  return { seed, startMs: Date.UTC(2000, 0, 1, 12) };
}

/** What `init` and the first joins are given. */
export interface Opening {
  saved: SavedEntries;
  players: PlayerInfo[];
}

/** A game at its start or before some tick, and the ticks that followed. */
export interface Recording {
  origin: Origin;
  start: Opening | PackedValue;
  records: TickRecord[];
}
