import type { StatePath } from "../protocol/state-rows";
import { isReference } from "../simulation/state/contents";
import { childrenOf } from "../simulation/state/show";
import { find, pathTo, walk, type Roots, type Visit } from "../simulation/state/steps";

/** Keeps hold of one object while ticks run, and knows where in the state it is. */
export class Follower {
  readonly thing: unknown;

  constructor(
    private readonly roots: Roots,
    private path: StatePath,
  ) {
    this.thing = find(roots, path)?.value;
  }

  /** Undefined once nothing in the state or in the module's variables leads to it. */
  locate(): StatePath | undefined {
    const { roots, thing, path } = this;
    if (!isReference(thing)) return undefined;
    if (find(roots, path)?.value === thing) return path;
    const { count, isList, at } = childrenOf(find(roots, path.slice(0, -1))?.value);
    // An item has most often moved towards the start of its list.
    const start = Math.min(Number(path.at(-1)), count);
    for (let tried = 1; isList && tried <= count; tried++) {
      const index = (start - tried + count) % count;
      if (at(index).value === thing) return (this.path = path.with(-1, index));
    }
    const found = placesOfObjects(roots).get(thing);
    return found && (this.path = pathTo(found));
  }
}

/** Where each object is. An object that a list holds goes by its place there, even if a field leads to it sooner. */
export function placesOfObjects(roots: Roots): Map<unknown, Visit> {
  const places = new Map<unknown, Visit>();
  walk(roots, (found) => {
    if (!isReference(found.value)) return false;
    const known = places.get(found.value);
    if (!known || (typeof known.step === "string" && typeof found.step === "number"))
      places.set(found.value, found);
    return true;
  });
  return places;
}
