import { MAX_SNAPSHOT_BYTES, MB } from "../../protocol/limits";
import { variablesOf } from "../scope/hooks";
import type { ModuleScope } from "../scope/module-scope";
import { describe, type Named } from "../scope/names";
import { isNative, isPrototype, itemsOf, keysOf, sameItems } from "./contents";
import { NodeWriter } from "./node-stream";
import { BUILT_IN_KINDS } from "./packed-format";
import type { Cell, Name, Node, Shape } from "./packed-format";
import { entryPath, fieldPath } from "./path";
import { noteDead, packedBytes, type Snapshot, type Uncopyable } from "./snapshot";

const MAX_UNCOPYABLE_LISTED = 3;
const RECENT_SHAPES = 12;
/** An object of another kind cannot be made without its contents, or gets them late. */
const STREAMED_KINDS = new Set(["Object", "Bare", "Held", "Array", "Map", "Set"]);
/** Equal cells are stored once, if they are the same array. */
const UNDEFINED: Cell = ["undefined"];

export interface PackOptions {
  /** Where this gives an object, the copy refers to it in place of the one that was asked about. */
  substitute?(object: object): object | undefined;
  /** For a snapshot that is only held for a moment. It has no limit, and can tell its nodes' paths. */
  isTemporary?: boolean;
  /** The snapshot before this one, which is told how many of its objects have died since. */
  previous?: Snapshot;
}

export function pack(root: object, scope: ModuleScope, options: PackOptions = {}): Snapshot {
  return new Packer(scope, options).pack(root);
}

/** How the objects with one prototype are packed. */
interface Family extends Pick<Shape, "kind" | "proto"> {
  shapes: Map<string, number>;
  /** Comparing keys with these is quicker than making a signature of them. */
  recent?: { keys: PropertyKey[]; hidden: string; shape: number }[];
}

class Packer {
  private readonly ids = new Map<object, number>();
  private readonly objects: object[] = [];
  /** For each object, the one it was first found in, and under which key. */
  private readonly parents: number[] = [];
  private readonly keys: unknown[] = [];
  private readonly families = new Map<object | null, Family>();
  private readonly held: Family = { kind: "Held", shapes: new Map() };
  private readonly shapes: Shape[] = [];
  private readonly nodes = new NodeWriter();
  private readonly names: Name[] = [];
  private readonly nameCells = new Map<unknown, ["named", number]>();
  private readonly named: Named[] = [];
  private readonly buffers: Uint8Array[] = [];
  private readonly kept: unknown[] = [];
  private readonly uncopyable: Uncopyable[] = [];
  /** The entries of weak collections, which count only once their keys have been met. */
  private waiting: { id: number; node: Node; entry: unknown[] }[] = [];
  private obstacle: string | undefined;
  private nan: string | undefined;
  private current = -1;
  private leastBytes = 0;

  constructor(
    private readonly scope: ModuleScope,
    private readonly options: PackOptions,
  ) {}

  pack(root: object): Snapshot {
    const { objects, nodes, scope, named, buffers, kept, uncopyable, options } = this;
    this.cell(root, "");
    do {
      while ((this.current = nodes.count) < objects.length) {
        const node = this.node(objects[this.current]);
        nodes.add(node, !STREAMED_KINDS.has(this.shapes[node[0]].kind));
      }
    } while (this.addWeakEntries());
    const snapshot: Snapshot = {
      ...nodes.finish(this.shapes, this.names, buffers),
      scope,
      named,
      kept,
      uncopyable,
      nan: this.nan,
      obstacle: this.obstacle,
    };
    this.leastBytes = 0;
    this.reserve(packedBytes(snapshot));
    // A copy has no spare room at its end.
    snapshot.objects = objects.slice();
    if (options.previous) noteDead(options.previous, this.ids);
    if (options.isTemporary) snapshot.pathOf = (id) => this.pathTo(this.keys[id], this.parents[id]);
    return snapshot;
  }

