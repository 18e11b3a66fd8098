import { blankMaker } from "../scope/classes";
import { isAlike, type ModuleScope, type Renames } from "../scope/module-scope";
import { describe, type Named } from "../scope/names";
import type { Site } from "../scope/script";
import { indexOfName, SharedVariable, Variables } from "../scope/variables";
import { defineField, isPrivateKey, sameItems, sameKeys } from "./contents";
import { KINDS, type Kind, type KindName } from "./kinds";
import { NodeReader } from "./node-stream";
import { noteCopy } from "./origins";
import type { Cell, Name, Node, Shape } from "./packed-format";
import { CannotRestore, namesAt, plainPlan, Remaker, type Plan } from "./remake";
import type { Snapshot } from "./snapshot";

/** Assigning is quicker than defining. But V8 turns an object that is assigned more new keys than this into a slow dictionary. */
const ASSIGNED_FIELDS = 12;

/** What an edit means for the snapshots of the code before it. */
export interface Translation extends Renames {
  planFor(site: Site, shape: Shape): Plan;
  /** The name that a variable of a closure has now. */
  variableName(named: Named, name: string): string;
}

export interface UnpackOptions {
  /** No object that exists is changed, and the result is only to be looked at. */
  asCopy?: boolean;
  edit?: Translation;
  /** Hears of a variable that a closure's new code has no place for. The value is whole once all is unpacked. */
  onDropped?(name: string, value: unknown, site: Site): void;
}

export interface Unpacked {
  /** By node. The first is the value itself. */
  objects: object[];
  /** What each of the snapshot's names stands for now. */
  named: Named[];
  /** Freezes again what was frozen. Until then a reload can add fields. */
  lock(): void;
}

/** Makes a packed value again, with names and sites standing for what `scope` has under them. */
export function unpack(
  snapshot: Snapshot,
  scope: ModuleScope,
  options: UnpackOptions = {},
): Unpacked {
  if (snapshot.obstacle && !snapshot.scope) throw new CannotRestore(snapshot.obstacle);
  return new Unpacker(snapshot, scope, options).unpack();
}

/** The same snapshot as one of `scope`, if the edit has changed none of its names and sites. It then holds on to no old code. */
export function rebase(
  snapshot: Snapshot,
  scope: ModuleScope,
  edit: Translation,
): Snapshot | undefined {
  const { names, shapes } = new NodeReader(snapshot);
  const named = resolveNames(names, snapshot, scope, edit);
  const plans = snapshot.sites!.map((site, at) =>
    site && !scope.scripts.includes(site.script)
      ? edit.planFor(site, shapes[at])
      : site && plainPlan(site, shapes[at]),
  );
  const isSame = (plan: Plan | undefined, at: number): boolean =>
    !plan ||
    (scope.scripts.includes(plan.site.script) &&
      plan.site.id === shapes[at].site &&
      plan.place === shapes[at].place &&
      sameItems(namesAt(plan.site, plan.place), shapes[at].names!) &&
      plan.sources.every(({ from, beside }, index) => from === index && beside === undefined) &&
      plan.site.info.mutable === snapshot.sites![at]!.info.mutable);
  const isKept = ({ step, value }: Named, at: number): boolean =>
    step === names[at][1] && !scope.orphans.has(value);
  if (
    !named.every(isKept) ||
    !plans.every(isSame) ||
    snapshot.troubles!.some(({ isLeftOver }) => isLeftOver)
  )
    return undefined;
  return { ...snapshot, scope, named, sites: plans.map((plan) => plan?.site), isRebased: true };
}

/** What the nodes of one shape need, worked out once. */
interface Prepared extends Shape {
  type: Kind;
  prototype?: object;
  /** Makes an instance that has #private members. */
  blank?(plain: object): object;
  plan?: Plan;
  /** The keys themselves. A symbol's may be a node. */
  fields?: PropertyKey[];
}

class Unpacker {
  /** This keeps the optimised code alive, as `Packer.idle` does. */
  static readonly idle = new Unpacker({ json: "[[],[]]", buffers: [] }, undefined as never, {});

