// A data channel takes only short messages, so a long one is cut into chunks. The first byte of each chunk says
// what kind of message it belongs to, and whether more of it follows.

/** Every browser can send this much at once to every other. */
const CHUNK_BYTES = 16 * 1024;
const MORE = 0x80;

const KINDS = ["match", "letter", "briefing", "ping", "pong", "left", "closed"] as const;
export type Kind = (typeof KINDS)[number];

export function toChunks(kind: Kind, bytes: Uint8Array): Uint8Array<ArrayBuffer>[] {
  const count = Math.ceil(bytes.length / CHUNK_BYTES) || 1;
  return Array.from({ length: count }, (_, at) => {
    const part = bytes.subarray(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES);
    const chunk = new Uint8Array(1 + part.length);
    chunk[0] = KINDS.indexOf(kind) | (at < count - 1 ? MORE : 0);
    chunk.set(part, 1);
    return chunk;
  });
}

/** Puts messages together again. */
export class ChunkReader {
  private parts: Uint8Array[] = [];

  /** `limits` has the most bytes that a message of each kind may have. A kind that it lacks may have none. */
  constructor(private readonly limits: Partial<Record<Kind, number>>) {}

  /** Returns the message that this chunk completes. After "invalid", the sender must be cut off. */
  take(chunk: Uint8Array): { kind: Kind; bytes: Uint8Array } | "more" | "invalid" {
    const kind = chunk.length > 0 ? KINDS[chunk[0] & ~MORE] : undefined;
    const part = chunk.subarray(1);
    const length = this.parts.length * CHUNK_BYTES + part.length;
    if (!kind || length > (this.limits[kind] ?? 0)) return "invalid";
    this.parts.push(part);
    if (chunk[0] & MORE) return part.length === CHUNK_BYTES ? "more" : "invalid";
    const parts = this.parts.splice(0);
    if (parts.length === 1) return { kind, bytes: part };
    const bytes = new Uint8Array(length);
    parts.forEach((each, at) => bytes.set(each, at * CHUNK_BYTES));
    return { kind, bytes };
  }
}
