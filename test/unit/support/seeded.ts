import fc from "fast-check";

/** Checks a property on the same cases in every run. */
export function holds(property, numRuns = 200) {
  return fc.assert(property, { seed: 20261231, numRuns });
}
