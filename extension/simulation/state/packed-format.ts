/**
 * A packed value is JSON: `[shapes, nodes]`. Each object is one node, so shared references and
 * cycles need nothing special, and depth costs no stack. Node 0 is the value itself.
 */
export type Packed = [shapes: Shape[], nodes: Node[]];

/** What objects have in common: their kind, their class and the names of their fields. */
export interface Shape {
  /** "Object", "Bare" (no prototype), or the name of a built-in such as "Map" or "Uint8Array". */
  kind: string;
  keys: string[];
  /** Set where the prototype is not the kind's own. */
  className?: string;
  /** The prototype's index among the kept values. */
  prototype?: number;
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
  | [tag: "number" | "bigint" | "class" | "symbol", text: string]
  | [tag: "kept" | "accessor", index: number];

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

export const BUILT_IN_KINDS = { Array, Map, Set, Date, RegExp, ArrayBuffer, ...VIEW_KINDS };
