// The link between the relay and the game process. Both are the host's, so nothing is validated.
import { ByteWriter } from "../engine/views/bytes";
import type { Pull } from "./input-schemas";
import type { Steer } from "./guest-messages";

/** Someone in a match. */
export interface Member {
  id: number;
  name: string;
  role: "host" | "player" | "bot" | "watcher";
  /** A guest's socket, numbered from 1. Absent while it is down, and for the host and bots. */
  connection?: number;
  /** Whether a guest gets views rather than frames. Absent for the host and bots. */
  views?: boolean;
}

/** The relay sends lines of JSON, each a list of these. */
export type LinkEvent =
  /** Everyone. The game may have missed events before this. */
  | { type: "roster"; members: Member[] }
  | { type: "member"; member: Member }
  | { type: "gone"; id: number }
  | { type: "guest"; connection: number; message: Pull | Steer | { type: "ready" } }
  /** While a guest reads too slowly, nothing is made for it. */
  | { type: "congested"; connection: number; congested: boolean };

/** All that the relay knows of the game. */
export interface GameInfo {
  title: string;
  players: number;
  hasBot: boolean;
  /** Set for a built-in game with views. */
  fingerprint?: string;
  standing: boolean;
}

/** Parcels to this address hold a GameInfo as JSON. All others are passed on to a guest unread. */
export const RELAY_ADDRESS = 0;

const HEADER_BYTES = 8;

/** What the game sends: for each parcel a connection and a length, both 32 bits, then its bytes. */
export class ParcelWriter {
  private readonly out = new ByteWriter();

  /** `fill` writes the parcel's bytes. */
  write(connection: number, fill: (out: ByteWriter) => void): void {
    const { out } = this;
    const header = out.skip(HEADER_BYTES);
    try {
      fill(out);
    } catch (error) {
      out.length = header;
      throw error;
    }
    const length = out.length - header - HEADER_BYTES;
    for (let i = 0; i < 4; i++) {
      out.bytes[header + i] = connection >>> (8 * i);
      out.bytes[header + 4 + i] = length >>> (8 * i);
    }
  }

  add(connection: number, bytes: Uint8Array): void {
    this.write(connection, (out) => out.append(bytes));
  }

  take(): Uint8Array {
    return this.out.take();
  }
}

/** Delivers the whole parcels in `bytes`, and returns how many bytes they took. */
export function readParcels(
  bytes: Uint8Array,
  deliver: (connection: number, parcel: Uint8Array) => void,
): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  while (at + HEADER_BYTES <= bytes.length) {
    const end = at + HEADER_BYTES + view.getUint32(at + 4, true);
    if (end > bytes.length) break;
    deliver(view.getUint32(at, true), bytes.subarray(at + HEADER_BYTES, end));
    at = end;
  }
  return at;
}
