import * as v from "valibot";

/** A number from `min` to `max`. */
export function range(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(min), v.maxValue(max));
}

/** A whole number from 0 to `max`. */
export function count(max: number = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  return v.pipe(range(0, max), v.integer());
}
