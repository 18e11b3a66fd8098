// An item of a module-level list is named by its place and by a label, as in `[2] bat`. The label finds it again
// when the author has moved it, and the place when the author has edited it.
import { isObject } from "../state/contents";

const NAMING_FIELDS = ["id", "name", "kind", "type"];
const LABEL_DEPTH = 2;
const MAX_LABELLED_FIELDS = 1000;
/** What instrumenting puts into a function's text changes with any edit of its file. */
const SITE_REFERENCE = /"[\w-]{10}",\d+/g;

/** Gives an object's fields, or a list's items, as they were when the script had run. */
export type FirstFields = (object: object) => [key: PropertyKey, value: unknown][];

export function itemStep(at: number, item: unknown, fieldsOf: FirstFields): string {
  const fields = new Map(isObject(item) ? fieldsOf(item) : []);
  const names =
    typeof item === "function" ? [item.name] : NAMING_FIELDS.map((key) => fields.get(key));
  const name = names.find((each) => each && typeof each === "string");
  return `[${at}] ${name ?? (hashOf(item, 0, fieldsOf) >>> 0).toString(36)}`;
}

function hashOf(value: unknown, depth: number, fieldsOf: FirstFields): number {
  let hash = 17;
  if (!isObject(value)) {
    const text =
      typeof value === "function"
        ? Function.prototype.toString.call(value).replace(SITE_REFERENCE, "")
        : String(value);
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash, 31) + text.charCodeAt(at);
  } else if (depth <= LABEL_DEPTH) {
    for (const [, field] of fieldsOf(value).slice(0, MAX_LABELLED_FIELDS))
      hash = Math.imul(hash, 131) + hashOf(field, depth + 1, fieldsOf);
  }
  return hash | 0;
}

export function isItemStep(step: string): boolean {
  return step.startsWith("[");
}

export function placeOf(step: string): number {
  return Number(step.slice(1, step.indexOf("]")));
}

function labelOf(step: string): string {
  return step.slice(step.indexOf("]") + 1);
}

/** The steps of a list's items. */
export class ListSteps {
  private readonly byPlace = new Map<number, string>();
  /** A label that several have leads to undefined. */
  private readonly byLabel = new Map<string, string | undefined>();

  constructor(steps: Iterable<string>) {
    for (const step of steps) {
      this.byPlace.set(placeOf(step), step);
      this.byLabel.set(labelOf(step), this.byLabel.has(labelOf(step)) ? undefined : step);
    }
  }

  /** The step here for one of the list `before`. Undefined if the item is gone, or if it is not certain which it is. */
  find(step: string, before: ListSteps | undefined): string | undefined {
    const inPlace = this.byPlace.get(placeOf(step));
    if (inPlace === step) return step;
    const moved = this.byLabel.get(labelOf(step));
    if (!before) return moved ?? inPlace;
    if (moved && before.byLabel.get(labelOf(step))) return moved;
    // What stands in its place is its edit only if that is not another item, which has moved there.
    const isEdit =
      inPlace && before.byPlace.size === this.byPlace.size && !before.byLabel.get(labelOf(inPlace));
    return isEdit ? inPlace : undefined;
  }
}
