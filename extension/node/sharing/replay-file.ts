import { createHash } from "node:crypto";
import { basename, dirname } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import * as v from "valibot";
import { version } from "../../../package.json";
import type { CheckedRecording } from "../../protocol/jobs";
import {
  MAX_CAPTION_LENGTH,
  MAX_ID_LENGTH,
  MAX_PLAYERS,
  MAX_REPLAY_BYTES,
  MAX_REPLAY_TICKS,
  MB,
} from "../../protocol/limits";
import { PlayerInfoSchema, TickRecordSchema, type TickRecord } from "../../protocol/record";
import { REPLAY_HEADER } from "../../protocol/replay-header";
import { ReportSchema } from "../../protocol/report";
import { count, list, parse, parseJson, text } from "../../protocol/schemas";
import type { Bundle } from "../../protocol/script";
import type { GameSource } from "../game-source";
import { FORMAT_1_ORIGIN, withNewNames } from "./old-replays/old-start";

const GZIP_START = [0x1f, 0x8b];
/** The extension host gets a turn after this many records. */
const RECORDS_AT_ONCE = 5000;

const GameSchema = v.object({
  id: v.optional(text(MAX_ID_LENGTH)),
  title: text(MAX_CAPTION_LENGTH),
  /** A built-in game's id, or the entry file with its folder's name. An exported page has only a hash of the second. */
  name: text(1000),
  /** The SHA-256 of the bundle as the editor builds it. It is empty for a game that a test has imported. */
  code: text(64),
});

const HeaderSchema = v.object({ type: v.literal(REPLAY_HEADER.type), format: count() });

const FileSchema = v.object({
  /** The release of Framepull that recorded it. Formats 1 to 4 do not say. */
  version: v.optional(v.pipe(text(32), v.regex(/^\d+\.\d+\.\d+[\w.+-]*$/))),
  game: GameSchema,
  /** Format 1 has no origin and no outlines, and always starts from a snapshot. */
  origin: v.optional(
    v.object({
      seed: v.number(),
      startMs: v.number(),
      isFormat1: v.optional(v.boolean()),
      isBeforeFormat4: v.optional(v.boolean()),
    }),
  ),
  start: v.union([
    v.object({
      saved: v.array(v.tuple([v.string(), v.string()])),
      players: list(PlayerInfoSchema, MAX_PLAYERS),
    }),
    v.object({ json: v.string(), buffers: v.array(v.string()) }),
  ]),
  outlines: v.optional(v.array(v.tuple([count(), v.array(v.tuple([text(1000), v.number()]))]))),
  ticks: count(),
  /** Only the ticks in which something came from outside, by their number from 0. */
  records: v.custom<unknown[]>(Array.isArray),
  /** 32 bits for each tick, little-endian, in base 64. */
  hashes: v.string(),
  /** Set if they cover the module scope too. Without it they cover the state, as in formats 1 to 4. */
  hashesScope: v.optional(v.literal(true)),
  viewer: v.optional(v.nullable(count())),
  report: v.optional(ReportSchema),
});

const NumberedRecordSchema = v.tuple([count(), TickRecordSchema]);

export type ReplayedGame = v.InferOutput<typeof GameSchema>;

export interface Replay extends CheckedRecording {
  game: ReplayedGame;
  /** The release of Framepull that recorded it, in words for a message: "0.4.0", or "0.3.0 or earlier". */
  recordedBy: string;
}

export function gameName(source: GameSource): string {
  return "builtIn" in source
    ? source.builtIn
    : `${basename(dirname(source.entry))}/${basename(source.entry)}`;
}

/** The name for a page that is published, which must tell nothing of its author's folders. */
export function publicName(source: GameSource): string {
  return "builtIn" in source ? source.builtIn : codeHash({ code: gameName(source) }).slice(0, 16);
}

export function isNameOf(name: string, source: GameSource): boolean {
  return name === gameName(source) || name === publicName(source);
}

export function codeHash({ code }: Bundle): string {
  return createHash("sha256").update(code).digest("hex");
}

/** A game is known by its id. Without one, it is still itself with a new title or in a new place, but not with both. */
export function isSameGame(
  replayed: ReplayedGame,
  { id, title }: { id?: string; title: string },
  source: GameSource,
): boolean {
  const hasSameId = id !== undefined && id === replayed.id;
  return hasSameId || replayed.title === title || isNameOf(replayed.name, source);
}