  /** Refuses a huge state before the work of packing it. */
  private reserve(bytes: number): void {
    if ((this.leastBytes += bytes) <= MAX_SNAPSHOT_BYTES || this.options.isTemporary) return;
    throw new RangeError(
      `The state has grown past the limit of ${MAX_SNAPSHOT_BYTES / MB} MB. ` +
        "Does a list in it, or one in a module-level variable, only ever grow?",
    );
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
        if (Number.isNaN(value)) this.noteNan(key);
        return ["number", value === 0 ? "-0" : String(value)];
      case "undefined":
        return UNDEFINED;
      case "bigint":
        return ["bigint", String(value)];
      case "symbol":
        return this.symbol(value, key);
      default:
        return value === null ? null : this.reference(value as object, key);
    }
  }

  private symbol(symbol: symbol, key: unknown): Cell {
    const registered = Symbol.keyFor(symbol);
    if (registered !== undefined) return ["symbol", registered];
    const named = this.scope.nameOf(symbol);
    if (named) return this.name(named, key);
    this.obstacle ??= `${this.pathTo(key)} is a symbol that was made during play`;
    const index = this.kept.indexOf(symbol);
    return ["kept", index < 0 ? this.kept.push(symbol) - 1 : index];
  }

  private reference(object: object, key: unknown): Cell {
    let id = this.ids.get(object);
    if (id === undefined) {
      const named = this.scope.nameOf(object);
      if (named) return this.name(named, key);
      const substitute = this.options.substitute?.(object);
      if (substitute) return ["kept", this.kept.push(substitute) - 1];
      this.ids.set(object, (id = this.objects.length));
      this.objects.push(object);
      this.parents.push(this.current);
      this.keys.push(key);
    }
    return [id];
  }

  private name(named: Named, key: unknown): Cell {
    const { nameCells } = this;
    if (!nameCells.has(named.value)) {
      if (this.scope.orphans.has(named)) {
        this.report({ path: this.pathTo(key), reason: "orphan", name: describe(named) });
        this.obstacle ??= `the code no longer has ${describe(named)}`;
      }
      const path: Named[] = [];
      for (let at: Named | undefined = named; at && !nameCells.has(at.value); at = at.parent)
        path.push(at);
      for (const each of path.reverse()) {
        this.names.push([each.parent ? nameCells.get(each.parent.value)![1] : -1, each.step]);
        nameCells.set(each.value, ["named", this.named.push(each) - 1]);
      }
    }
    return nameCells.get(named.value)!;
  }

  private node(object: object): Node {
    const variables = variablesOf(object);
    const isFunction = typeof object === "function";
    const family = isFunction || variables ? this.held : this.familyOf(object);
    const isArray = family.kind === "Array";
    const { length } = isArray ? (object as unknown[]) : [];
    // A sparse array lists its elements as fields, so its holes cost nothing.
    if (isArray && Object.hasOwn(object, length >> 1)) this.reserve(length);
    let keys: PropertyKey[] = [];
    if (isArray) keys = Object.keys(object);
    else if (family === this.held ? isFunction : !ArrayBuffer.isView(object)) keys = keysOf(object);
    const dense = isArray && (length === 0 || keys[length - 1] === String(length - 1));
    if (dense) keys = keys.slice(length);
    this.reserve(4 + 2 * keys.length);

    const node: Node = [0];
    let hidden = "";
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      const field = Object.getOwnPropertyDescriptor(object, key)!;
      if (!field.enumerable) hidden += `${index},`;
      if ("value" in field) node.push(this.cell(field.value, key));
      else node.push(["accessor", this.cell(field.get, key), this.cell(field.set, key)]);
    }
    node[0] = this.shapeOf(family, keys, hidden);
    if (isArray) {
      node.push(length);
      if (dense) for (let i = 0; i < length; i++) node.push(this.cell((object as unknown[])[i], i));
    } else if (family === this.held) {
      this.hold(object);
      const names = variables?.names ?? [];
      variables?.read().forEach((value, index) => node.push(this.cell(value, names[index] ?? "")));
    } else if (family.kind !== "Object" && family.kind !== "Bare")
      this.addContents(object, family.kind, node);
    return node;
  }

  private hold(object: object): void {
    const path = (): string => this.pathTo(this.keys[this.current], this.parents[this.current]);
    const reason = whyUncopyable(object);
    if (reason) this.report({ path: path(), reason });
    const what = typeof object === "function" ? "a function" : `a ${reason ?? "native object"}`;
    this.obstacle ??= `${path()} is ${what} that was made during play`;
  }

  private addContents(object: object, kind: string, node: Node): void {
    if (object instanceof Date) {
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
      if (floats && !this.nan && object.includes(NaN)) this.noteNan(object.findIndex(Number.isNaN));
    } else {
      const items = itemsOf(object)!;
      const size = kind.endsWith("Map") ? 2 : 1;
      this.reserve(2 * items.length);
      for (let at = 0; at < items.length; at++) {
        if (!kind.startsWith("Weak"))
          node.push(this.cell(items[at], size === 2 ? items[at & ~1] : at));
        else if (at % size === 0)
          this.waiting.push({ id: this.current, node, entry: items.slice(at, at + size) });
      }
    }
  }

  /** Returns whether there were any to add. */
  private addWeakEntries(): boolean {
    const { length } = this.waiting;
    this.waiting = this.waiting.filter(({ id, node, entry }) => {
      if (!this.ids.has(entry[0] as object) && !this.scope.nameOf(entry[0])) return true;
      this.current = id;
      node.push(...entry.map((item) => this.cell(item, "…")));
      return false;
    });
    return this.waiting.length < length;
  }

  private familyOf(object: object): Family {
    const prototype: object | null = Object.getPrototypeOf(object);
    let family = this.families.get(prototype);
    if (family?.kind === "Object") return family;
    if (isPrototype(object))
      return { kind: "Object", proto: this.cell(prototype, PROTOTYPE), shapes: new Map() };
    if (family) return family;
    const [kind, type] = Object.entries(BUILT_IN_KINDS).find(([, t]) =>
      t === Array ? Array.isArray(object) : object instanceof t,
    ) ?? [prototype ? "Object" : "Bare", Object];
    family = { kind, shapes: new Map() };
    if (prototype && prototype !== type.prototype) {
      if (kind === "Object" && this.hasNativeParts(object)) family = this.held;
      else family.proto = this.cell(prototype, PROTOTYPE);
    }
    this.families.set(prototype, family);
    return family;
  }

  /** Native objects tell themselves by their tag. A game's own class may have one too. */
  private hasNativeParts(object: object): boolean {
    if (Object.prototype.toString.call(object) === "[object Object]") return false;
    let holder: object | null = object;
    while (holder && !Object.hasOwn(holder, Symbol.toStringTag))
      holder = Object.getPrototypeOf(holder);
    const owner = holder && this.scope.nameOf(holder.constructor)?.owner;
    return (
      !owner || owner === "outside" || !!whyUncopyable(object) || isNative(holder!.constructor)
    );
  }

  private shapeOf(family: Family, keys: PropertyKey[], hidden: string): number {
    const { recent = (family.recent = []), kind, proto, shapes } = family;
    for (const known of recent)
      if (known.hidden === hidden && sameItems(known.keys, keys)) return known.shape;
    const cells = keys.map((key) => (typeof key === "symbol" ? this.symbol(key, key) : key));
    const signature = hidden + JSON.stringify(cells);
    if (!shapes.has(signature)) {
      const indices = hidden ? hidden.slice(0, -1).split(",").map(Number) : undefined;
      shapes.set(signature, this.shapes.push({ kind, keys: cells, hidden: indices, proto }) - 1);
    }
    if (recent.unshift({ keys, hidden, shape: shapes.get(signature)! }) > RECENT_SHAPES)
      recent.pop();
    return recent[0].shape;
  }

  private report(value: Uncopyable): void {
    if (this.uncopyable.length < MAX_UNCOPYABLE_LISTED) this.uncopyable.push(value);
  }

  /** What a library keeps for itself is no concern of the author's. */
  private noteNan(key: unknown): void {
    if (this.nan) return;
    for (let id = this.current; id > 0; id = this.parents[id]) {
      if (this.scope.nameOf(this.keys[id])?.owner === "library") return;
    }
    this.nan = this.pathTo(key);
  }

  /** The path of what an object holds under `key`. */
  private pathTo(key: unknown, ownerId: number = this.current): string {
    const steps: [owner: object, key: unknown][] = [];
    for (let id = ownerId; id >= 0; key = this.keys[id], id = this.parents[id])
      steps.push([this.objects[id], key]);
    // A change to the module scope goes by the name of what it changes.
    const isChange = steps.length > 1 && steps.at(-1)![1] === "changes";
    const [, target, field] = isChange ? steps.splice(-3).reverse() : [];
    return steps.reduceRight(
      (path, [owner, step]) => {
        if (step === PROTOTYPE || step === "" || step === "constructor") return path;
        return owner instanceof Map ? entryPath(path, step) : fieldPath(path, step as PropertyKey);
      },
      target ? describe(this.scope.nameOf(target[1])!, field?.[1] as PropertyKey) : "",
    );
  }
}

/** The key under which an object is said to hold its prototype. */
const PROTOTYPE = Symbol("prototype");

/** Why no snapshot can bring this back, if it moves on in a way that cannot be seen. */
export function whyUncopyable(object: object): "generator" | "promise" | undefined {
  if (variablesOf(object)) return undefined;
  const tag = Object.prototype.toString.call(object);
  return tag === "[object Promise]"
    ? "promise"
    : /(Generator|Iterator)]$/.test(tag)
      ? "generator"
      : undefined;
}
