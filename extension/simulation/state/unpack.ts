import type { ClassTable } from "./classes";
import type { Snapshot } from "./pack";
import { VIEW_KINDS } from "./packed-format";
import type { Cell, Packed } from "./packed-format";

type ViewClass = new (buffer: ArrayBuffer, offset: number, length: number) => object;

/** Makes a new copy of a packed value. Instances get the prototypes that `classes` has now. */
export function unpack(snapshot: Snapshot, classes: ClassTable): object {
  const [shapes, nodes] = JSON.parse(snapshot.json) as Packed;
  const objects: object[] = new Array(nodes.length);

  const kept = (index: number | undefined, what: string): unknown => {
    if (snapshot.kept && index !== undefined) return snapshot.kept[index];
    throw new Error(`The state holds ${what}, which cannot be carried over.`);
  };

  const read = (cell: Cell): unknown => {
    if (!Array.isArray(cell)) return cell;
    switch (cell[0]) {
      case "undefined":
        return undefined;
      case "number":
        return Number(cell[1]);
      case "bigint":
        return BigInt(cell[1]);
      case "symbol":
        return Symbol.for(cell[1]);
      case "class":
        return classes.get(cell[1]) ?? kept(undefined, `the class ${cell[1]}, now unlisted`);
      case "kept":
      case "accessor":
        return kept(cell[1], "a function or another value that is not data");
      default:
        return (objects[cell[0]] ??= create(cell[0]));
    }
  };

  const create = (id: number): object => {
    const node = nodes[id];
    const { kind, keys, className, prototype } = shapes[node[0]];
    const [first, second, third] = kind === "Object" ? [] : node.slice(1 + keys.length);
    const own =
      className === undefined
        ? undefined
        : (classes.get(className)?.prototype ?? kept(prototype, `a ${className}, now unlisted`));
    if (kind === "Object") return own ? Object.create(own) : {};
    let object: object;
    if (kind === "Bare") object = Object.create(null);
    else if (kind === "Array") object = [];
    else if (kind === "Map") object = new Map();
    else if (kind === "Set") object = new Set();
    else if (kind === "Date") object = new Date(Number(first));
    else if (kind === "RegExp") {
      object = Object.assign(new RegExp(String(first), String(second)), { lastIndex: third });
    } else if (kind === "ArrayBuffer") {
      object = new Uint8Array(snapshot.buffers[first as number]).buffer;
    } else {
      const View = VIEW_KINDS[kind as keyof typeof VIEW_KINDS] as ViewClass;
      const buffer = read(first);
      if (!(buffer instanceof ArrayBuffer)) throw new Error("A typed array has no buffer.");
      object = new View(buffer, second as number, third as number);
    }
    return own ? Object.setPrototypeOf(object, own) : object;
  };

  nodes.forEach((node, id) => {
    const object = read([id]) as Record<string, unknown>;
    const { kind, keys, className } = shapes[node[0]];
    let at = 1 + keys.length;
    // A subclass may override set, add and push, so they are taken from the built-in.
    if (kind === "Map") {
      while (at < node.length) Map.prototype.set.call(object, read(node[at++]), read(node[at++]));
    } else if (kind === "Set") {
      while (at < node.length) Set.prototype.add.call(object, read(node[at++]));
    } else if (kind === "Array") {
      for (let i = at + 1; i < node.length; i++) Array.prototype.push.call(object, read(node[i]));
      object.length = node[at];
    }
    keys.forEach((key, index) => {
      const cell = node[1 + index];
      const value = read(cell);
      if (Array.isArray(cell) && cell[0] === "accessor") {
        Object.defineProperty(object, key, value as PropertyDescriptor);
      } else if (className === undefined && key !== "__proto__") object[key] = value;
      else defineField(object, key, value);
    });
  });
  return objects[0];
}

/** Unlike an assignment, this runs no setter. */
export function defineField(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}
