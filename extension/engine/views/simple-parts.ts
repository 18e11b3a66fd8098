import { checkLength, MAX_VIEW_BYTES, type Part } from "./part";

export const intPart: Part<number, number> = {
  empty: 0,
  begin: () => 0,
  write(out, value, sent) {
    const whole = Math.floor(value) | 0;
    if (whole !== sent) out.int((whole - sent) | 0);
    return whole;
  },
  read: (input, before) => (before + input.int()) | 0,
};

export function smoothPart(maxJump: number): Part<number, number> {
  return { ...intPart, mix: (value, other, mix) => mix(value, other, maxJump) };
}

export function oneOfPart<Value>(choices: readonly Value[]): Part<Value, Value> {
  return {
    empty: choices[0],
    begin: () => choices[0],
    write(out, value, sent) {
      if (value === sent) return sent;
      const index = choices.indexOf(value);
      if (index < 0) throw new Error(`A view holds ${String(value)}, not one of ${choices}.`);
      out.uint(index);
      return value;
    },
    read: (input) => choices[input.uint(choices.length - 1)],
  };
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

export const textPart: Part<string, string> = {
  empty: "",
  begin: () => "",
  write(out, value, sent) {
    if (value === sent) return sent;
    const bytes = encoder.encode(value);
    out.uint(checkLength("Text", bytes.length, MAX_VIEW_BYTES));
    out.append(bytes);
    return value;
  },
  read: (input) => decoder.decode(input.bytes(input.uint(MAX_VIEW_BYTES))),
};

/** An unchanged stretch shorter than this costs less to send than to skip. */
const SHORTEST_GAP = 3;

/** The length, then runs of changed bytes (count, gap before it, bytes), then a count of 0. */
export const bytesPart: Part<Uint8Array, Uint8Array> = {
  empty: new Uint8Array(0),
  begin: () => bytesPart.empty,
  write(out, value, sent) {
    const start = out.length;
    const length = checkLength("Bytes", value.length, MAX_VIEW_BYTES);
    let changed = length !== sent.length;
    if (changed) sent = new Uint8Array(length);
    out.uint(length);
    for (let at = 0, done = 0; at < length; at++) {
      if (value[at] === sent[at]) continue;
      let end = at + 1;
      for (let i = end; i < length && i < end + SHORTEST_GAP; i++) {
        if (value[i] !== sent[i]) end = i + 1;
      }
      out.uint(end - at);
      out.uint(at - done);
      const run = out.skip(end - at) - at;
      for (; at < end; at++) out.bytes[run + at] = sent[at] = value[at];
      done = end;
      changed = true;
    }
    if (changed) out.uint(0);
    else out.length = start;
    return sent;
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
