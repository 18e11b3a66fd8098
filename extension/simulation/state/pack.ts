import { MAX_SNAPSHOT_BYTES, MB } from "../../protocol/limits";
import { memberOf } from "../scope/classes";
import { recipeOf } from "../scope/closures";
import type { Frame } from "../scope/generators";
import type { ModuleScope } from "../scope/module-scope";
import { describe, type Named } from "../scope/names";
import type { Site } from "../scope/script";
import { SharedVariable, type Variables } from "../scope/variables";
import { describeField, isClass, isPrototype, keysOf, sameKeys, withSymbols } from "./contents";
import { KINDS, kindOf, shownName, variablesOf, type Kind } from "./kinds";
import { NodeWriter } from "./node-stream";
import type { Cell, Name, Node, Shape } from "./packed-format";
import { pathOf, SILENT } from "./path";
import { noteDead, packedBytes, type Snapshot, type Trouble } from "./snapshot";
import { whyUnreadable } from "./unreadable";

const RECENT_SHAPES = 12;
/** Equal cells are stored once, if they are the same array. */
const UNDEFINED: Cell = ["undefined"];
/** In a shape's list of attributes, the letters for a field that is hidden, read-only and permanent. */
const ATTRIBUTES = { hidden: "h", readOnly: "r", permanent: "p" } as const;

/** A variable, by its index among those of a closure, and the variable that takes its place. */
export type StandIn = [variables: Variables, at: number, other: SharedVariable];

export interface PackOptions {
  /** Where this gives an object, the copy refers to it in place of the one that was asked about. */
  substitute?(object: object): object | undefined;
  /** The same for the variables of closures. */
  variables?: StandIn[];
  /** For a snapshot that is only held for a moment. It has no limit. */
  isTemporary?: boolean;
  /** The snapshot before this one, which is told how many of its objects have died since. */
  previous?: Snapshot;
}

export function pack(root: object, scope: ModuleScope, options: PackOptions = {}): Snapshot {
  return new Packer(scope, options).pack(root);
}

/** How the objects of one kind, with one prototype or from one site, are packed. */
interface Family {
  common: Omit<Shape, "keys">;
  site?: Site;
  shapes: Map<string, number>;
  /** Comparing keys with these is quicker than making a signature of them. */
  recent: { keys: PropertyKey[]; attributes: string; shape: number }[];
}

/** A variable that has been met. While the snapshot is made, it holds its `SharedVariable`, by which other closures tell that they have the same. */
interface Marked {
  value: unknown;
  /** Set for a variable of the module scope. */
  place?: [Variables, string];
}

class Packer {
  /**
   * This is never used. When a full collection finds no instance of a class, V8 throws away the code that it has optimised
   * for them, and the next snapshot takes up to three times as long.
   */
  static readonly idle = new Packer(undefined as never, {});