export function checkReplayLength(ticks: number): void {
  if (ticks > MAX_REPLAY_TICKS) {
    throw new Error(
      `A replay may have ${MAX_REPLAY_TICKS.toLocaleString("en")} ticks, not ${ticks.toLocaleString("en")}.`,
    );
  }
}

const TOO_LARGE = `is larger than the limit for a replay, ${MAX_REPLAY_BYTES / MB} MB unpacked`;

export async function encodeReplay(replay: Omit<Replay, "recordedBy">): Promise<Uint8Array> {
  return promisify(gzip)(replayJson(replay));
}

/** What a replay file is the gzip of. */
export function replayJson({
  game,
  origin,
  start,
  records,
  hashes,
  hasOldHashes,
  outlines,
  viewer,
  report,
}: Omit<Replay, "recordedBy">): Uint8Array {
  const toBase64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");
  const content: v.InferInput<typeof HeaderSchema> & v.InferInput<typeof FileSchema> = {
    ...REPLAY_HEADER,
    version,
    game,
    origin,
    start: "players" in start ? start : { json: start.json, buffers: start.buffers.map(toBase64) },
    outlines,
    ticks: records.length,
    records: [...records.entries()].filter(([, record]) => Object.keys(record).length > 0),
    hashes: toBase64(new Uint8Array(Uint32Array.from(hashes).buffer)),
    hashesScope: hasOldHashes ? undefined : true,
    viewer,
    report,
  };
  const json = Buffer.from(JSON.stringify(content));
  if (json.length > MAX_REPLAY_BYTES) throw new Error(`This ${TOO_LARGE}.`);
  return json;
}

/** `file` says how large it is, so that an oversized one is refused unread. */
export async function readReplay(file: {
  name: string;
  size: number;
  read(): PromiseLike<Uint8Array>;
}): Promise<Replay> {
  const refusal = (what: string): Error => new Error(`${file.name} ${what}.`);
  if (file.size > MAX_REPLAY_BYTES) throw refusal(TOO_LARGE);
  const bytes = await file.read();
  if (GZIP_START.some((byte, i) => bytes[i] !== byte)) throw refusal("is not a Framepull replay");
  const json = await promisify(gunzip)(bytes, { maxOutputLength: MAX_REPLAY_BYTES }).catch(
    ({ code }) => {
      throw refusal(
        code === "ERR_BUFFER_TOO_LARGE"
          ? TOO_LARGE
          : code === "Z_BUF_ERROR"
            ? "is cut off"
            : "is damaged",
      );
    },
  );

  const content = parseJson(json.toString());
  const header = parse(HeaderSchema, content);
  if (!header) throw refusal("is not a Framepull replay");
  if (header.format > REPLAY_HEADER.format) throw refusal("was written by a newer Framepull");
  const replay = parse(FileSchema, content);
  if (!replay || (header.format > 1 && !replay.origin) || (header.format > 4 && !replay.version))
    throw refusal("is damaged");
  checkReplayLength(replay.ticks);

  const records = new Array<TickRecord>(replay.ticks).fill({});
  for (const [done, entry] of replay.records.entries()) {
    const [tick = Infinity, record = {}] = parse(NumberedRecordSchema, entry) ?? [];
    if (tick >= replay.ticks) throw refusal("is damaged");
    records[tick] = record;
    if (done % RECORDS_AT_ONCE === 0) await breathe();
  }
  const fromBase64 = (base64: string): Uint8Array<ArrayBuffer> =>
    new Uint8Array(Buffer.from(base64, "base64"));
  const hashBytes = fromBase64(replay.hashes);
  // Only a last tick that threw has no hash.
  const hashCounts = replay.report ? [0] : [replay.ticks, replay.ticks - 1];
  if (!hashCounts.includes(hashBytes.length / 4)) throw refusal("is damaged");
  const { game, origin = FORMAT_1_ORIGIN, start, outlines = [], viewer, report } = replay;
  return {
    game,
    recordedBy: replay.version ?? "0.3.0 or earlier",
    origin: header.format < 4 ? { ...origin, isBeforeFormat4: true } : origin,
    start:
      "players" in start
        ? start
        : {
            json: replay.hashesScope ? start.json : withNewNames(start.json),
            buffers: start.buffers.map(fromBase64),
          },
    records,
    hashes: [...new Uint32Array(hashBytes.buffer)],
    hasOldHashes: !replay.hashesScope,
    outlines,
    viewer,
    report,
  };
}
