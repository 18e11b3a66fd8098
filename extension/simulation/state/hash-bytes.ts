export function combine(hash: number, value: number): number {
  hash = Math.imul(hash ^ value, 0x01000193);
  return hash ^ (hash >>> 15);
}

export function hashBytes(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) hash = combine(hash, bytes[i]);
  return hash;
}

/** It hashes a whole screen in each frame, so it leaves out the slower half of `combine`. */
export function hashColors(pixels: Uint32Array): number {
  let hash = 0;
  for (let i = 0; i < pixels.length; i++)
    hash = Math.imul(hash ^ (pixels[i] & 0xffffff), 0x01000193);
  return hash;
}

export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = combine(hash, text.charCodeAt(i));
  return hash;
}

const number = new Float64Array(1);
const numberWords = new Int32Array(number.buffer);

export function hashNumber(value: number): number {
  number[0] = value;
  return combine(combine(1, numberWords[0]), numberWords[1]);
}
