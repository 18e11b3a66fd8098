import * as v from "valibot";
import { InputChangeSchema, PullSchema } from "./input-schemas";
import { MAX_CHAT_LENGTH } from "./limits";
import { count, text } from "./schemas";

/** Host and guest must have the same. Raise it with any change to their messages. */
export const PROTOCOL_VERSION = 2;

/** The relay shortens a name further, once it has taken out what is invisible. */
export const MAX_WANTED_NAME_LENGTH = 200;

/** The part of the first message that every version has. */
export const HelloHeaderSchema = v.object({
  type: v.literal("hello"),
  protocol: count(),
  code: text(64),
});

export const HelloSchema = v.object({
  ...HelloHeaderSchema.entries,
  name: text(MAX_WANTED_NAME_LENGTH),
  watch: v.boolean(),
  /** From an earlier welcome: the guest is that player again. */
  token: v.optional(text(64)),
  /** Set when a connection has dropped, which the host may not have noticed yet. */
  reconnecting: v.optional(v.boolean()),
  /** The fingerprints of the games that the guest can draw from views. A browser has no list. */
  games: v.optional(v.pipe(v.array(text(64)), v.maxLength(32))),
});

/** A view guest's input. It is also sent about once a second with nothing new in it. */
const GuestInputSchema = v.object({
  type: v.literal("steer"),
  /** The tick of the guest's own clock in which the change happened. */
  at: count(2 ** 30),
  /** How many views the guest has received. */
  seen: count(),
  change: InputChangeSchema,
});

export const GuestMessageSchema = v.variant("type", [
  PullSchema,
  GuestInputSchema,
  /** The guest's page has loaded anew. */
  v.object({ type: v.literal("ready") }),
  v.object({ type: v.literal("chat"), text: text(MAX_CHAT_LENGTH) }),
  v.object({ type: v.literal("ping") }),
]);

export type Hello = v.InferOutput<typeof HelloSchema>;
export type GuestInput = v.InferOutput<typeof GuestInputSchema>;
/** What a guest sends after its hello, as JSON text. */
export type GuestMessage = v.InferOutput<typeof GuestMessageSchema>;
