import { checkLength, MAX_VIEW_BYTES, type Part } from "./part";

export const itself = <Value>(value: Value): Value => value;

export const intPart: Part<number> = {
  empty: 0,
  keep: itself,
  write(out, value, before) {
    const change = ((Math.floor(value) | 0) - (Math.floor(before) | 0)) | 0;
    if (change !== 0) out.int(change);
  },
  read: (input, before) => (before + input.int()) | 0,
};

export function smoothPart(maxJump: number): Part<number> {
  return { ...intPart, mix: (value, other, mix) => mix(value, other, maxJump) };
}

export function oneOfPart<Value>(choices: readonly Value[]): Part<Value> {
  return {
    empty: choices[0],
    keep: itself,
    write(out, value, before) {
      if (value === before) return;
      const index = choices.indexOf(value);
      if (index < 0) throw new Error(`A view holds ${String(value)}, not one of ${choices}.`);
      out.uint(index);
    },
    read: (input) => choices[input.uint(choices.length - 1)],
  };
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

export const textPart: Part<string> = {
  empty: "",
  keep: itself,
  write(out, value, before) {
    if (value === before) return;
    // Most text is short and plain, and for that a call of the encoder costs more than this loop.
    const start = out.length;
    out.uint(value.length);
    let at = 0;
    for (; at < value.length && value.charCodeAt(at) < 0x80; at++) out.uint(value.charCodeAt(at));
    if (at === checkLength("Text", value.length, MAX_VIEW_BYTES)) return;
    out.length = start;
    const bytes = encoder.encode(value);
    out.uint(checkLength("Text", bytes.length, MAX_VIEW_BYTES));
    out.append(bytes);
  },
  read: (input) => decoder.decode(input.bytes(input.uint(MAX_VIEW_BYTES))),
};

/** An unchanged stretch shorter than this costs less to send than to skip. */
const SHORTEST_GAP = 3;
const ZEROS = new Uint8Array(MAX_VIEW_BYTES);

/** The length, then runs of changed bytes (count, gap before it, bytes), then a count of 0. */
export const bytesPart: Part<Uint8Array> = {
  empty: new Uint8Array(0),
  keep: (value) => value.slice(),
  write(out, value, before) {
    const start = out.length;
    const length = checkLength("Bytes", value.length, MAX_VIEW_BYTES);
    let changed = length !== before.length;
    if (changed) before = ZEROS;
    out.uint(length);
    for (let at = 0, done = 0; at < length; at++) {
      if (value[at] === before[at]) continue;
      let end = at + 1;
      for (let i = end; i < length && i < end + SHORTEST_GAP; i++) {
        if (value[i] !== before[i]) end = i + 1;
      }
      out.uint(end - at);
      out.uint(at - done);
      const run = out.skip(end - at) - at;
      for (; at < end; at++) out.bytes[run + at] = value[at];
      done = end;
      changed = true;
    }
    if (changed) out.uint(0);
    else out.length = start;
  },
  read(input, before) {
    const length = input.uint(MAX_VIEW_BYTES);
    const value = length === before.length ? before.slice() : new Uint8Array(length);
    for (let at = 0, count; (count = input.uint(length - at)) > 0; at += count) {
      at += input.uint(length - at - count);
      value.set(input.bytes(count), at);
    }
    return value;
  },
};
