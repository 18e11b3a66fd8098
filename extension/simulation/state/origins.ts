/**
 * Numbers the objects that `init` has made. Snapshots carry the numbers, so a reload can tell which of
 * `init`'s items a running one is, however its list has been sorted or thinned since.
 */
export const origins = new WeakMap<object, number>();

let last = 0;

export function noteOrigin(object: object): number {
  if (!origins.has(object)) origins.set(object, ++last);
  return origins.get(object)!;
}

/** Until then, which is always for a game that cannot be reloaded, snapshots need not look. */
export function hasOrigins(): boolean {
  return last > 0;
}
