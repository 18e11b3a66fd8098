import * as v from "valibot";
import { FrameSchema } from "./frame";
import { CHAT_LINES_KEPT, MAX_CAPTION_LENGTH, MAX_CHAT_LENGTH } from "./limits";
import { list, text } from "./schemas";

const VersionSchema = v.pipe(v.string(), v.regex(/^[\w.+-]{1,32}$/));

const WelcomeSchema = v.object({
  type: v.literal("welcome"),
  /** The guest's name, made unique. */
  name: text(MAX_CAPTION_LENGTH),
  /** Proves who the guest is when it connects again. */
  token: text(64),
  /** The fingerprint of the host's game, if guests who have it can get views. */
  game: v.optional(text(64)),
  /** Whether this guest gets views. */
  views: v.boolean(),
  /** The host's release. */
  version: VersionSchema,
});

// prettier-ignore
const REFUSALS = [
  "code", "protocol", "starting", "full", "framesFull", "watchersFull",
  "removed", "replaced", "misbehaved", "ended",
] as const;

const RefusalSchema = v.object({
  type: v.literal("refused"),
  reason: v.picklist(REFUSALS),
  version: VersionSchema,
});

/** A line with no name comes from the match itself. */
const ChatLineSchema = v.object({
  name: v.optional(text(MAX_CAPTION_LENGTH)),
  text: text(MAX_CHAT_LENGTH),
});
const ChatSchema = v.object({
  type: v.literal("chat"),
  lines: list(ChatLineSchema, CHAT_LINES_KEPT),
});

const ViewSchema = v.object({ type: v.literal("view"), bytes: v.instance(Uint8Array) });

export const RelayMessageSchema = v.variant("type", [
  ViewSchema,
  FrameSchema,
  v.object({ type: v.literal("reset") }),
  WelcomeSchema,
  RefusalSchema,
  ChatSchema,
  /** Whether the host's game has stopped, in the words of protocol 1. Why is for the host alone to see. */
  v.object({ type: v.literal("standing"), standing: v.boolean() }),
  v.object({ type: v.literal("pong") }),
]);

export type View = v.InferOutput<typeof ViewSchema>;
export type Welcome = v.InferOutput<typeof WelcomeSchema>;
export type Refusal = (typeof REFUSALS)[number];
export type ChatLine = v.InferOutput<typeof ChatLineSchema>;
export type Chat = v.InferOutput<typeof ChatSchema>;
/** What a guest receives. */
export type RelayMessage = v.InferOutput<typeof RelayMessageSchema>;
