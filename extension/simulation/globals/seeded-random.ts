/** The whole state of a random stream. It is plain data, so snapshots hold it. */
export interface RandomStream {
  position: number;
}

function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

export function createStream(seed: number): RandomStream {
  return { position: scramble(seed) | 0 };
}

/** Draws are skipped and repeated, so they have a stream that depends on the tick alone. */
export function drawStream(tick: number): RandomStream {
  return createStream(~tick);
}

/** What a script's top level draws from. It must not repeat what `init` draws. */
export function moduleStream(seed: number): RandomStream {
  return createStream(seed ^ 0x6d6f6475);
}

export function nextRandom(stream: RandomStream): number {
  stream.position = (stream.position + 0x9e3779b9) | 0;
  return scramble(stream.position) / 2 ** 32;
}
