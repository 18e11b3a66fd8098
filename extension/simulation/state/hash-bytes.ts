export function combine(hash: number, value: number): number {
  hash = Math.imul(hash ^ value, 0x01000193);
  return hash ^ (hash >>> 15);
}

export function hashBytes(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) hash = combine(hash, bytes[i]);
  return hash;
}
