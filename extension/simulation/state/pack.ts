import { MAX_SNAPSHOT_BYTES, MB } from "../../protocol/limits";
import type { PackedValue } from "../../protocol/record";
import { hasPrivateMembers, type ClassTable } from "./classes";
import { BUILT_IN_KINDS } from "./packed-format";
import type { Cell, Node, Shape } from "./packed-format";
import { entryPath, fieldPath } from "./path";

/** A part of the state that cannot be copied as data. */
export interface Uncopyable {
  path: string;
  reason: "function" | "accessor" | "unlisted" | "private" | "symbol" | "opaque";
  /** The class, where the reason is about one. */
  name?: string;
}

/** A packed value, with what only this process can hold on to. */
export interface Snapshot extends PackedValue {
  /** Prototypes and what cannot be copied, by reference. */
  kept?: unknown[];
  uncopyable?: Uncopyable[];
  /** The path of the first NaN. */
  nan?: string;
  heldBytes?: number;
}

const MAX_UNCOPYABLE_LISTED = 20;

/** Where this gives an object, the copy refers to it in place of the one that was asked about. */
type Substitute = (object: object) => object | undefined;

export function pack(root: object, classes: ClassTable, substitute?: Substitute): Snapshot {
  return new Packer(classes, substitute).pack(root);
}

/** The memory that a snapshot takes. One character beyond Latin-1 doubles the size of its text. */
export function heldBytes(snapshot: Snapshot): number {
  const isWide = (): boolean => /[\u0100-\uffff]/.test(snapshot.json);
  return (snapshot.heldBytes ??= packedBytes(snapshot) + (isWide() ? snapshot.json.length : 0));
}

function packedBytes({ json, buffers }: PackedValue): number {
  return buffers.reduce((sum, buffer) => sum + buffer.length, json.length);
}

/** How the objects with one prototype are packed. */
interface Family extends Omit<Shape, "keys"> {
  /** Set where instances cannot be copied at all. */
  opaque?: Uncopyable["reason"];
  unlisted: boolean;
  shapes: Map<string, number>;
  lastShape?: number;
}

class Packer {
  private readonly ids = new Map<object, number>();
  private readonly objects: object[] = [];
  /** For each object, the one it was first found in, and under which key. */
  private readonly parents: number[] = [];
  private readonly keys: unknown[] = [];
  private readonly families = new Map<object | null, Family>();
  private readonly shapes: Shape[] = [];
  private readonly buffers: Uint8Array[] = [];
  private readonly kept: unknown[] = [];
  private readonly uncopyable: Uncopyable[] = [];
  private readonly names: Map<unknown, string>;
  private nan: string | undefined;
  private current = -1;
  private leastBytes = 0;

  constructor(
    private readonly classes: ClassTable,
    private readonly substitute?: Substitute,
  ) {
    this.names = new Map([...classes].map(([name, type]) => [type, name]));
  }

  pack(root: object): Snapshot {
    const nodes: Node[] = [];
    this.cell(root, "");
    while (++this.current < this.objects.length) nodes.push(this.node(this.objects[this.current]));
    const { buffers, kept, uncopyable, nan } = this;
    const snapshot = { json: JSON.stringify([this.shapes, nodes]), buffers, kept, uncopyable, nan };
    checkSize(packedBytes(snapshot));
    return snapshot;
  }

  /** Refuses a huge state before the work of packing it. */
  private reserve(bytes: number): void {
    checkSize((this.leastBytes += bytes));
  }

  private cell(value: unknown, key: unknown): Cell {
    switch (typeof value) {
      case "string":
        this.reserve(value.length);
        return value;
      case "boolean":
        return value;
      case "number":
        if (Number.isFinite(value) && !Object.is(value, -0)) return value;
        if (Number.isNaN(value)) this.nan ??= this.pathTo(key);
        return ["number", value === 0 ? "-0" : String(value)];
      case "undefined":
        return ["undefined"];
      case "bigint":
        return ["bigint", String(value)];
      case "symbol": {
        const name = Symbol.keyFor(value);
        return name === undefined ? this.keep(value, key, "symbol") : ["symbol", name];
      }
      case "function": {
        const name = this.names.get(value);
        return name === undefined ? this.keep(value, key, "function") : ["class", name];
      }
      default:
        return value === null ? null : this.reference(value as object, key);
    }
  }

  private reference(object: object, key: unknown): Cell {
    let id = this.ids.get(object);
    if (id === undefined) {
      const substitute = this.substitute?.(object);
      if (substitute) return ["kept", this.kept.push(substitute) - 1];
      const { opaque, unlisted } = this.familyOf(object);
      if (opaque) return this.keep(object, key, opaque, object.constructor?.name);
      if (unlisted) this.report(key, "unlisted", object.constructor?.name);
      this.ids.set(object, (id = this.objects.length));
      this.objects.push(object);
      this.parents.push(this.current);
      this.keys.push(key);
    }
    return [id];
  }

