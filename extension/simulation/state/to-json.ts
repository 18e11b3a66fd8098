import { fieldPath } from "./path";

/**
 * The state as JSON for people and scripts. What JSON lacks becomes an object with one "$" key.
 * A value that is shared is written out at each place; only a cycle becomes a reference.
 */
export function stateToJson(state: object): string {
  const ancestors = new Map<object, string>();

  const convert = (value: unknown, path: string): unknown => {
    if (typeof value === "number") return Number.isFinite(value) ? value : { $number: `${value}` };
    if (typeof value === "bigint") return { $bigint: `${value}` };
    if (typeof value === "function") return { $function: value.name };
    if (typeof value === "symbol") return { $symbol: value.description ?? "" };
    if (typeof value !== "object" || value === null) return value;
    const first = ancestors.get(value);
    if (first !== undefined) return { $ref: first };
    ancestors.set(value, path);
    const before = references;
    const result = convertObject(value, path);
    // Writing out every route through a web of cycles would take for ever, so a value that
    // holds a reference is written once and referred to afterwards.
    if (references === before) ancestors.delete(value);
    return result;
  };

  let references = 0;
  const child = (value: unknown, path: string): unknown => {
    if (ancestors.has(value as object)) references++;
    return convert(value, path);
  };

  const convertObject = (value: object, path: string): unknown => {
    const list = (items: Iterable<unknown>, at: string): unknown[] =>
      Array.from(items, (item, index) => child(item, fieldPath(at, index)));
    if (Array.isArray(value)) return list(value, path);
    if (value instanceof Map) return { $map: list(value, `${path}.$map`) };
    if (value instanceof Set) return { $set: list(value, `${path}.$set`) };
    if (value instanceof Date) return { $date: value.toJSON() };
    if (value instanceof RegExp) return { $regexp: String(value) };
    if (value instanceof ArrayBuffer) return { $ArrayBuffer: [...new Uint8Array(value)] };
    if (value instanceof DataView) {
      return { $DataView: [...new Uint8Array(value.buffer, value.byteOffset, value.byteLength)] };
    }
    if (ArrayBuffer.isView(value)) {
      return { [`$${value.constructor.name}`]: list(value as Uint8Array, path) };
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, field]) => [key, child(field, fieldPath(path, key))]),
    );
  };

  return JSON.stringify(convert(state, "state"));
}
