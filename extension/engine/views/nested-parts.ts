import { checkLength, MAX_VIEW_ITEMS, type Part } from "./part";
import { intPart, itself } from "./simple-parts";

type Fields = Record<string, unknown>;

/**
 * A loop over the fields would read them by computed names, which costs several times as much and is
 * most of the work of a large match. Only the schema's own field names go into this code.
 */
function compileWrite(fields: Record<string, Part>, maskLength: number): Part<Fields>["write"] {
  const steps = Object.entries(fields).map(([key, part], i) => {
    const mark = `out.bytes[mask + ${i >> 3}] |= ${1 << (i & 7)};`;
    const write =
      part.write === intPart.write
        ? `if ((a = ((Math.floor(a) | 0) - (Math.floor(b) | 0)) | 0)) { out.int(a); ${mark} }`
        : `{ const at = out.length; parts[${i}].write(out, a, b); if (out.length > at) ${mark} }`;
    return `if ((a = value[${JSON.stringify(key)}]) !== (b = before[${JSON.stringify(key)}])) ${write}`;
  });
  const body = `let a, b; const mask = out.skip(${maskLength}); ${steps.join("\n")}
    if (out.length === mask + ${maskLength}) out.length = mask;`;
  return new Function("parts", `return (out, value, before) => { ${body} }`)(Object.values(fields));
}

/** Each record has its own copy of this code too, which then meets objects of only one shape. */
function compileKeep(fields: Record<string, Part>): Part<Fields>["keep"] {
  const copies = Object.entries(fields).map(([key, part], i) => {
    const value = `value[${JSON.stringify(key)}]`;
    return `${JSON.stringify(key)}: ${part.keep === itself ? value : `parts[${i}].keep(${value})`}`;
  });
  return new Function("parts", `return (value) => ({ ${copies} })`)(Object.values(fields));
}

/** A bit for each field, set if it changed, and then those fields. */
export function recordPart(fields: Record<string, Part>): Part<Fields> {
  const keys = Object.keys(fields);
  const parts = Object.values(fields);
  const maskLength = Math.ceil(keys.length / 8);
  const smooth = keys.filter((key) => fields[key].mix);
  const part: Part<Fields> = {
    empty: Object.fromEntries(keys.map((key) => [key, fields[key].empty])),
    keep: compileKeep(fields),
    write: compileWrite(fields, maskLength),
    read(input, before) {
      const mask = input.bytes(maskLength);
      const value = { ...before };
      keys.forEach((key, i) => {
        if (mask[i >> 3] & (1 << (i & 7))) value[key] = parts[i].read(input, before[key]);
      });
      return value;
    },
  };
  if (smooth.length === 0) return part;
  part.mix = (value, other, mix) => {
    const mixed = { ...value };
    for (const key of smooth) mixed[key] = fields[key].mix!(value[key], other?.[key], mix);
    return mixed;
  };
  return part;
}

const [ABSENT, PRESENT, CHANGED] = [0, 1, 2];

export function optionalPart(inner: Part): Part {
  return {
    empty: null,
    keep: (value) => (value === null || value === undefined ? null : inner.keep(value)),
    write(out, value, before) {
      const wasThere = before !== null && before !== undefined;
      if (value === null || value === undefined) return void (wasThere && out.uint(ABSENT));
      const tag = out.skip(1);
      inner.write(out, value, wasThere ? before : inner.empty);
      if (out.length > tag + 1) out.bytes[tag] = CHANGED;
      else if (wasThere) out.length = tag;
      else out.bytes[tag] = PRESENT;
    },
    read(input, before) {
      const tag = input.uint(CHANGED);
      if (tag === ABSENT) return null;
      return tag === PRESENT ? inner.empty : inner.read(input, before ?? inner.empty);
    },
    mix:
      inner.mix &&
      ((value, other, mix) => (value === null ? null : inner.mix!(value, other ?? undefined, mix))),
  };
}

export function frozenPart(inner: Part): Part {
  return { ...inner, keep: itself };
}

/** Where an id was in the last list, or -1. Items keep their order, so the search starts at `likely`. */
function placeOf(before: readonly Fields[], id: unknown, likely: number): number {
  for (let i = likely; i < before.length; i++) if (before[i].id === id) return i;
  for (let i = 0; i < likely && i < before.length; i++) if (before[i].id === id) return i;
  return -1;
}

/**
 * The length, then for each item a number: twice its place in the last list, counted from 1 (0 for
 * a new item), plus 1 if its changes follow. With `byId`, items are matched by their `id` field.
 */
export function listPart(item: Part, byId: boolean): Part<readonly unknown[]> {
  const idOf = (value: unknown, index: number): unknown => (byId ? (value as Fields).id : index);
  return {
    empty: [],
    keep: (values) => values.map(item.keep),
    write(out, values, before) {
      const start = out.length;
      const length = checkLength("A list", values.length, MAX_VIEW_ITEMS);
      let changed = length !== before.length;
      out.uint(length);
      for (let i = 0, next = 0; i < length; i++) {
        const value = values[i];
        let place = next < before.length ? next : -1;
        if (byId && (place < 0 || value !== before[place])) {
          place = placeOf(before as Fields[], (value as Fields).id, next);
        }
        if (place >= 0) next = place + 1;
        const tag = out.length;
        out.uint((place + 1) << 1);
        const body = out.length;
        const base = place < 0 ? item.empty : before[place];
        if (value !== base) item.write(out, value, base);
        if (out.length > body) out.bytes[tag] |= 1;
        changed ||= place !== i || out.length > body;
      }
      if (!changed) out.length = start;
    },
    read(input, before) {
      return Array.from({ length: input.uint(MAX_VIEW_ITEMS) }, () => {
        const tag = input.uint(2 * before.length + 1);
        const base = tag < 2 ? item.empty : before[(tag >> 1) - 1];
        return tag & 1 ? item.read(input, base) : base;
      });
    },
    mix:
      item.mix &&
      ((values, others = [], mix) => {
        const counterparts = new Map(others.map((other, index) => [idOf(other, index), other]));
        return values.map((value, index) =>
          item.mix!(value, counterparts.get(idOf(value, index)), mix),
        );
      }),
  };
}
