// A value as its graph keeps it for each tick.
import { isReference } from "../simulation/state/contents";
import { childrenOf, preview } from "../simulation/state/show";
import { kindOfValue } from "./values";

export type Sample = number | string | boolean | null | symbol;

export const ABSENT = Symbol("not there");
const OBJECT = Symbol("an object");

/** The sample of a list is its length. Objects are not told from each other. */
export function toSample(found: { value: unknown } | undefined, isList: boolean): Sample {
  if (!found) return ABSENT;
  const { value } = found;
  if (isList && kindOfValue(value) === "list") return childrenOf(value).count;
  if (isReference(value)) return OBJECT;
  const isOwnSample = value !== undefined && typeof value !== "bigint" && typeof value !== "symbol";
  return isOwnSample ? (value as Sample) : Symbol.for(String(value));
}

export function showSample(sample: Sample, showNumber?: (value: number) => string): string {
  return typeof sample === "symbol" ? sample.description! : preview(sample, showNumber);
}