  private node(object: object): Node {
    const family = this.familyOf(object);
    const isArray = Array.isArray(object);
    // A sparse array lists its elements as fields, so its holes cost nothing.
    if (isArray && Object.hasOwn(object, object.length >> 1)) this.reserve(object.length);
    let keys = ArrayBuffer.isView(object) ? [] : Object.keys(object);
    const dense = isArray && (object.length === 0 || keys[object.length - 1] === lastIndex(object));
    if (dense) keys = keys.slice(object.length);
    this.reserve(4 + 2 * keys.length);
    if (Object.getOwnPropertySymbols(object).length > 0) this.report("[symbol]", "symbol");

    const node: Node = [this.shapeOf(family, keys)];
    for (const key of keys) {
      const field = Object.getOwnPropertyDescriptor(object, key)!;
      if ("value" in field) node.push(this.cell(field.value, key));
      else node.push(["accessor", this.keep(field, key, "accessor")[1]]);
    }
    if (isArray) {
      node.push(object.length);
      if (dense) for (let i = 0; i < object.length; i++) node.push(this.cell(object[i], i));
    } else if (family.kind !== "Object") this.addContents(object, node);
    return node;
  }

  private addContents(object: object, node: Node): void {
    if (object instanceof Map) {
      this.reserve(4 * object.size);
      for (const [key, value] of object) node.push(this.cell(key, key), this.cell(value, key));
    } else if (object instanceof Set) {
      this.reserve(2 * object.size);
      let index = 0;
      for (const value of object) node.push(this.cell(value, index++));
    } else if (object instanceof Date) {
      node.push(String(object.getTime()));
    } else if (object instanceof RegExp) {
      node.push(object.source, object.flags, object.lastIndex);
    } else if (object instanceof ArrayBuffer) {
      this.reserve(object.byteLength);
      node.push(this.buffers.push(new Uint8Array(object.slice(0))) - 1);
    } else if (ArrayBuffer.isView(object)) {
      const length = (object as Uint8Array).length ?? object.byteLength;
      node.push(this.cell(object.buffer, "buffer"), object.byteOffset, length);
      const floats = object instanceof Float32Array || object instanceof Float64Array;
      if (floats && !this.nan && object.includes(NaN)) {
        this.nan = this.pathTo(object.findIndex(Number.isNaN));
      }
    }
  }

  private familyOf(object: object): Family {
    const prototype: object | null = Object.getPrototypeOf(object);
    let family = this.families.get(prototype);
    if (family) return family;
    const [kind, type] = Object.entries(BUILT_IN_KINDS).find(([, t]) => object instanceof t) ?? [
      prototype ? "Object" : "Bare",
      Object,
    ];
    family = { kind, unlisted: false, shapes: new Map() };
    if (prototype && prototype !== type.prototype) {
      const listedName = this.names.get(prototype.constructor);
      const listed = listedName !== undefined && Object.hasOwn(prototype, "constructor");
      const ownName = prototype.constructor?.name ?? "";
      // An unlisted class goes by its name too, so that listing it later adopts its instances.
      family.className = listed ? listedName : this.classes.has(ownName) ? "" : ownName;
      family.unlisted = !listed;
      family.prototype = this.kept.push(prototype) - 1;
      const tag = Object.prototype.toString.call(object);
      if (kind === "Object" && !listed && tag !== "[object Object]") family.opaque = "opaque";
      else if (hasPrivateMembers(prototype)) family.opaque = "private";
    }
    this.families.set(prototype, family);
    return family;
  }

  private shapeOf(family: Family, keys: string[]): number {
    const last = family.lastShape === undefined ? undefined : this.shapes[family.lastShape].keys;
    if (last?.length === keys.length && last.every((key, i) => key === keys[i])) {
      return family.lastShape!;
    }
    const signature = JSON.stringify(keys);
    if (!family.shapes.has(signature)) {
      const { kind, className, prototype } = family;
      family.shapes.set(signature, this.shapes.push({ kind, keys, className, prototype }) - 1);
    }
    return (family.lastShape = family.shapes.get(signature)!);
  }

  private keep(
    value: unknown,
    key: unknown,
    reason: Uncopyable["reason"],
    name?: string,
  ): ["kept", number] {
    this.report(key, reason, name);
    return ["kept", this.kept.push(value) - 1];
  }

  private report(key: unknown, reason: Uncopyable["reason"], name?: string): void {
    if (this.uncopyable.length >= MAX_UNCOPYABLE_LISTED) return;
    if (name && this.uncopyable.some((value) => value.name === name)) return;
    this.uncopyable.push({ path: this.pathTo(key), reason, name });
  }

  /** The path of what the current object holds under `key`. */
  private pathTo(key: unknown): string {
    const steps: [owner: object, key: unknown][] = [];
    for (let id = this.current; id >= 0; key = this.keys[id], id = this.parents[id]) {
      steps.push([this.objects[id], key]);
    }
    return steps.reduceRight(
      (path, [owner, step]) =>
        owner instanceof Map ? entryPath(path, step) : fieldPath(path, step as string | number),
      "",
    );
  }
}

function lastIndex(array: unknown[]): string {
  return String(array.length - 1);
}

function checkSize(bytes: number): void {
  if (bytes <= MAX_SNAPSHOT_BYTES) return;
  throw new RangeError(
    `The state has grown past the limit of ${MAX_SNAPSHOT_BYTES / MB} MB. ` +
      "Does a list in it only ever grow?",
  );
}