  private readonly nodes: NodeReader;
  private readonly named: Named[];
  private readonly originals: object[];
  private readonly objects: object[];
  private readonly prepared: Prepared[] = [];
  /** By node, what is left to do for a closure that has been made. */
  private readonly fills = new Map<number, () => void>();
  private readonly drops: (() => void)[] = [];
  private readonly locks: [object, Prepared][] = [];
  /** Whether every object can be the one that it was. Closures then stay too, since all that they have captured does. */
  private readonly keepsAll: boolean;
  private remaker: Remaker | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly scope: ModuleScope,
    private readonly options: UnpackOptions,
  ) {
    const nodes = (this.nodes = new NodeReader(snapshot));
    this.named =
      snapshot.scope === scope
        ? snapshot.named!
        : resolveNames(nodes.names, snapshot, scope, options.edit);
    this.originals = snapshot.objects ?? [];
    this.objects = new Array(nodes.count);
    const canStay = (object: object, id: number): boolean => {
      const { kind, lock } = nodes.shapes[nodes.shapeOf(id)];
      // A native generator cannot go back.
      return (
        kind !== "Frame" &&
        (kind === "Proxy" || kind === "Symbol" || !!lock || Object.isExtensible(object))
      );
    };
    this.keepsAll =
      snapshot.scope === scope &&
      !snapshot.isRebased &&
      !options.asCopy &&
      !!snapshot.objects?.every(canStay);
  }

  unpack(): Unpacked {
    const { objects, named, locks } = this;
    this.nodes.forEach((node, id) => this.fill(node, id));
    for (const tell of this.drops) tell();
    return {
      objects,
      named,
      lock: () => locks.splice(0).forEach(([object, shape]) => lock(object, shape)),
    };
  }

  private readonly read = (cell: Cell): unknown => {
    if (typeof cell !== "object" || cell === null) return cell;
    if (typeof cell[0] === "number") return this.objectAt(cell[0]);
    switch (cell[0]) {
      case "undefined":
        return undefined;
      case "number":
        return Number(cell[1]);
      case "bigint":
        return BigInt(cell[1]);
      case "symbol":
        return Symbol.for(cell[1]);
      case "named": {
        const named = this.named[cell[1]];
        if (!named.value)
          throw new CannotRestore(`it holds ${describe(named)}, which the code no longer has`);
        return named.value;
      }
      case "kept":
        return this.snapshot.kept![cell[1]];
    }
  };

  private objectAt(id: number): object {
    return (this.objects[id] ??= this.create(id));
  }

  private prepare(index: number): Prepared {
    const shape = this.nodes.shapes[index];
    if (!Object.hasOwn(KINDS, shape.kind)) throw new CannotRestore(`it holds a ${shape.kind}`);
    // All get the same fields in the same order, or V8 would have to look each field up for every node.
    const { kind, keys, hidden, readOnly, permanent, lock, names } = shape;
    const prepared: Prepared = {
      kind,
      keys,
      hidden,
      readOnly,
      permanent,
      lock,
      names,
      type: KINDS[kind as KindName],
      prototype: undefined,
      blank: undefined,
      plan: undefined,
      fields: undefined,
    };
    prepared.prototype = shape.proto === undefined ? undefined : (this.read(shape.proto) as object);
    if (shape.site) prepared.plan = this.planFor(shape, this.snapshot.sites?.[index]);
    else if (prepared.prototype) prepared.blank = blankMaker(prepared.prototype);
    return (this.prepared[index] ??= prepared);
  }

  private planFor(shape: Shape, site: Site | undefined): Plan {
    const { scope, snapshot, options } = this;
    if (site && options.edit && !scope.scripts.includes(site.script))
      return options.edit.planFor(site, shape);
    const stays =
      site && (snapshot.scope === scope || !snapshot.scope!.scripts.includes(site.script));
    const plan = plainPlan(stays ? site : scope.site(shape.site!), shape);
    if (plan) return plan;
    const owner = shape.site!.split(":")[0] || "the top level";
    throw new CannotRestore(`it holds a function from ${owner}, which the code no longer has`);
  }

  private create(id: number): object {
    const { nodes, read, options } = this;
    const original = this.originals[id];
    const shape = this.prepared[nodes.shapeOf(id)] ?? this.prepare(nodes.shapeOf(id));
    const { type, prototype, blank, plan } = shape;
    // A reload may have given it a newer class since.
    if (this.keepsAll) return prototype ? withPrototype(original, prototype) : original;
    // Making the prototype may have made this object, through a class's variables.
    if (this.objects[id]) return this.objects[id];
    if (original && (type === KINDS.Held || type === KINDS.Symbol)) return original;
    const cells = nodes.peek(id).slice(1 + shape.keys.length) as Cell[];
    if (plan) {
      const { made, fill } = (this.remaker ??= new Remaker(nodes, this.scope, read)).make(
        plan,
        cells,
        prototype,
      );
      this.fills.set(id, fill);
      for (const at of plan.dropped ?? [])
        this.drops.push(() =>
          options.onDropped?.(shape.names![at], this.remaker!.valueAt(cells[at]), plan.site),
        );
      return made;
    }
    if (type === KINDS.Variable) return this.variable(cells);
    const item = (at: number): unknown =>
      type === KINDS.ArrayBuffer ? this.snapshot.buffers[cells[0] as number] : read(cells[at]);
    const fits = original && !options.asCopy && this.fits(original, shape, item);
    let object = fits
      ? original
      : prototype && type === KINDS.Object
        ? Object.create(prototype)
        : type.make(item as never, cells.length);
    if (prototype) withPrototype(object, prototype);
    if (blank && !fits) object = blank(object);
    return object;
  }

  /** Whether an object that exists can be given a node's contents. */
  private fits(
    original: object,
    { type, prototype, blank, permanent }: Prepared,
    item: (at: number) => unknown,
  ): boolean {
    if (type.prototype === undefined && type !== KINDS.Bare) return false;
    if (!Object.isExtensible(original) || permanent) return false;
    const before = Object.getPrototypeOf(original);
    // Nothing but its own class can give an object #private members, or take them away.
    if (prototype && before !== prototype && (blank || blankMaker(before))) return false;
    if (type === KINDS.ArrayBuffer)
      return (original as ArrayBuffer).byteLength === (item(0) as Uint8Array).length;
    return type.holds !== "numbers" || (original as Uint8Array).buffer === item(0);
  }

  /** A variable that the module scope has too is that very one. */
  private variable([, place, name]: Cell[]): SharedVariable {
    const variable = new SharedVariable();
    if (!Array.isArray(place) || place[0] !== "named" || this.options.asCopy) return variable;
    const [home, before] = [this.named[place[1]].value, this.snapshot.named?.[place[1]]];
    const now =
      (before && this.options.edit?.variableName(before, name as string)) ?? (name as string);
    const at = home instanceof Variables ? indexOfName(home.names, now) : -1;
    return at >= 0 && (home as Variables).isMutable(at)
      ? variable.standFor(home as Variables, at)
      : variable;
  }

  private fill(node: Node, id: number): void {
    const { read } = this;
    const object = this.objectAt(id) as Record<PropertyKey, unknown> | undefined;
    const shape = this.prepared[node[0]] ?? this.prepare(node[0]);
    const { type, hidden, prototype, blank } = shape;
    const isOriginal = object === this.originals[id];
    // An edit may have removed the method that a node stands for.
    if (!object || (isOriginal && this.options.asCopy)) return;
    if (this.originals[id] && !isOriginal && type !== KINDS.Symbol)
      noteCopy(object, this.originals[id]);
    const keys = (shape.fields ??= shape.keys.map(read) as PropertyKey[]);
    if (type !== KINDS.Object && !(isOriginal && shape.lock === "freeze" && type === KINDS.Array))
      this.fillItems(object, type, node, 1 + keys.length);
    this.fills.get(id)?.();
    const hasOthers = (isOriginal || blank) && type !== KINDS.Closure;
    const present = hasOthers ? dropOtherFields(object, type.keys(object), keys) : 0;
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      const cell = node[1 + index];
      const enumerable = !hidden?.includes(index);
      if (Array.isArray(cell) && cell[0] === "accessor") {
        const [get, set] = [read(cell[1]), read(cell[2])] as (() => unknown)[];
        Reflect.defineProperty(object, key, { get, set, enumerable, configurable: true });
        continue;
      }
      const value = read(cell);
      if (index < present && !(typeof key === "symbol" && isPrivateKey(key))) {
        put(object, key, value);
      } else if (
        type === KINDS.Object &&
        !prototype &&
        index < ASSIGNED_FIELDS &&
        enumerable &&
        key !== "__proto__"
      )
        object[key] = value;
      else if (value !== undefined || enumerable || type.prototype !== undefined)
        defineField(object, key, value, enumerable);
    }
    if (shape.lock || shape.readOnly || shape.permanent) this.locks.push([object, shape]);
  }

  private fillItems(object: object, type: Kind, node: Node, at: number): void {
    if (type === KINDS.Array) {
      const array = object as unknown[];
      // A sparse array's elements follow as fields.
      if (node.length === at + 1) array.length = 0;
      for (let i = 0; at + 1 + i < node.length; i++) {
        const value = this.read(node[at + 1 + i]);
        if (i < array.length) put(array, i, value);
        else array[i] = value;
      }
      if (array.length !== node[at]) array.length = node[at] as number;
    } else if (type === KINDS.ArrayBuffer)
      type.fill!(object, [this.snapshot.buffers[node[at] as number]]);
    else if (type === KINDS.Variable) {
      // One that the module scope has is set with its other changes.
      if (node.length === at + 1 || !(object as SharedVariable).hasHome)
        type.fill!(object, [this.read(node[at])]);
    } else type.fill?.(object, (node.slice(at) as Cell[]).map(this.read));
  }
}

