import type { ByteWriter } from "./bytes";
import { checkLength, MAX_VIEW_ITEMS, type Part } from "./part";
import { intPart } from "./simple-parts";

type Fields = Record<string, unknown>;

/** A bit for each field, set if it changed, and then those fields. */
export function recordPart(fields: Record<string, Part>): Part<Fields, unknown[]> {
  const keys = Object.keys(fields);
  const parts = Object.values(fields);
  const maskLength = Math.ceil(keys.length / 8);
  const smooth = keys.filter((key) => fields[key].mix);
  const isInt = parts.map((field) => field.write === intPart.write);
  // The record of what was sent is one flat array, since cache misses are most of a view's cost.
  // A frozen field has its last value at its own index, and its inner record further on.
  const writers = parts.map((field) => field.thawed ?? field);
  let slotCount = keys.length;
  const slots = parts.map((field, i) => (field.thawed ? slotCount++ : i));
  const start = parts.map((field) => field.empty);
  const nested = [...keys.keys()].filter((i) => slots[i] !== i || parts[i].begin() !== start[i]);

  function writeField(out: ByteWriter, field: unknown, sent: unknown[], i: number): boolean {
    if (isInt[i]) {
      const whole = Math.floor(field as number) | 0;
      const change = (whole - (sent[i] as number)) | 0;
      if (change === 0) return false;
      sent[i] = whole;
      out.int(change);
      return true;
    }
    // For strings and the like, what was sent is the value itself.
    if (field === sent[i]) return false;
    const before = out.length;
    const record = writers[i].write(out, field, sent[slots[i]]);
    sent[i] = field;
    sent[slots[i]] = record;
    return out.length > before;
  }

  const part: Part<Fields, unknown[]> = {
    empty: Object.fromEntries(keys.map((key) => [key, fields[key].empty])),
    begin() {
      const sent = start.slice();
      for (const i of nested) sent[slots[i]] = writers[i].begin();
      return sent;
    },
    write(out, value, sent) {
      const mask = out.skip(maskLength);
      let i = 0;
      // `for in` reads fields several times as fast, for as long as they are in the schema's order.
      for (const key in value) {
        if (key !== keys[i]) break;
        if (writeField(out, value[key], sent, i)) out.bytes[mask + (i >> 3)] |= 1 << (i & 7);
        if (++i === keys.length) break;
      }
      for (; i < keys.length; i++) {
        if (writeField(out, value[keys[i]], sent, i)) out.bytes[mask + (i >> 3)] |= 1 << (i & 7);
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
    thawed: inner,
    begin: () => ({ last: inner.empty, inner: inner.begin() }),
    write(out, value, sent) {
      if (value !== sent.last) sent.inner = inner.write(out, (sent.last = value), sent.inner);
      return sent;
    },
    read: (input, before) => inner.read(input, before),
  };
}

/** What was sent of a list is a flat array with these three for each item. */
const [ID, FROZEN_VALUE, RECORD, STRIDE] = [0, 1, 2, 3];

function placeOf(sent: unknown[], id: unknown, likely: number): number {
  if (likely * STRIDE < sent.length && sent[likely * STRIDE + ID] === id) return likely;
  for (let at = 0; at < sent.length; at += STRIDE) if (sent[at + ID] === id) return at / STRIDE;
  return -1;
}

/**
 * The length, then for each item a number: twice its place in the last list, counted from 1 (0 for
 * a new item), plus 1 if its changes follow. With `byId`, items are matched by their `id` field.
 */
export function listPart(item: Part, byId: boolean): Part<readonly unknown[], unknown[]> {
  const idOf = (value: unknown, index: number): unknown => (byId ? (value as Fields).id : index);
  const isFrozen = item.thawed !== undefined;
  const writer = item.thawed ?? item;
  return {
    empty: [],
    begin: () => [],
    write(out, values, sent) {
      const length = checkLength("A list", values.length, MAX_VIEW_ITEMS);
      let changed = length * STRIDE !== sent.length;
      let same = !changed;
      let untouched = same;
      for (let i = 0; same && i < length; i++) {
        if (isFrozen && values[i] === sent[i * STRIDE + FROZEN_VALUE]) continue;
        untouched = false;
        same = idOf(values[i], i) === sent[i * STRIDE + ID];
      }
      if (untouched) return sent;

      const start = out.length;
      const next = same ? sent : new Array<unknown>(length * STRIDE);
      out.uint(length);
      for (let i = 0; i < length; i++) {
        const value = values[i];
        let place = i;
        if (!same) {
          place = placeOf(sent, (next[i * STRIDE + ID] = idOf(value, i)), i);
          // An id that occurs twice must not share its record.
          if (place >= 0) sent[place * STRIDE + ID] = TAKEN;
        }
        const tag = out.length;
        out.uint((place + 1) << 1);
        const body = out.length;
        const record = place < 0 ? writer.begin() : sent[place * STRIDE + RECORD];
        const isKnown = isFrozen && place >= 0 && value === sent[place * STRIDE + FROZEN_VALUE];
        next[i * STRIDE + RECORD] = isKnown ? record : writer.write(out, value, record);
        if (isFrozen) next[i * STRIDE + FROZEN_VALUE] = value;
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
