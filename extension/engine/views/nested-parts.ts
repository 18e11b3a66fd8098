import { checkLength, MAX_VIEW_ITEMS, type Part } from "./part";

type Fields = Record<string, unknown>;

/** A bit for each field, set if it changed, and then those fields. */
export function recordPart(fields: Record<string, Part>): Part<Fields, unknown[]> {
  const keys = Object.keys(fields);
  const parts = Object.values(fields);
  const maskLength = Math.ceil(keys.length / 8);
  const smooth = keys.filter((key) => fields[key].mix);
  const part: Part<Fields, unknown[]> = {
    empty: Object.fromEntries(keys.map((key) => [key, fields[key].empty])),
    begin: () => parts.map((field) => field.begin()),
    write(out, value, sent) {
      const mask = out.skip(maskLength);
      for (let i = 0; i < keys.length; i++) {
        const field = value[keys[i]];
        // For numbers and the like, what was sent is the value itself.
        if (field === sent[i]) continue;
        const start = out.length;
        sent[i] = parts[i].write(out, field, sent[i]);
        if (out.length > start) out.bytes[mask + (i >> 3)] |= 1 << (i & 7);
      }
      if (out.length === mask + maskLength) out.length = mask;
      return sent;
    },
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

export function optionalPart(inner: Part): Part<unknown, { inner: unknown } | null> {
  return {
    empty: null,
    begin: () => null,
    write(out, value, sent) {
      if (value === null || value === undefined) {
        if (sent) out.uint(ABSENT);
        return null;
      }
      const tag = out.skip(1);
      const record = sent ?? { inner: inner.begin() };
      record.inner = inner.write(out, value, record.inner);
      if (out.length > tag + 1) out.bytes[tag] = CHANGED;
      else if (sent) out.length = tag;
      else out.bytes[tag] = PRESENT;
      return record;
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

export function frozenPart(inner: Part): Part<unknown, { last: unknown; inner: unknown }> {
  return {
    empty: inner.empty,
    begin: () => ({ last: inner.empty, inner: inner.begin() }),
    write(out, value, sent) {
      if (value !== sent.last) sent.inner = inner.write(out, (sent.last = value), sent.inner);
      return sent;
    },
    read: (input, before) => inner.read(input, before),
  };
}

interface SentItems {
  ids: unknown[];
  items: unknown[];
}

/**
 * The length, then for each item a number: twice its place in the last list, counted from 1 (0 for
 * a new item), plus 1 if its changes follow. With `byId`, items are matched by their `id` field.
 */
export function listPart(item: Part, byId: boolean): Part<readonly unknown[], SentItems> {
  const idOf = (value: unknown, index: number): unknown => (byId ? (value as Fields).id : index);
  return {
    empty: [],
    begin: () => ({ ids: [], items: [] }),
    write(out, values, sent) {
      const start = out.length;
      const length = checkLength("A list", values.length, MAX_VIEW_ITEMS);
      out.uint(length);
      let changed = length !== sent.ids.length;
      let same = !changed;
      for (let i = 0; same && i < length; i++) same = idOf(values[i], i) === sent.ids[i];
      const next: SentItems = same ? sent : { ids: values.map(idOf), items: new Array(length) };

      for (let i = 0; i < length; i++) {
        let place = i;
        if (!same) {
          const id = next.ids[i];
          place = sent.ids[i] === id ? i : sent.ids.indexOf(id);
          // An id that occurs twice must not share its record.
          if (place >= 0) sent.ids[place] = TAKEN;
        }
        const tag = out.length;
        out.uint((place + 1) << 1);
        const body = out.length;
        next.items[i] = item.write(out, values[i], place < 0 ? item.begin() : sent.items[place]);
        if (out.length > body) out.bytes[tag] |= 1;
        changed ||= place !== i || out.length > body;
      }
      if (!changed) out.length = start;
      return next;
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
        const likes = new Map(others.map((other, index) => [idOf(other, index), other]));
        return values.map((value, index) => item.mix!(value, likes.get(idOf(value, index)), mix));
      }),
  };
}

const TAKEN = Symbol("taken");
