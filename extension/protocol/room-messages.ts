// What the exported pages in one room tell each other, besides the messages of the match itself.
import * as v from "valibot";
import * as limits from "./limits";
import { count, list, text } from "./schemas";

const hex = (length: number): v.GenericSchema<string> =>
  v.pipe(v.string(), v.length(length), v.regex(/^[0-9a-f]*$/));

/** A page's address is the public key with which it signs its letters. */
const AddressSchema = hex(64);
/** A letter to this goes to whichever page hosts the room. */
export const ANY_HOST = "host";
export const MAX_CANDIDATES = 32;

/** One end of a WebRTC connection. It is sent again, whole, as candidates are found and until the link opens. */
const SESSION = {
  /** Tells a page's calls apart. */
  call: count(),
  sdp: text(4096),
  candidates: list(text(300), MAX_CANDIDATES),
};

/**
 * A room's hosts are numbered by their `term`, from 0. Keep `call` and `refusal` readable by every release, since
 * that is how two versions of a game learn that they differ.
 */
export const LetterSchema = v.intersect([
  /** With no address, a letter is for everyone. */
  v.object({ to: v.optional(v.union([AddressSchema, v.literal(ANY_HOST)])) }),
  v.variant("type", [
    v.object({ type: v.literal("call"), game: text(64), build: text(64), ...SESSION }),
    v.object({ type: v.literal("answer"), ...SESSION }),
    v.object({
      type: v.literal("refusal"),
      call: count(),
      reason: v.picklist(["otherGame", "otherVersion"]),
    }),
    /** The sender hosts the room. Unless it `isSure` to be the only host, it has stopped the match. */
    v.object({ type: v.literal("here"), term: count(), isSure: v.boolean() }),
    /** The sender no longer hears the host. With a `vote`, it has given up on the host and wants that page to take over. */
    v.object({ type: v.literal("lost"), term: count(), vote: v.optional(AddressSchema) }),
    /** The host has stopped, and `heir` takes over. A host that has only closed its page keeps its seat for a while. */
    v.object({
      type: v.literal("leaving"),
      term: count(),
      heir: v.optional(AddressSchema),
      parting: v.picklist(["left", "closed"]),
    }),
  ]),
]);

/** A letter, sealed and signed, as Nostr's NIP-01 has it. */
export const NostrEventSchema = v.object({
  id: hex(64),
  pubkey: AddressSchema,
  created_at: count(),
  kind: count(),
  tags: v.strictTuple([v.strictTuple([v.string(), hex(64)])]),
  content: text(limits.MAX_LETTER_BYTES),
  sig: hex(128),
});

const MAX_ID = 999_999;

const RosterNotesSchema = v.object({
  members: list(
    v.object({
      id: count(MAX_ID),
      name: text(limits.MAX_CAPTION_LENGTH),
      role: v.picklist(["host", "player", "bot", "watcher"]),
    }),
    limits.MAX_PLAYERS + limits.MAX_WATCHERS,
  ),
  /** The hash of each token, its owner, and whether it still gets in with an earlier code. */
  tokens: list(
    v.tuple([hex(32), v.union([count(MAX_ID), v.literal("removed")]), v.boolean()]),
    limits.MAX_NOTED_TOKENS,
  ),
  lastId: count(MAX_ID),
});

/** What the host tells its guests whenever it changes: who is in the room, and all that an heir needs besides the game's state. */
export const BriefingSchema = v.object({
  term: count(),
  /** Oldest first. */
  codes: v.pipe(
    list(v.pipe(v.string(), v.regex(/^[0-9A-Z]{12}$/)), limits.MAX_ROOM_CODES),
    v.minLength(1),
  ),
  roster: RosterNotesSchema,
  /** The guests who could take over, the first in line first. Only a rollback match has any. */
  heirs: list(v.object({ id: count(MAX_ID), address: AddressSchema }), limits.MAX_ROLLBACK_PLAYERS),
});

/** What the page of an online game is made with. */
export interface OnlineData {
  relays: string[];
  iceServers: RTCIceServer[];
  /** A hash of the game's id or title, and a hash of all its code and assets. Only pages of one build play together. */
  game: string;
  build: string;
}

export type Letter = v.InferOutput<typeof LetterSchema>;
export type NostrEvent = v.InferOutput<typeof NostrEventSchema>;
export type RosterNotes = v.InferOutput<typeof RosterNotesSchema>;
export type Briefing = v.InferOutput<typeof BriefingSchema>;
export type Heir = Briefing["heirs"][number];
