// A snapshot is restored into the very objects that it was made from. So a running object is the one that
// `init` made, however its list has been sorted or thinned since, and a reload can give it its own new values.

const originals = new WeakMap<object, object>();

export function noteCopy(copy: object, original: object): void {
  originals.set(copy, originOf(original));
}

/** The object that this is a copy of, through any number of copies, or else this one. */
export function originOf(object: object): object {
  return originals.get(object) ?? object;
}