/** Gives a field its value, even if play has made that field read-only. */
function put(object: object, key: PropertyKey, value: unknown): void {
  "use strict";
  if (value !== undefined && Object.is((object as Record<PropertyKey, unknown>)[key], value))
    return;
  try {
    // An assignment takes a fraction of the time of `Reflect.set`. In strict mode it throws where it fails.
    (object as Record<PropertyKey, unknown>)[key] = value;
  } catch {
    defineField(object, key, value);
  }
}

function withPrototype(object: object, prototype: object): object {
  return Object.getPrototypeOf(object) === prototype
    ? object
    : Object.setPrototypeOf(object, prototype);
}

function lock(
  object: object,
  { fields, readOnly = [], permanent = [], lock: how }: Prepared,
): void {
  const set = (at: number, attribute: PropertyDescriptor): unknown =>
    Object.hasOwn(object, fields![at]) && Reflect.defineProperty(object, fields![at], attribute);
  for (const at of readOnly) set(at, { writable: false });
  for (const at of permanent) set(at, { configurable: false });
  if (how === "freeze" || how === "seal" || how === "preventExtensions")
    (Object[how] as (object: object) => void)(object);
}

/** Deletes an object's fields from the first that is not the one in `keys`, and returns how many are left. */
function dropOtherFields(object: object, own: PropertyKey[], keys: PropertyKey[]): number {
  if (sameKeys(own, keys)) return own.length;
  let same = 0;
  while (same < own.length && own[same] === keys[same]) same++;
  for (const key of own.slice(same).reverse()) Reflect.deleteProperty(object, key);
  return same;
}

/** Finds what names stand for in another scope than the one that gave them. What that lacks stays as it was. */
function resolveNames(
  names: Name[],
  snapshot: Snapshot,
  scope: ModuleScope,
  edit?: Renames,
): Named[] {
  const found: (Named | undefined)[] = [];
  const all: Named[] = [];
  for (const [index, [parent, step]] of names.entries()) {
    const before = snapshot.named?.[index];
    const named =
      parent < 0 || found[parent] ? scope.find(found[parent], step, edit, before) : undefined;
    found.push(named);
    if (named && (!before || isAlike(named.value, before.value))) all.push(named);
    else if (!before) all.push({ parent: all[parent], step } as Named);
    else {
      if (!scope.nameOf(before.value)) scope.orphans.set(before.value, before);
      all.push(scope.nameOf(before.value)!);
    }
  }
  return all;
}
