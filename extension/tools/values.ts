// What the tools make of a value in the state.
import type { Rect } from "../engine";
import type { StateRow } from "../protocol/state-rows";
import type { Simulation } from "../simulation/simulation";
import { isReference } from "../simulation/state/contents";
import { behindProxy, kindOf } from "../simulation/state/kinds";
import { childAt, type Roots } from "../simulation/state/steps";

/** The methods of lists, Sets, Maps and typed arrays that change them. */
export const CHANGING_METHODS =
  "push pop shift unshift splice sort reverse fill add set delete clear".split(" ");

export function rootsOf({ world, game }: Simulation): Roots {
  return { state: world.state, scope: game.scope };
}

export function kindOfValue(shown: unknown): StateRow["kind"] {
  const value = behindProxy(shown);
  if (!isReference(value)) return "value";
  if (["list", "pairs"].includes(kindOf(value).holds)) return "list";
  return boxOf(value) ? "point" : "object";
}

/** The step to a number in a field, which may be a #private one. */
export function numberStep(thing: unknown, name: string): string | undefined {
  const isInstance = isReference(thing) && Object.getPrototypeOf(thing) !== Object.prototype;
  return (isInstance ? [name, `#${name}`] : [name]).find(
    (step) => typeof childAt(thing, step)?.value === "number",
  );
}

/** Where a thing with `x` and `y` is. One without `width` and `height` has no size. */
export function boxOf(thing: unknown): Rect | undefined {
  const read = (name: string): number | undefined => {
    const step = numberStep(thing, name);
    return step === undefined ? undefined : (childAt(thing, step)!.value as number);
  };
  const [x, y] = [read("x"), read("y")];
  if (x === undefined || y === undefined) return undefined;
  return { x, y, width: read("width") ?? 0, height: read("height") ?? 0 };
}
