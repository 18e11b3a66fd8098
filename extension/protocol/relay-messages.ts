import * as v from "valibot";
import { FrameSchema } from "./frame";
import * as limits from "./limits";
import { bytes, count, list, text, whole } from "./schemas";

const { CHAT_LINES_KEPT, MAX_CAPTION_LENGTH, MAX_CHAT_LENGTH } = limits;

const VersionSchema = v.pipe(v.string(), v.regex(/^[\w.+-]{1,32}$/));

const WelcomeSchema = v.object({
  type: v.literal("welcome"),
  /** The guest's name, made unique. */
  name: text(MAX_CAPTION_LENGTH),
  /** Proves who the guest is when it connects again. */
  token: text(64),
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
  /** A host of protocol 1 does not say so. */
  protocol: v.optional(count()),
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

/** For the sandbox. Only the runtime that the host has sent can read it. */
const PacketSchema = v.object({
  type: v.literal("packet"),
  bytes: bytes(limits.MAX_HOST_MESSAGE_BYTES),
});

/** Each file's hash and its length, deflated: the runtime, the game's script, and then its assets. */
const FilesSchema = v.pipe(
  list(
    v.tuple([v.pipe(v.string(), v.regex(/^[0-9a-f]{1,64}$/)), whole(1, limits.MAX_PROGRAM_BYTES)]),
    limits.MAX_PROGRAM_FILES,
  ),
  v.minLength(2),
  v.check(
    (files) => files.reduce((sum, [, length]) => sum + length, 0) <= limits.MAX_PROGRAM_BYTES,
  ),
);

/** The code that a guest may run. With no program, there are only frames. */
const OfferSchema = v.object({
  type: v.literal("offer"),
  program: v.optional(v.object({ id: count(), files: FilesSchema })),
});

const PartSchema = v.object({
  type: v.literal("part"),
  program: count(),
  file: count(),
  part: count(),
  bytes: bytes(limits.PART_BYTES),
});

export const RelayMessageSchema = v.variant("type", [
  PacketSchema,
  FrameSchema,
  v.object({ type: v.literal("reset") }),
  WelcomeSchema,
  RefusalSchema,
  OfferSchema,
  PartSchema,
  ChatSchema,
  /** Whether the host's game has stopped. Why is for the host alone to see. */
  v.object({ type: v.literal("stopped"), stopped: v.boolean() }),
  v.object({ type: v.literal("pong") }),
]);

export type Packet = v.InferOutput<typeof PacketSchema>;
export type Offer = v.InferOutput<typeof OfferSchema>;
export type Part = v.InferOutput<typeof PartSchema>;
export type Welcome = v.InferOutput<typeof WelcomeSchema>;
export type Refusal = (typeof REFUSALS)[number];
export type ChatLine = v.InferOutput<typeof ChatLineSchema>;
export type Chat = v.InferOutput<typeof ChatSchema>;
/** What a guest receives. */
export type RelayMessage = v.InferOutput<typeof RelayMessageSchema>;
