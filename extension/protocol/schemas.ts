import * as v from "valibot";

/** A number from `min` to `max`. */
export function range(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(min), v.maxValue(max));
}

export function whole(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(range(min, max), v.integer());
}

export function count(max: number = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  return whole(0, max);
}

export function text(maxLength: number): v.GenericSchema<string> {
  return v.pipe(v.string(), v.maxLength(maxLength));
}

export function bytes(maxLength: number): v.GenericSchema<Uint8Array> {
  return v.custom<Uint8Array>((value) => value instanceof Uint8Array && value.length <= maxLength);
}

export function list<Item>(
  item: v.GenericSchema<Item>,
  maxLength: number,
): v.GenericSchema<Item[]> {
  // The length comes first, so that a huge list is refused before its items are looked at.
  const short = v.custom<Item[]>((value) => Array.isArray(value) && value.length <= maxLength);
  return v.pipe(short, v.array(item));
}

/** The value as the schema describes it, without other fields, or undefined if it does not fit. */
export function parse<Value>(
  schema: v.GenericSchema<unknown, Value>,
  value: unknown,
): Value | undefined {
  const result = v.safeParse(schema, value, { abortEarly: true });
  return result.success ? result.output : undefined;
}

/** Undefined for text that is not JSON. */
export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
