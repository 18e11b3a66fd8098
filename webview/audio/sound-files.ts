import type { Frame } from "../../extension/protocol/frame";
import type { Pull } from "../../extension/protocol/input-schemas";
import { MAX_SOUND_PART_BYTES, MAX_SOUND_SECONDS, MB } from "../../extension/protocol/limits";
import type { SoundFileInfo } from "../../extension/protocol/sounds";
import { decodeFile } from "./decode-file";

/** Sounds are decoded ahead while they fit in this, which is six minutes of stereo. Others are when they are played. */
const DECODED_BYTES = 128 * MB;
/** No more is fetched than this, whatever a host lists. */
const FETCHED_BYTES = 512 * MB;
const [MIN_PART_BYTES, FIRST_PART_BYTES] = [4096, 16_384];
/** A part that takes this much longer than the quickest is holding up the picture, and the next is smaller. */
const PART_DELAY_MS = 60;

interface Entry {
  info: SoundFileInfo;
  parts: Uint8Array[];
  received: number;
  buffer?: AudioBuffer;
  state: "encoded" | "decoding" | "decoded" | "broken";
  /** When it was last asked for. */
  usedMs: number;
}

const decodedBytes = ({ info }: Entry): number => 4 * info.seconds * info.rate * info.channels;

/**
 * The game's sound files. The page fetches each in parts, one part at a time, so none travels twice, and a slow link
 * still has room for the picture.
 */
export class SoundFiles {
  /** By hash, which outlasts a reload and a new connection. */
  private entries = new Map<string, Entry>();
  private byFile = new Map<string, Entry>();
  private asked: { pull: number; atMs: number } | undefined;
  private partBytes = FIRST_PART_BYTES;
  private quickestMs = Infinity;

  constructor(private readonly onBroken: (file: string) => void) {}

  take({ soundFiles, soundPart: part, pull }: Frame): void {
    if (soundFiles) this.list(soundFiles);
    const entry = part && this.entries.get(part.hash);
    if (
      entry &&
      entry.received === part.offset &&
      part.offset + part.bytes.length <= entry.info.bytes
    ) {
      entry.parts.push(part.bytes);
      entry.received += part.bytes.length;
      if (this.asked) this.adapt(performance.now() - this.asked.atMs);
      this.decodeNext();
    }
    if (this.asked && pull >= this.asked.pull) this.asked = undefined;
  }

  /** What to ask for in a pull. Short effects come first, then what is being waited for, and then the smallest. */
  want(pull: number): Pull["want"] {
    if (this.asked) return undefined;
    const [entry] = this.byUrgency().filter(({ received, info }) => received < info.bytes);
    const fetched = [...this.entries.values()].reduce((sum, { received }) => sum + received, 0);
    if (!entry || fetched > FETCHED_BYTES) return undefined;
    this.asked = { pull, atMs: performance.now() };
    return { hash: entry.info.hash, offset: entry.received, length: this.partBytes };
  }

  infoOf(file: string): SoundFileInfo | undefined {
    return this.byFile.get(file)?.info;
  }

  /** Undefined until it has come and been decoded, which asking for it hurries. */
  bufferOf(file: string): AudioBuffer | undefined {
    const entry = this.byFile.get(file);
    if (!entry) return undefined;
    entry.usedMs = performance.now();
    if (entry.state === "encoded" && entry.received === entry.info.bytes) void this.decode(entry);
    return entry.buffer;
  }

  private list(files: SoundFileInfo[]): void {
    const earlier = this.entries;
    [this.entries, this.byFile] = [new Map(), new Map()];
    for (const info of files) {
      const known = this.entries.get(info.hash) ?? earlier.get(info.hash);
      const entry = known ?? { info, parts: [], received: 0, state: "encoded", usedMs: 0 };
      this.entries.set(info.hash, entry);
      this.byFile.set(info.file, entry);
    }
  }

  private byUrgency(): Entry[] {
    const isLong = ({ info }: Entry): number => Number(info.seconds > MAX_SOUND_SECONDS);
    return [...this.entries.values()].sort(
      (a, b) => isLong(a) - isLong(b) || b.usedMs - a.usedMs || a.info.bytes - b.info.bytes,
    );
  }

  private adapt(tookMs: number): void {
    this.quickestMs = Math.min(this.quickestMs, tookMs);
    const wanted = this.partBytes * (tookMs < this.quickestMs + PART_DELAY_MS ? 2 : 0.5);
    this.partBytes = Math.min(Math.max(wanted, MIN_PART_BYTES), MAX_SOUND_PART_BYTES);
  }

  private get heldBytes(): number {
    return [...this.entries.values()].reduce(
      (sum, entry) => sum + (entry.state === "decoding" || entry.buffer ? decodedBytes(entry) : 0),
      0,
    );
  }

  private decodeNext(): void {
    const entries = this.byUrgency();
    if (entries.some(({ state }) => state === "decoding")) return;
    const room = DECODED_BYTES - this.heldBytes;
    const next = entries.find(
      (entry) =>
        entry.state === "encoded" &&
        entry.received === entry.info.bytes &&
        decodedBytes(entry) <= room,
    );
    if (next) void this.decode(next);
  }

  private async decode(entry: Entry): Promise<void> {
    entry.state = "decoding";
    try {
      const stream = new Blob(entry.parts as BlobPart[])
        .stream()
        .pipeThrough(new DecompressionStream("deflate-raw"));
      entry.buffer = await decodeFile(await new Response(stream).arrayBuffer(), entry.info);
      entry.state = "decoded";
    } catch {
      entry.state = "broken";
      this.onBroken(entry.info.file);
    }
    this.makeRoom();
    this.decodeNext();
  }

  /** Lets go of the long sounds that have not been asked for lately. Music is, in every frame. */
  private makeRoom(): void {
    for (const entry of this.byUrgency().reverse()) {
      const isIdle =
        performance.now() - entry.usedMs > 1000 && entry.info.seconds > MAX_SOUND_SECONDS;
      if (!entry.buffer || !isIdle || this.heldBytes <= DECODED_BYTES) continue;
      Object.assign(entry, { buffer: undefined, state: "encoded" });
    }
  }
}
