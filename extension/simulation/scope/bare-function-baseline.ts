import { dataField, isClass } from "../state/contents";
import type { Baseline, Change } from "./baseline";
import { variablesOf } from "./hooks";

/**
 * The baseline of a function that holds nothing. A script may have thousands, so this does as little as it can. It
 * does not touch the function's prototype, which the engine would then have to make.
 */
export class BareFunctionBaseline implements Baseline {
  readonly bytes = 0;

  constructor(private readonly object: object) {}

  static fits(value: object): boolean {
    return (
      typeof value === "function" && !variablesOf(value) && !isClass(value) && !hasFields(value)
    );
  }

  children(): [] {
    return [];
  }

  first(): undefined {
    return undefined;
  }

  diff(): Change | undefined {
    return hasFields(this.object) ? { ...this.object } : undefined;
  }

  reset(): void {
    for (const key in this.object) Reflect.deleteProperty(this.object, key);
  }

  apply(change: Change): void {
    Object.assign(this.object, change);
  }

  watch(key: PropertyKey): () => boolean {
    const before = dataField(this.object, key);
    return () => Object.is(before, dataField(this.object, key));
  }
}

function hasFields(object: object): boolean {
  for (const key in object) if (Object.hasOwn(object, key)) return true;
  return false;
}
