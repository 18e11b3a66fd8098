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
  /** One of the names in kinds.ts. Only the process that has a "Held" value can restore it. */
  kind: string;
  /** A cell stands for a symbol. */
  keys: Cell[];
  /** The indices of the keys that are not enumerable. */
  hidden?: number[];
  /** The indices of those that cannot be assigned to, and of those that cannot be deleted. */
  readOnly?: number[];
  permanent?: number[];
  /** Set where no field can be added. */
  lock?: "preventExtensions" | "seal" | "freeze";
  /** Set where the prototype is not the kind's own. */
  proto?: Cell;
  /** For a closure and for a generator's frame: the id of its site, and the names of its variables. */
  site?: string;
  names?: readonly string[];
  /** For a frame, the number of the `yield` at which it stands. */
  place?: number;
}

/** The shape's index, a cell for each of its keys, then the contents that the kind has. */
export type Node = [shape: number, ...cells: Cell[]];

/** A JSON primitive, `[node]`, or a tagged value that JSON lacks. */
export type Cell =
  | string
  | number
  | boolean
  | null
  | [node: number]
  | [tag: "undefined"]
  | [tag: "number" | "bigint" | "symbol", text: string]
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