  private readonly ids = new Map<object, number>();
  private readonly objects: object[] = [];
  /** For each object, the one it was first found in, and under which key. */
  private readonly parents: number[] = [];
  private readonly keys: unknown[] = [];
  private readonly families = new Map<Kind, Map<unknown, Family>>();
  private readonly shapes: Shape[] = [];
  private readonly sites: (Site | undefined)[] = [];
  private readonly nodes = new NodeWriter();
  private readonly names: Name[] = [];
  private readonly nameCells = new Map<unknown, ["named", number]>();
  private readonly named: Named[] = [];
  private readonly buffers: Uint8Array[] = [];
  private readonly kept: unknown[] = [];
  /** By what is wrong, the first value that it is wrong with. */
  private readonly troubles = new Map<string, Trouble>();
  private readonly standIns = new Map<unknown, SharedVariable>();
  private marked: Map<unknown, Marked> | undefined;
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
    const { objects, nodes, scope, named, sites, buffers, kept, options } = this;
    try {
      for (const [variables, at, other] of options.variables ?? [])
        this.standIns.set(this.mark(variables, at), other);
      this.cell(root, "");
      do {
        while ((this.current = nodes.count) < objects.length) this.addNode(objects[this.current]);
      } while (this.addWeakEntries());
    } finally {
      for (const [variable, { value }] of this.marked ?? [])
        (variable as SharedVariable).value = value;
    }
    const { nan, obstacle } = this;
    const troubles = [...this.troubles.values()];
    const packed = nodes.finish(this.shapes, this.names, buffers);
    const snapshot: Snapshot = { ...packed, scope, named, sites, kept, troubles, nan, obstacle };
    this.leastBytes = 0;
    this.reserve(packedBytes(snapshot));
    // A copy has no spare room at its end.
    snapshot.objects = objects.slice();
    if (options.previous) noteDead(options.previous, this.ids);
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
      case "symbol": {
        const registered = Symbol.keyFor(value);
        return registered === undefined
          ? this.reference(value as never, key)
          : ["symbol", registered];
      }
      default:
        return value === null ? null : this.reference(value as object, key);
    }
  }

  private reference(object: object, key: unknown): Cell {
    let id = this.ids.get(object);
    if (id === undefined) {
      const named = this.scope.nameOf(object);
      if (named) return this.name(named, key);
      const substitute =
        this.options.substitute && (this.standIns.get(object) ?? this.options.substitute(object));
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
      if (this.scope.orphans.has(named.value)) {
        const why = `refers to ${describe(named)}, which the code no longer has`;
        this.report(
          this.pathTo(key),
          why,
          ". It keeps the old one until that name is back or you restart.",
          true,
        );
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

  private addNode(object: object): void {
    let kind = kindOf(object);
    if (kind === KINDS.Frame && !(object as Frame).isResumable) kind = KINDS.Held;
    else if ((kind === KINDS.Held || kind === KINDS.Object) && this.isMember(object))
      kind = KINDS.Member;
    if (kind === KINDS.Held) this.noteHeld(object);
    const family = this.familyOf(object, kind);
    const length = kind === KINDS.Array ? (object as unknown[]).length : 0;
    // A sparse array lists its elements as fields, so its holes cost nothing.
    if (kind === KINDS.Array && Object.hasOwn(object, length >> 1)) this.reserve(length);
    let keys = kind === KINDS.Array ? Object.keys(object) : this.keysOf(object, kind, family.site);
    const isDense = length === 0 || keys[length - 1] === String(length - 1);
    if (!isDense) keys = keysOf(object).filter((key) => key !== "length");
    else if (kind === KINDS.Array) keys = withSymbols(keys.slice(length) as string[], object);
    this.reserve(4 + 2 * keys.length);

    const node: Node = [0];
    let attributes = "";
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      const field = describeField(object, key)!;
      if (!field.enumerable) attributes += `h${index},`;
      if (field.writable === false) attributes += `r${index},`;
      if (!field.configurable) attributes += `p${index},`;
      if ("value" in field) node.push(this.cell(field.value, key));
      else node.push(["accessor", this.cell(field.get, key), this.cell(field.set, key)]);
    }
    if (kind !== KINDS.Proxy && kind !== KINDS.Symbol && !Object.isExtensible(object))
      attributes += Object.isFrozen(object)
        ? "freeze"
        : Object.isSealed(object)
          ? "seal"
          : "preventExtensions";
    node[0] = this.shapeOf(family, keys, attributes);
    if (kind === KINDS.Array) {
      node.push(length);
      if (isDense)
        for (let i = 0; i < length; i++) node.push(this.cell((object as unknown[])[i], i));
    } else if (kind !== KINDS.Object) this.addItems(object, kind, node);
    this.nodes.add(node, !kind.isFilledLater || !!kind.isWeak);
  }

  private isMember(object: object): boolean {
    return !!memberOf(object) && (typeof object === "function" || isPrototype(object));
  }

  /** A function is made again with the name that its site gives it, and with a prototype that nothing has been put on. */
  private keysOf(object: object, kind: Kind, site: Site | undefined): PropertyKey[] {
    if (kind === KINDS.Held && !(typeof object === "function") && whyUnreadable(object)) return [];
    if (kind !== KINDS.Closure) return kind.keys(object);
    const hasPrototype = Object.hasOwn(object, "prototype") && !isClass(object);
    const isRenamed =
      describeField(object, "name")?.value !== site!.info.name && Object.hasOwn(object, "name");
    return [
      ...(isRenamed ? ["name"] : []),
      ...(hasPrototype ? ["prototype"] : []),
      ...kind.keys(object),
    ];
  }

  private addItems(object: object, kind: Kind, node: Node): void {
    if (kind.holds === "variables") {
      const variables = variablesOf(object)!;
      return variables.names.forEach((name, at) => {
        const value = variables.get(at);
        const key = shownName(name, value) ?? SILENT;
        node.push(this.cell(variables.isMutable(at) ? this.mark(variables, at) : value, key));
      });
    }
    const marked = this.marked?.get(object);
    const items = marked
      ? [marked.value, ...(marked.place ?? [])]
      : (kind.items(object) as unknown[]);
    if (kind === KINDS.ArrayBuffer) {
      this.reserve((object as ArrayBuffer).byteLength);
      return void node.push(this.buffers.push((items[0] as Uint8Array).slice()) - 1);
    }
    const floats = object instanceof Float32Array || object instanceof Float64Array;
    if (floats && !this.nan && object.includes(NaN)) this.noteNan(object.findIndex(Number.isNaN));
    const size = kind.holds === "pairs" ? 2 : 1;
    this.reserve(2 * items.length);
    for (let at = 0; at < items.length; at++) {
      if (!kind.isWeak)
        node.push(
          this.cell(items[at], size === 2 ? items[at & ~1] : kind.holds === "list" ? at : SILENT),
        );
      else if (at % size === 0)
        this.waiting.push({ id: this.current, node, entry: items.slice(at, at + size) });
    }
  }

  /** Gives what stands for a variable, which is the same for all closures that share it. */
  private mark(variables: Variables, at: number, isNamed: boolean = false): unknown {
    if (!this.marked) {
      this.marked = new Map();
      for (const each of this.scope.variables)
        each.names.forEach((_, index) => each.isMutable(index) && this.mark(each, index, true));
    }
    const value = variables.get(at);
    if (this.marked.has(value)) return value;
    const variable = new SharedVariable().standFor(variables, at);
    this.marked.set(variable, {
      value,
      place: isNamed ? [variables, variables.names[at]] : undefined,
    });
    return (variable.value = variable);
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

  private familyOf(object: object, kind: Kind): Family {
    const frame = kind === KINDS.Frame ? (object as Frame) : undefined;
    const site = frame?.site ?? (kind === KINDS.Closure ? recipeOf(object)!.site : undefined);
    const hasOwnPrototype = kind.prototype !== undefined || kind === KINDS.Closure;
    const prototype: object | undefined = hasOwnPrototype
      ? Object.getPrototypeOf(object)
      : undefined;
    const isSubclass = typeof prototype === "function" && prototype !== Function.prototype;
    const key = site
      ? isSubclass
        ? object
        : (site.info.yields?.[frame!.place - 1] ?? site)
      : prototype;
    const known = this.families.get(kind) ?? this.families.set(kind, new Map()).get(kind)!;
    let family = known.get(key);
    if (family) return family;
    known.set(key, (family = { common: { kind: kind.name }, site, shapes: new Map(), recent: [] }));
    if (site ? isSubclass : prototype !== kind.prototype)
      family.common.proto = this.cell(prototype, SILENT);
    if (!site) return family;
    Object.assign(family.common, {
      site: site.id,
      names: variablesOf(object)!.names,
      place: frame?.place,
    });
    if (!this.scope.scripts.includes(site.script)) {
      const why = this.scope.oldCode.get(key!) ?? "was made by code that has since been replaced";
      this.report(this.ownPath(), why, ". It goes on with its old code.", true);
    }
    return family;
  }

  private shapeOf(family: Family, keys: PropertyKey[], attributes: string): number {
    const { recent, shapes } = family;
    for (const known of recent)
      if (sameKeys(known.keys, keys) && known.attributes === attributes) return known.shape;
    const cells = keys.map((key) => (typeof key === "symbol" ? this.cell(key, key) : key));
    const signature = attributes + JSON.stringify(cells);
    if (!shapes.has(signature)) {
      const words = attributes.split(",");
      const shape: Shape = {
        ...family.common,
        keys: cells,
        lock: (words.pop() || undefined) as Shape["lock"],
      };
      for (const [name, letter] of Object.entries(ATTRIBUTES)) {
        const indices = words.flatMap((word) => (word[0] === letter ? Number(word.slice(1)) : []));
        if (indices.length > 0) shape[name as keyof typeof ATTRIBUTES] = indices;
      }
      this.sites.push(family.site);
      shapes.set(signature, this.shapes.push(shape) - 1);
    }
    if (recent.unshift({ keys, attributes, shape: shapes.get(signature)! }) > RECENT_SHAPES)
      recent.pop();
    return recent[0].shape;
  }

  private noteHeld(object: object): void {
    const why = whyUnreadable(object);
    if (why) this.report(this.ownPath(), why, "", false);
    const what =
      typeof object === "function" ? "a function that is not the game's own" : "a native object";
    this.obstacle ??= `${this.ownPath()} is ${what}`;
  }

  private report(path: string, why: string, advice: string, isLeftOver: boolean): void {
    if (!this.troubles.has(why))
      this.troubles.set(why, { text: `${path} ${why}${advice}`, why, isLeftOver });
    this.obstacle ??= `${path} ${why.replace(/[,.] .*/, "")}`;
  }

  /** What a library keeps for itself is no concern of the author's. */
  private noteNan(key: unknown): void {
    if (this.nan) return;
    for (let id = this.current; id > 0; id = this.parents[id]) {
      if (this.scope.nameOf(this.keys[id])?.owner === "library") return;
    }
    this.nan = this.pathTo(key);
  }

  private ownPath(): string {
    return this.pathTo(this.keys[this.current], this.parents[this.current]);
  }

  /** The path of what an object holds under `key`. */
  private pathTo(key: unknown, ownerId: number = this.current): string {
    const steps: [owner: object, key: unknown][] = [];
    for (let id = ownerId; id >= 0; key = this.keys[id], id = this.parents[id])
      steps.push([this.objects[id], key]);
    return pathOf(steps.reverse(), (target, field) => describe(this.scope.nameOf(target)!, field));
  }
}
