import * as v from "valibot";
import { InputChangeSchema } from "./input-schemas";
import { MAX_CAPTION_LENGTH, MAX_PLAYERS } from "./limits";
import type { TickRecord } from "./record";
import { count, list, text } from "./schemas";

export const PlayerInfoSchema = v.object({
  id: count(),
  name: text(MAX_CAPTION_LENGTH),
  isBot: v.boolean(),
  connected: v.boolean(),
});

/** A record from a file. */
export const TickRecordSchema: v.GenericSchema<unknown, TickRecord> = v.object({
  inputs: v.optional(list(v.tuple([count(), InputChangeSchema]), MAX_PLAYERS)),
  joins: v.optional(list(PlayerInfoSchema, MAX_PLAYERS)),
  leaves: v.optional(list(count(), MAX_PLAYERS)),
  answer: v.optional(v.object({ id: count(), button: v.nullable(text(MAX_CAPTION_LENGTH)) })),
  close: v.optional(v.literal(true)),
  saved: v.optional(v.array(v.tuple([v.string(), v.string()]))),
});
