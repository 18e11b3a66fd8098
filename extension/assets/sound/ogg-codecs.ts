// Says how many samples each packet of Vorbis or Opus decodes to, without decoding it.
import { hasText } from "./encoded-sound";

export interface Codec {
  rate: number;
  channels: number;
  /** The samples at the start that are not played. */
  skipped: number;
  /** Takes the stream's packets in order, from the first header on, and gives the samples of each. */
  take(packet: Buffer): number;
}

/** The codec of the stream that begins with this packet, if it is one that browsers play. */
export function codecFor(header: Buffer): Codec | undefined {
  if (hasText(header, 0, "OpusHead") && header.length >= 19) return opus(header);
  if (hasText(header, 0, "\x01vorbis") && header.length >= 30) return vorbis(header);
  return undefined;
}

/** Opus names the rate that it was made from, but always plays at this one. */
const OPUS_RATE = 48_000;

function opus(header: Buffer): Codec {
  let packets = 0;
  const take = (packet: Buffer): number => {
    if (++packets <= 2 || packet.length === 0) return 0;
    // The first byte gives the length of the packet's frames, and how many there are: RFC 6716, section 3.1.
    const config = packet[0] >> 3;
    const lengthsMs = config < 12 ? [10, 20, 40, 60] : config < 16 ? [10, 20] : [2.5, 5, 10, 20];
    const frames = [1, 2, 2, packet[1] & 63][packet[0] & 3];
    return (frames * lengthsMs[config % lengthsMs.length] * OPUS_RATE) / 1000;
  };
  return { rate: OPUS_RATE, channels: header[9], skipped: header.readUInt16LE(10), take };
}

function vorbis(header: Buffer): Codec {
  const [short, long] = [1 << (header[28] & 15), 1 << (header[28] >> 4)];
  let blocksByMode: number[] = [];
  let lastBlock = 0;
  const take = (packet: Buffer): number => {
    if (hasText(packet, 0, "\x05vorbis"))
      blocksByMode = readModes(packet).map((isLong) => (isLong ? long : short));
    // A header's lowest bit is set. In a packet of sound, the number of its mode follows that bit.
    if (packet.length === 0 || packet[0] & 1) return 0;
    const modeBits = 32 - Math.clz32(blocksByMode.length - 1);
    const block = blocksByMode[(packet[0] >> 1) % 2 ** modeBits];
    if (!block) throw new Error("the OGG's Vorbis is damaged.");
    // Each block overlaps the one before by half, so the first gives no samples by itself.
    const samples = lastBlock && (lastBlock + block) / 4;
    lastBlock = block;
    return samples;
  };
  return { rate: header.readUInt32LE(12), channels: header[11], skipped: 0, take };
}

const [MAX_MODES, MODE_BITS, COUNT_BITS] = [64, 41, 6];

/**
 * Whether each mode of a Vorbis stream has long blocks. The modes end the setup header, after codebooks that only a
 * decoder could skip, so they are read backwards. In order, the header ends with their count less 1, the modes, and
 * a bit that is set. A mode is its flag for long blocks, 32 bits of zeros, and a byte.
 */
function readModes(setup: Buffer): boolean[] {
  const bitsAt = (start: number, count: number): number => {
    let value = 0;
    for (let at = start + count - 1; at >= start; at--)
      value = 2 * value + ((setup[at >> 3] >> (at & 7)) & 1);
    return value;
  };
  const lastByte = setup.findLastIndex((byte) => byte > 0);
  let at = 8 * lastByte + 31 - Math.clz32(setup[lastByte]);
  const flags: boolean[] = [];
  let modes: boolean[] = [];
  while (flags.length < MAX_MODES && (at -= MODE_BITS) > COUNT_BITS && bitsAt(at + 1, 32) === 0) {
    flags.unshift(bitsAt(at, 1) === 1);
    if (bitsAt(at - COUNT_BITS, COUNT_BITS) === flags.length - 1) modes = [...flags];
  }
  return modes;
}
