import { variablesOf } from "../scope/hooks";
import { isAlike, type ModuleScope } from "../scope/module-scope";
import { describe, type Named } from "../scope/names";
import { bytesOf, COLLECTIONS, defineField, keysOf, setItems } from "./contents";
import { NodeReader } from "./node-stream";
import { noteCopy } from "./origins";
import { VIEW_KINDS } from "./packed-format";
import type { Cell, Name, Node } from "./packed-format";
import type { Snapshot } from "./snapshot";

type ViewClass = new (buffer: ArrayBuffer, offset: number, length: number) => object;

/** Assigning is quicker than defining. But V8 turns an object that is assigned more new keys than this into a slow dictionary. */
const ASSIGNED_FIELDS = 12;

export interface Unpacked {
  /** By node. The first is the value itself. */
  objects: object[];
  /** What each of the snapshot's names stands for now. */
  named: Named[];
}

/** An error that says why a snapshot cannot be restored here. */
export class CannotRestore extends Error {}

/**
 * Makes a packed value again, with names standing for what `scope` has under them. With `asCopy`, no
 * object that exists is changed, and the result is only to be looked at: a plain object with its variables stands for each closure.
 */
export function unpack(snapshot: Snapshot, scope: ModuleScope, asCopy: boolean = false): Unpacked {
  if (snapshot.obstacle && !snapshot.scope) throw new CannotRestore(snapshot.obstacle);
  const nodes = new NodeReader(snapshot);
  const { shapes, names } = nodes;
  const named = snapshot.scope === scope ? snapshot.named! : resolve(names, snapshot, scope);
  const renames =
    snapshot.scope && snapshot.scope !== scope ? scope.renamesFrom(snapshot.scope) : undefined;
  const originals = snapshot.objects ?? [];
  const objects: object[] = new Array(nodes.count);

  const listed = (name: string): object => {
    if (scope.classes.has(name)) return scope.classes.get(name)!;
    throw new CannotRestore(`it holds a ${name}, which the game's classes no longer list`);
  };

  const read = (cell: Cell): unknown => {
    if (typeof cell !== "object" || cell === null) return cell;
    switch (cell[0]) {
      case "undefined":
        return undefined;
      case "number":
        return Number(cell[1]);
      case "bigint":
        return BigInt(cell[1]);
      case "symbol":
        // The symbol for a #private name holds the name of its class.
        return Symbol.for(
          cell[1].replace(/(?<=^#.* of class ).*/, (name) => renames?.get(name) ?? name),
        );
      case "class":
        return listed(cell[1]);
      case "named":
        if (!named[cell[1]].value)
          throw new CannotRestore(
            `it holds ${describe(named[cell[1]])}, which the code no longer has`,
          );
        return named[cell[1]].value;
      case "kept":
        return snapshot.kept![cell[1]];
      default:
        return (objects[cell[0] as number] ??= create(cell[0] as number));
    }
  };

  const create = (id: number): object => {
    const node = nodes.peek(id);
    const { kind, keys, className, proto } = shapes[node[0]];
    if (kind === "Held") return asCopy && variablesOf(originals[id]) ? {} : originals[id];
    const listedClass = className === undefined ? undefined : (listed(className) as () => void);
    const own = listedClass?.prototype ?? (proto && read(proto));
    const at = 1 + keys.length;
    let object = asCopy ? undefined : originals[id];
    if (object && !Object.isExtensible(object)) object = undefined;
    if (kind === "Object") object ??= own ? Object.create(own) : {};
    else if (kind === "Bare") object ??= Object.create(null);
    else if (kind === "RegExp") object ??= new RegExp(String(node[at]), String(node[at + 1]));
    else if (kind === "ArrayBuffer") {
      const bytes = snapshot.buffers[node[at] as number];
      if ((object as ArrayBuffer | undefined)?.byteLength !== bytes.length)
        object = new ArrayBuffer(bytes.length);
      bytesOf(object as ArrayBuffer).set(bytes);
    } else if (Object.hasOwn(COLLECTIONS, kind)) {
      object ??= new (COLLECTIONS[kind as "Map"] as new () => object)();
    } else {
      const View = VIEW_KINDS[kind as keyof typeof VIEW_KINDS] as ViewClass;
      const buffer = read(node[at]);
      if (!(buffer instanceof ArrayBuffer)) throw new Error("A typed array has no buffer.");
      if ((object as ArrayBufferView | undefined)?.buffer !== buffer) {
        object = new View(buffer, node[at + 1] as number, node[at + 2] as number);
      }
    }
    return own && Object.getPrototypeOf(object) !== own
      ? Object.setPrototypeOf(object, own)
      : object!;
  };

  const fillContents = (
    object: object,
    kind: string,
    node: Node,
    at: number,
    original: object,
  ): void => {
    const items = (from: number): unknown[] => (node.slice(from) as Cell[]).map(read);
    if (kind === "Array") {
      const array = object as unknown[];
      // A sparse array's elements follow as fields.
      if (node.length === at + 1) array.length = 0;
      for (let i = at + 1; i < node.length; i++) array[i - at - 1] = read(node[i]);
      if (array.length !== node[at]) array.length = node[at] as number;
    } else if (kind === "Held" && !asCopy) variablesOf(object)?.write(items(at));
    else if (kind === "Held") {
      const values = items(at);
      variablesOf(original)!.names.forEach((name, index) =>
        defineField(object, name, values[index]),
      );
    } else if (kind === "Date") setItems(object, [Number(node[at])]);
    else if (kind === "RegExp") (object as RegExp).lastIndex = node[at + 2] as number;
    else if (Object.hasOwn(COLLECTIONS, kind)) setItems(object, items(at));
  };

  if (snapshot.obstacle && !asCopy) scope.takeOver();
  const keysByShape = shapes.map(({ keys }) => keys.map(read) as PropertyKey[]);
  nodes.forEach((node, id) => {
    const object = (objects[id] ??= create(id)) as Record<PropertyKey, unknown>;
    const { kind, hidden, className, proto } = shapes[node[0]];
    const keys = keysByShape[node[0]];
    const isOriginal = object === originals[id];
    if (isOriginal && asCopy) return;
    if (originals[id] && !isOriginal) noteCopy(object, originals[id]);
    if (kind !== "Object") fillContents(object, kind, node, 1 + keys.length, originals[id]);
    const hasFields =
      kind === "Held"
        ? typeof object === "function"
        : kind !== "Array" && !ArrayBuffer.isView(object);
    const present = isOriginal && hasFields ? dropOtherFields(object, keys) : 0;
    const isPlain = !proto && className === undefined;
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      const cell = node[1 + index];
      const enumerable = !hidden?.includes(index);
      if (Array.isArray(cell) && cell[0] === "accessor") {
        const [get, set] = [read(cell[1]), read(cell[2])] as (() => unknown)[];
        Reflect.defineProperty(object, key, { get, set, enumerable, configurable: true });
      } else if (index < present) {
        const value = read(cell);
        if (!Object.is(object[key], value)) Reflect.set(object, key, value);
      } else if (isPlain && index < ASSIGNED_FIELDS && enumerable && key !== "__proto__")
        object[key] = read(cell);
      else defineField(object, key, read(cell), enumerable);
    }
  });
  return { objects, named };
}

/** Deletes an object's fields from the first that is not the one in `keys`, and returns how many are left. */
function dropOtherFields(object: object, keys: PropertyKey[]): number {
  const own = keysOf(object);
  let same = 0;
  while (same < own.length && own[same] === keys[same]) same++;
  for (const key of own.slice(same).reverse()) Reflect.deleteProperty(object, key);
  return same;
}

/** Finds what names stand for in another scope than the one that gave them. What that lacks stays as it was. */
function resolve(names: Name[], snapshot: Snapshot, scope: ModuleScope): Named[] {
  const found: (Named | undefined)[] = [];
  const all: Named[] = [];
  for (const [index, [parent, step]] of names.entries()) {
    const before = snapshot.named?.[index];
    const named =
      parent < 0 || found[parent]
        ? scope.find(found[parent], step, snapshot.scope, before)
        : undefined;
    found.push(named);
    if (named && (!before || isAlike(named.value, before.value))) all.push(named);
    else if (!before) all.push({ parent: all[parent], step } as Named);
    else if (scope.nameOf(before.value)) all.push(scope.nameOf(before.value)!);
    else {
      scope.adopt(before);
      all.push(before);
    }
  }
  return all;
}
