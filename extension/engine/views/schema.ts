import { frozenPart, listPart, optionalPart, recordPart } from "./nested-parts";
import type { Part } from "./part";
import { bytesPart, intPart, oneOfPart, smoothPart, textPart } from "./simple-parts";

/** The shape of a view, or of a part of one. */
export interface Schema<Value> {
  /** The value that a first view is compared with. */
  readonly empty: Value;
}

/** The type of the values that a schema describes. */
export type ValueOf<Described> = Described extends Schema<infer Value> ? Value : never;

export function partOf<Value>(described: Schema<Value>): Part<Value> {
  return described as Part<Value>;
}

/** Describes a view, so that it can travel in a few bytes. Only what has changed is sent. */
export const schema = {
  /** A whole number of up to 32 bits. Fractions are floored. */
  int: intPart as Schema<number>,
  /** True or false. */
  bool: oneOfPart([false, true]) as Schema<boolean>,
  /** A string. */
  text: textPart as Schema<string>,
  /** A `Uint8Array`, of which only the changed stretches are sent. */
  bytes: bytesPart as Schema<Uint8Array>,
  /** Like `int`, but guests glide from one value to the next, unless they are over `maxJump` apart. */
  smooth(maxJump: number): Schema<number> {
    return smoothPart(maxJump);
  },
  /** One of some strings or numbers. */
  oneOf<const Choice extends string | number>(choices: readonly Choice[]): Schema<Choice> {
    return oneOfPart(choices);
  },
  /** An object with these fields. Others that it has are not sent. */
  record<Fields extends Record<string, Schema<unknown>>>(
    fields: Fields,
  ): Schema<{ [Name in keyof Fields]: ValueOf<Fields[Name]> }> {
    const part: Schema<unknown> = recordPart(
      fields as Record<string, unknown> as Record<string, Part>,
    );
    return part as Schema<never>;
  },
  /** An array, whose items are compared with those that were at their places. */
  list<Item>(item: Schema<Item>): Schema<readonly Item[]> {
    return listPart(partOf(item), false) as Schema<readonly Item[]>;
  },
  /** An array of things that come and go, which are recognised by their `id`. */
  entities<Item extends { id: number }>(item: Schema<Item>): Schema<readonly Item[]> {
    return listPart(partOf(item), true) as Schema<readonly Item[]>;
  },
  /** A value, or null. */
  optional<Value>(value: Schema<Value>): Schema<Value | null> {
    return optionalPart(partOf(value)) as Schema<Value | null>;
  },
  /**
   * A value that the game replaces but never changes in place, at any depth. It needs no copy, and
   * while it is the same object as in the last view it is not looked into, so it costs nothing.
   */
  frozen<Value>(value: Schema<Value>): Schema<Value> {
    return frozenPart(partOf(value)) as Schema<Value>;
  },
};
