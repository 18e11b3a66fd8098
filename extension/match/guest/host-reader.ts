import { inflatedLength } from "../../assets/picture-codec";
import type { Picture } from "../../protocol/frame";
import { MAX_PULLS_IN_FLIGHT, MB } from "../../protocol/limits";
import { RelayMessageSchema, type RelayMessage } from "../../protocol/relay-messages";
import { parse } from "../../protocol/schemas";
import { TokenBucket } from "../../runtime/token-bucket";
import { fromWire } from "../wire";

/** What a host may send unasked. There is room for a whole picture at each hot reload. */
const BURST_BYTES = 64 * MB;
const BYTES_PER_SECOND = 8 * MB;
/** Handling a message costs as much as this many of its bytes do. */
const MESSAGE_BYTES = 8192;
/** An offer makes a guest start a sandbox. */
const OFFER_BYTES = 1 * MB;
const MAX_EXPECTED_FRAMES = 4 * MAX_PULLS_IN_FLIGHT;

/** A few bytes of changes can stand for a whole screen, which is then as much work to show as any other. */
const pictureBytes = (picture: Picture): number =>
  Math.max(inflatedLength(picture), picture.changes ? 4 * picture.width * picture.height : 0);

/** Validates what a host sends, and bounds the work that it can cause a guest. */
export class HostReader {
  private expectedFrames = 0;
  private expectedParts = 0;
  private readonly allowance = new TokenBucket(BURST_BYTES, BYTES_PER_SECOND);

  /** A frame that a pull has asked for is free. */
  expectFrame(): void {
    this.expectedFrames = Math.min(this.expectedFrames + 1, MAX_EXPECTED_FRAMES);
  }

  /** So are the parts of a program that have been asked for. */
  expectParts(count: number): void {
    this.expectedParts += count;
  }

  /** Undefined if the bytes are not a valid message, or are more than a host may send. */
  read(bytes: Uint8Array, nowMs: number): RelayMessage | undefined {
    const message = parse(RelayMessageSchema, fromWire(bytes));
    const frame = message?.type === "frame" ? message : undefined;
    if (frame && this.expectedFrames > 0) {
      this.expectedFrames--;
      return frame;
    }
    if (message?.type === "part") return this.expectedParts-- > 0 ? message : undefined;
    const picture = frame?.picture ? pictureBytes(frame.picture) : 0;
    const cost = (message?.type === "offer" ? OFFER_BYTES : MESSAGE_BYTES) + bytes.length + picture;
    return this.allowance.take(nowMs, cost) ? message : undefined;
  }
}
