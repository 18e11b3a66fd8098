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

let current = createStream(0);

function next(): number {
  current.position = (current.position + 0x9e3779b9) | 0;
  return scramble(current.position) / 2 ** 32;
}

/** Runs `call` with `Math.random` drawing from `stream`. */
export function withRandom<Result>(stream: RandomStream, call: () => Result): Result {
  const outer = { random: Math.random, stream: current };
  current = stream;
  Math.random = next;
  try {
    return call();
  } finally {
    Math.random = outer.random;
    current = outer.stream;
  }
}
