import * as v from "valibot";
import { InputChangeSchema } from "./input-schemas";
import { MAX_CAPTION_LENGTH, MAX_PLAYERS } from "./limits";
import { count, list, text } from "./schemas";

/** Saved values as JSON text, by key. */
export type SavedEntries = [key: string, json: string][];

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

/** All that comes from outside in one tick. */
export const TickRecordSchema = v.object({
  inputs: v.optional(list(v.tuple([count(), InputChangeSchema]), MAX_PLAYERS)),
  /** Players who are new, or whose connection has come or gone. */
  joins: v.optional(list(PlayerInfoSchema, MAX_PLAYERS)),
  leaves: v.optional(list(count(), MAX_PLAYERS)),
  answer: v.optional(v.object({ id: count(), button: v.nullable(text(MAX_CAPTION_LENGTH)) })),
  close: v.optional(v.literal(true)),
  /** The saved data, when something other than the game's own ticks has changed it. */
  saved: v.optional(v.array(v.tuple([v.string(), v.string()]))),
});

export type PlayerInfo = v.InferOutput<typeof PlayerInfoSchema>;
export type TickRecord = v.InferOutput<typeof TickRecordSchema>;

/** A copy of a value that shares nothing with it. */
export interface PackedValue {
  json: string;
  buffers: Uint8Array[];
}

/** A game's world before a tick, and the ticks that followed. */
export interface Recording {
  start: PackedValue;
  records: TickRecord[];
}
