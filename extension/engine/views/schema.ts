import { frozenPart, listPart, optionalPart, recordPart } from "./nested-parts";
import type { Part } from "./part";
import { bytesPart, intPart, oneOfPart, smoothPart, textPart } from "./simple-parts";

/**
 * The shape of a view, or of a part of one.
 * @example
 * ```ts
 * const point: Schema<Point> = schema.record({ x: schema.int, y: schema.int });
 * ```
 */
export interface Schema<Value> {
  /** The value that a first view is compared with. */
  readonly empty: Value;
}

/**
 * The type of the values that a schema describes.
 * @example
 * ```ts
 * const ship = schema.record({ id: schema.int, name: schema.text });
 * const mine: ValueOf<typeof ship> = { id: 1, name: "Comet" };
 * ```
 */
export type ValueOf<Described> = Described extends Schema<infer Value> ? Value : never;

export function partOf<Value>(described: Schema<Value>): Part<Value> {
  return described as Part<Value>;
}

/**
 * Describes a view, so that it can travel in a few bytes. Only what has changed is sent.
 * @example
 * ```ts
 * const ship = schema.record({ id: schema.int, x: schema.smooth(16), y: schema.smooth(16) });
 * const view = schema.record({ me: schema.optional(ship), others: schema.entities(ship) });
 * ```
 */
export const schema = {
  /** A whole number of up to 32 bits. Fractions are floored. */
  int: intPart as Schema<number>,
  /** True or false. */
  bool: oneOfPart([false, true]) as Schema<boolean>,
  /** A string. */
  text: textPart as Schema<string>,
  /** A `Uint8Array`, of which only the changed stretches are sent. */
  bytes: bytesPart as Schema<Uint8Array>,
  /**
   * Like `int`, but guests glide from one value to the next, unless they are over `maxJump` apart.
   * @example
   * ```ts
   * // A walk glides, and a teleport of over 16 pixels does not.
   * const place = schema.record({ x: schema.smooth(16), y: schema.smooth(16) });
   * ```
   */
  smooth(maxJump: number): Schema<number> {
    return smoothPart(maxJump);
  },
  /**
   * One of some strings or numbers.
   * @example
   * ```ts
   * const phase = schema.oneOf(["lobby", "playing", "over"]);
   * ```
   */
  oneOf<const Choice extends string | number>(choices: readonly Choice[]): Schema<Choice> {
    return oneOfPart(choices);
  },
  /**
   * An object with these fields. Any other fields that the object has are not sent.
   * @example
   * ```ts
   * const score = schema.record({ name: schema.text, points: schema.int });
   * ```
   */
  record<Fields extends Record<string, Schema<unknown>>>(
    fields: Fields,
  ): Schema<{ [Name in keyof Fields]: ValueOf<Fields[Name]> }> {
    const part: Schema<unknown> = recordPart(
      fields as Record<string, unknown> as Record<string, Part>,
    );
    return part as Schema<never>;
  },
  /**
   * An array. Each item is compared with the item that had the same index in the last view.
   * @example
   * ```ts
   * const board = schema.list(schema.oneOf(["", "X", "O"]));
   * ```
   */
  list<Item>(item: Schema<Item>): Schema<readonly Item[]> {
    return listPart(partOf(item), false) as Schema<readonly Item[]>;
  },
  /**
   * An array of things that come and go, which are recognised by their `id`.
   * @example
   * ```ts
   * const coins = schema.entities(schema.record({ id: schema.int, x: schema.int, y: schema.int }));
   * ```
   */
  entities<Item extends { id: number }>(item: Schema<Item>): Schema<readonly Item[]> {
    return listPart(partOf(item), true) as Schema<readonly Item[]>;
  },
  /**
   * A value, or null.
   * @example
   * ```ts
   * const winner = schema.optional(schema.text);
   * ```
   */
  optional<Value>(value: Schema<Value>): Schema<Value | null> {
    return optionalPart(partOf(value)) as Schema<Value | null>;
  },
  /**
   * A value that the game replaces but never changes in place, at any depth. It needs no copy, and
   * while it is the same object as in the last view it is not looked into, so it costs nothing.
   * @example
   * ```ts
   * // The game assigns a new array when the ranking changes.
   * const ranking = schema.frozen(schema.list(schema.text));
   * ```
   */
  frozen<Value>(value: Schema<Value>): Schema<Value> {
    return frozenPart(partOf(value)) as Schema<Value>;
  },
};
