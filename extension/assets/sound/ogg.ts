import { MAX_OGG_LINKS } from "../../protocol/limits";
import { hasText, type EncodedSound } from "./encoded-sound";
import { codecFor, type Codec } from "./ogg-codecs";

const HEADER_BYTES = 27;
const [CHECKSUM_AT, SEGMENTS_AT] = [22, 26];
const [IS_FIRST, IS_LAST] = [2, 4];
/** A packet is cut into segments of this many bytes, and a shorter segment ends it. */
const FULL_SEGMENT = 255;
const CUT_OFF = "the OGG is cut off.";
const DAMAGED = "the OGG is damaged.";

/** Ogg's CRC-32 shifts to the left, unlike zlib's. */
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  return crc;
});

interface Page {
  bytes: Buffer;
  flags: number;
  /** The place in the sound, in samples, at the end of the last packet that ends on this page. */
  granule: number;
  serial: number;
  sequence: number;
  segments: Buffer;
  body: Buffer;
}

/**
 * Counts the samples of an OGG's Vorbis or Opus. A chained file has several streams, one after another, which are
 * called links. Streams that run beside the sound, such as cover art, are left out.
 */
export function readOgg(bytes: Buffer): EncodedSound {
  const kept = Buffer.alloc(bytes.length);
  let keptBytes = 0;
  const links: Link[] = [];
  for (const page of pagesOf(bytes)) {
    let link = links.at(-1);
    const codec = page.flags & IS_FIRST ? codecFor(page.body) : undefined;
    // The first pages of streams that run side by side come before all their other pages.
    if (codec && link?.pages !== 1) {
      if (link && !link.hasEnded) throw new Error(CUT_OFF);
      if (links.push((link = new Link(codec, page.serial, keptBytes))) > MAX_OGG_LINKS)
        throw new Error(`the OGG joins more than the limit of ${MAX_OGG_LINKS} streams.`);
    }
    if (page.flags & IS_FIRST && hasText(page.body, 1, "FLAC"))
      throw new Error("the OGG holds FLAC. Export it as Ogg Vorbis or Opus.");
    if (link?.serial !== page.serial) continue;
    link.add(page);
    keptBytes += page.bytes.copy(kept, keptBytes);
  }
  if (links.length === 0)
    throw new Error("the OGG holds neither Vorbis nor Opus. Export it as one of those.");
  if (!links.at(-1)!.hasEnded) throw new Error(CUT_OFF);
  const sounding = links.filter(({ seconds }) => seconds > 0);
  return {
    bytes: kept.subarray(0, keptBytes),
    seconds: sounding.reduce((sum, { seconds }) => sum + seconds, 0),
    rate: Math.max(...links.map(({ codec }) => codec.rate)),
    channels: Math.max(...links.map(({ codec }) => codec.channels)),
    links:
      links.length > 1
        ? sounding.map(({ start, length, seconds }) => ({ start, end: start + length, seconds }))
        : undefined,
  };
}

/** One stream of sound, which begins at the offset `start` of the pages that are kept. */
class Link {
  pages = 0;
  length = 0;
  hasEnded = false;
  private samples = 0;
  private granule = 0;
  private sequence = 0;
  /** The parts of a packet that goes on in the next page. */
  private unfinished: Buffer[] = [];

  constructor(
    readonly codec: Codec,
    readonly serial: number,
    readonly start: number,
  ) {}

  get seconds(): number {
    return (this.samples - this.codec.skipped) / this.codec.rate;
  }

  add({ bytes, flags, granule, sequence, segments, body }: Page): void {
    if (this.pages++ > 0 && sequence !== this.sequence + 1) throw new Error(DAMAGED);
    this.sequence = sequence;
    this.length += bytes.length;
    this.hasEnded = (flags & IS_LAST) !== 0;
    let [samples, start, end] = [0, 0, 0];
    for (const length of segments) {
      end += length;
      if (length === FULL_SEGMENT) continue;
      const part = body.subarray(start, (start = end));
      const earlier = this.unfinished.splice(0);
      samples += this.codec.take(earlier.length > 0 ? Buffer.concat([...earlier, part]) : part);
    }
    if (start < end) this.unfinished.push(body.subarray(start));
    if (samples === 0) return;
    // The granule is no length, since a recording of a broadcast begins at a large one. But on the first page and
    // on the last, one that falls short says that some samples are not to be played.
    const mayTrim = this.samples === 0 || this.hasEnded;
    const claimed = granule - this.granule;
    this.samples += mayTrim && claimed >= 0 ? Math.min(samples, claimed) : samples;
    this.granule = granule;
  }
}

/** Skips what lies between the pages, which is where programs put tags. */
function* pagesOf(file: Buffer): Generator<Page> {
  for (let at = 0; (at = file.indexOf("OggS\0", at)) >= 0;) {
    const bodyAt = at + HEADER_BYTES + (file[at + SEGMENTS_AT] ?? 0);
    const segments = file.subarray(at + HEADER_BYTES, bodyAt);
    const end = segments.reduce((sum, length) => sum + length, bodyAt);
    if (end > file.length) throw new Error(CUT_OFF);
    const bytes = file.subarray(at, (at = end));
    if (checksumOf(bytes) !== bytes.readInt32LE(CHECKSUM_AT)) throw new Error(DAMAGED);
    yield {
      bytes,
      flags: bytes[5],
      granule: Number(bytes.readBigInt64LE(6)),
      serial: bytes.readUInt32LE(14),
      sequence: bytes.readUInt32LE(18),
      segments,
      body: file.subarray(bodyAt, end),
    };
  }
}

/** The checksum's own bytes count as zeros. */
export function checksumOf(page: Buffer): number {
  let crc = 0;
  for (let at = 0; at < page.length; at++) {
    const byte = at >= CHECKSUM_AT && at < SEGMENTS_AT ? 0 : page[at];
    crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ byte];
  }
  return crc;
}
