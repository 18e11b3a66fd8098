import { dataField, elements } from "./compare";

/** Deeper than this, as in a long chain, differences go unnoticed. */
const MAX_DEPTH = 500;
const [IN_CYCLE, FUNCTION] = [0x51ed270b, 0x2f693b49];

const number = new Float64Array(1);
const numberWords = new Int32Array(number.buffer);

function combine(hash: number, value: number): number {
  hash = Math.imul(hash ^ value, 0x01000193);
  return hash ^ (hash >>> 15);
}

export function hashBytes(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) hash = combine(hash, bytes[i]);
  return hash;
}

function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = combine(hash, text.charCodeAt(i));
  return hash;
}

/**
 * A hash of a state's values. It ignores the order of fields and whether equal objects are shared,
 * which a restored state and a played one may disagree on. Replays store it, so it must not change.
 */
export function hashState(state: object): number {
  const known = new Map<object, number>();
  const keyHashes = new Map<string, number>();

  const hashOf = (value: unknown, depth: number): number => {
    if (typeof value === "number" && !Number.isNaN(value)) {
      number[0] = value;
      return combine(combine(1, numberWords[0]), numberWords[1]);
    }
    if (typeof value === "function") return FUNCTION;
    if (typeof value !== "object" || value === null) return hashText(typeof value + String(value));
    if (depth > MAX_DEPTH) return IN_CYCLE;
    let hash = known.get(value);
    if (hash === undefined) {
      known.set(value, IN_CYCLE);
      known.set(value, (hash = hashObject(value, depth + 1)));
    }
    return hash;
  };

  const hashObject = (object: object, depth: number): number => {
    if (ArrayBuffer.isView(object)) {
      return hashBytes(new Uint8Array(object.buffer, object.byteOffset, object.byteLength));
    }
    if (object instanceof Date) return hashOf(object.getTime(), depth);
    const items = object instanceof Map ? [...object].flat() : elements(object);
    if (items) {
      // Unlike a loop over the length, this skips the holes of a sparse array.
      const add = (hash: unknown, item: unknown): number =>
        combine(hash as number, hashOf(item, depth));
      return Array.prototype.reduce.call(items, add, items.length) as number;
    }
    let sum = 0;
    for (const key of Object.keys(object).sort()) {
      if (!keyHashes.has(key)) keyHashes.set(key, hashText(key));
      sum = combine(combine(sum, keyHashes.get(key)!), hashOf(dataField(object, key), depth));
    }
    return sum;
  };

  return hashOf(state, 0) >>> 0;
}
