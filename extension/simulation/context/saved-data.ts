import { strToU8 } from "fflate";
import type { SavedData } from "../../engine";
import { MAX_SAVED_BYTES, MB } from "../../protocol/limits";
import type { TickScope } from "./tick-scope";

export function createSavedData(scope: TickScope): SavedData {
  return {
    get(key, fallback) {
      const json = scope.world.saved.get(String(key));
      return json === undefined ? fallback : JSON.parse(json);
    },
    set(name, value) {
      const { saved } = scope.world;
      const key = String(name);
      const json = toExactJson(key, value);
      if (saved.get(key) === json) return;
      let bytes = 0;
      for (const entry of new Map(saved).set(key, json)) bytes += strToU8(entry.join("")).length;
      if (bytes > MAX_SAVED_BYTES) {
        throw new RangeError(
          `Saving "${key}" would pass the limit of ${MAX_SAVED_BYTES / MB} MB of saved data.`,
        );
      }
      saved.set(key, json);
      scope.effects.saves.push([key, json]);
    },
    delete(key) {
      if (scope.world.saved.delete(String(key))) scope.effects.saves.push([String(key), null]);
    },
  };
}

/** JSON turns NaN into null and a Map into {}. A save must come back as it went in. */
function toExactJson(key: string, value: unknown): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, field, converted) {
    const original = this[field];
    const optionalField = original === undefined && field !== "" && !Array.isArray(this);
    if (optionalField || survivesJson(original)) return converted;
    const what =
      original instanceof Object ? `a ${original.constructor.name}` : String(original as string);
    throw new TypeError(
      `Cannot save "${key}": it holds ${what}. ` +
        "Save numbers, strings, booleans, null, and plain arrays and objects of them.",
    );
  });
}

function survivesJson(value: unknown): boolean {
  if (typeof value !== "object") {
    return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  }
  return (
    value === null ||
    [Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(value))
  );
}
