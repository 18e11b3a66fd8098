import { COLLECTIONS } from "./contents";

/**
 * A packed value is JSON, `[shapes, nodes, names, others]`, and some buffers. Each object is one node, so shared references
 * and cycles need nothing special, and depth costs no stack. Node 0 is the value itself.
 *
 * Of most nodes the JSON has only the shape. The last buffer but one has, for each of those in turn, the number of its cells
 * and a token for each, all as varints. Replays of format 2 have every node whole and no `others`, and those of format 1 no names.
 */
export type Packed = [shapes: Shape[], nodes: (Node | number)[], names?: Name[], others?: Cell[]];

/** A token's lowest two bits, which say what the rest of it is. */
export const Token = {
  /** A whole number, zigzag encoded. */
  Whole: 0,
  /** The index of a node. */
  Node: 1,
  /** An index into `others`. */
  Other: 2,
  /** Nothing. The cell is the next little-endian 64-bit float of the last buffer. */
  Float: 3,
};

/** Something in the module scope: the index of an earlier name, or -1 for a root, and the step from there. */
export type Name = [parent: number, step: string];

/** What objects have in common: their kind, their class and the names of their fields. */
export interface Shape {
  /**
   * "Object", "Bare" (no prototype), or the name of a built-in such as "Map" or "Uint8Array". A function, a proxy
   * and an object with native parts are "Held": only the process that has them can restore them.
   */
  kind: string;
  /** A cell stands for a symbol. */
  keys: Cell[];
  /** The indices of the keys that are not enumerable. */
  hidden?: number[];
  /** Set where the prototype is not the kind's own. */
  proto?: Cell;
  /** What replays of format 1 have in its place: a class that the game lists. */
  className?: string;
}

/** The shape's index, a cell for each of its keys, then the contents that the kind has. */
export type Node = [shape: number, ...cells: Cell[]];

/** A JSON primitive, `[node]`, or a tagged value that JSON lacks. Only format 1 has "class". */
export type Cell =
  | string
  | number
  | boolean
  | null
  | [node: number]
  | [tag: "undefined"]
  | [tag: "number" | "bigint" | "class" | "symbol", text: string]
  | [tag: "named" | "kept", index: number]
  | [tag: "accessor", get: Cell, set: Cell];

export const VIEW_KINDS = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
};

export const BUILT_IN_KINDS = { ...COLLECTIONS, RegExp, ArrayBuffer, ...VIEW_KINDS };
