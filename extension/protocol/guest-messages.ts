import * as v from "valibot";
import { InputChangeSchema, PullSchema } from "./input-schemas";
import { MAX_CHAT_LENGTH, MAX_WANTED_PARTS } from "./limits";
import { count, list, text } from "./schemas";

/** Host and guest must have the same. Raise it with any change to their messages, or to those of the sandbox. */
export const PROTOCOL_VERSION = 4;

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
  /** Whether the guest has a sandbox, and wants to be offered the game's code. */
  runsCode: v.optional(v.boolean()),
});

/** The input of a guest who runs the code. It is also sent now and then with no change in it. */
export const GuestInputSchema = v.object({
  type: v.literal("input"),
  /** The tick of the guest's own clock in which the change happened. */
  at: count(2 ** 30),
  /** How many packets the guest has received. */
  seen: count(),
  change: InputChangeSchema,
  pads: PullSchema.entries.pads,
});

/** Asks the host to begin anew: with the state of this program, or with none, with frames. */
export const SyncSchema = v.object({
  type: v.literal("sync"),
  program: v.optional(count()),
  /** The tick at which the guest's state turned out not to be the host's. */
  driftedAt: v.optional(count()),
});

export const GuestMessageSchema = v.variant("type", [
  PullSchema,
  GuestInputSchema,
  SyncSchema,
  /** Asks for parts of a program's files, each by the file's place in the offer and the part's place in the file. */
  v.object({
    type: v.literal("want"),
    program: count(),
    parts: list(v.tuple([count(), count()]), MAX_WANTED_PARTS),
  }),
  /** A line that is sent again with the same `id` is said once. */
  v.object({ type: v.literal("chat"), text: text(MAX_CHAT_LENGTH), id: v.optional(count()) }),
  /** `ms` is the guest's round trip so far. */
  v.object({ type: v.literal("ping"), ms: v.optional(count()) }),
]);

export type Sync = v.InferOutput<typeof SyncSchema>;
export type Want = Extract<GuestMessage, { type: "want" }>;
export type Hello = v.InferOutput<typeof HelloSchema>;
export type GuestInput = v.InferOutput<typeof GuestInputSchema>;
/** What a guest sends after its hello, as JSON text. */
export type GuestMessage = v.InferOutput<typeof GuestMessageSchema>;
