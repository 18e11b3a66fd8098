import type { ByteReader, ByteWriter } from "./bytes";

/** Gives a smooth number from itself and its like in another view, if that has one. */
export type Mix = (value: number, other: number | undefined, maxJump: number) => number;

/** How one part of a view travels. Only what changed since the last view is written. */
export interface Part<Value = unknown> {
  /** What the first view is compared with. */
  readonly empty: Value;
  /** A value to compare the next view with, which the game can no longer change. */
  keep(value: Value): Value;
  /** Writes nothing at all if `value` is as `before` was. */
  write(out: ByteWriter, value: Value, before: Value): void;
  /** Called only where `write` wrote something. It leaves `before` as it is. */
  read(input: ByteReader, before: Value): Value;
  /** `value` with its smooth numbers mixed with those of `other`. Absent if it has none. */
  mix?(value: Value, other: Value | undefined, mix: Mix): Value;
}

export const MAX_VIEW_ITEMS = 4096;
export const MAX_VIEW_BYTES = 65536;

export function checkLength(what: string, length: number, max: number): number {
  if (length <= max) return length;
  throw new RangeError(`${what} in a view may have a length of ${max}, not ${length}.`);
}
