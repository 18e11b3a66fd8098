import { Sprite, TileMap } from "../../engine";
import type { ModuleScope } from "../scope/module-scope";
import { describe, type Named } from "../scope/names";
import { dataField, privateField, visibleKeys } from "./contents";
import { behindProxy, elementsOf, entriesOf, KINDS, kindOf } from "./kinds";
import { fieldPath, keyLabel } from "./path";

/** A `$ref` names a deeper value by a number, or a long chain would be mostly paths. */
const MAX_PATH_LENGTH = 200;
/** Shared values are written at each place while that takes no more values than these allow. */
const [FREE_VALUES, MAX_GROWTH] = [100_000, 20];

/** An object of the state. Its children are other objects, or else JSON text. */
interface Node {
  open: string;
  close: string;
  children: [label: string, child: Node | string][];
  /** One for each place that holds it. The first is the nearest to the root, and it is written there. */
  parents: Node[];
  /** Its index among the children of its first parent. */
  index: number;
  /** Undefined if it is too long. */
  path: string | undefined;
}

/**
 * The state as JSON for people and scripts. What JSON lacks becomes an object with a "$" key. The work
 * and the result are linear in the state, however it is linked, and nothing here is recursive.
 */
export function stateToJson(state: object, scope?: ModuleScope): string {
  const nodes = listNodes(state, scope);
  const repeated = findRepeatable(nodes);
  const ids = new Map<Node, number>();
  for (const node of nodes) {
    if (!node.path && node.parents.length > 1 && !repeated.has(node)) ids.set(node, ids.size + 1);
  }

  const parts: string[] = [];
  const todo: (Node | string)[] = [nodes[0]];
  for (let item; (item = todo.pop()) !== undefined;) {
    if (typeof item === "string") {
      parts.push(item);
      continue;
    }
    const id = ids.get(item);
    parts.push(id ? `{"$id":${id},"$value":${item.open}` : item.open);
    todo.push(id ? `${item.close}}` : item.close);
    for (let index = item.children.length - 1; index >= 0; index--) {
      const [label, child] = item.children[index];
      const isWritten =
        typeof child === "string" ||
        repeated.has(child) ||
        (child.parents[0] === item && child.index === index);
      const value = isWritten ? child : JSON.stringify({ $ref: child.path ?? ids.get(child) });
      todo.push(value, index > 0 ? `,${label}` : label);
    }
  }
  return parts.join("");
}

/** All objects of the state, breadth first. */
function listNodes(state: object, scope: ModuleScope | undefined): Node[] {
  const newNode = (path: string | undefined, index: number): Node => {
    return { open: "", close: "", children: [], parents: [], index, path };
  };
  const nodes = new Map([[state, newNode("state", -1)]]);
  for (const [object, node] of nodes) {
    const { tag, items } = contentOf(object);
    const isList = Array.isArray(items);
    [node.open, node.close] = tag ? [`{"${tag}":[`, "]}"] : isList ? ["[", "]"] : ["{", "}"];
    const base = node.path && tag ? fieldPath(node.path, tag) : node.path;
    const fields = (): [string, object][] =>
      visibleKeys(items).map((key) => [
        keyLabel(key),
        privateField(items, key) ? dataField(items, key) : Reflect.get(items, key),
      ]);
    for (const [key, value] of isList ? items.entries() : fields()) {
      if (value === undefined && !isList) continue;
      // The pixels of a sheet, which may be millions, are not written for each frame of it.
      const sheet = object instanceof Sprite && key === "data" && scope?.nameOf(value)?.parent;
      // Nor are the imported cells of a large map.
      const cells =
        object instanceof TileMap &&
        object.edits &&
        ArrayBuffer.isView(value) &&
        scope?.nameOf(value);
      let child: Node | string | undefined =
        sheet || cells
          ? JSON.stringify(
              sheet ? { $pixels: describe(sheet) } : { $cells: describe(cells as Named) },
            )
          : (leafToJson(value) ?? nodes.get(value));
      if (child === undefined) {
        const path = base && fieldPath(base, key);
        child = newNode(
          path && path.length <= MAX_PATH_LENGTH ? path : undefined,
          node.children.length,
        );
        nodes.set(value, child);
      }
      if (typeof child !== "string") child.parents.push(node);
      node.children.push([isList ? "" : `${JSON.stringify(key)}:`, child]);
    }
  }
  return [...nodes.values()];
}

/** The nodes to write in full wherever they are held: those that lead to no cycle, if that is affordable. */
function findRepeatable(nodes: Node[]): ReadonlyMap<Node, number> {
  const sizes = new Map<Node, number>();
  const sizeOf = ({ children }: Node): number =>
    children.reduce((sum, [, child]) => sum + (sizes.get(child as Node) ?? 1), 1);
  const unsized = new Map(
    nodes.map((node) => [
      node,
      node.children.filter(([, child]) => typeof child !== "string").length,
    ]),
  );
  // Sizes are worked out from the leaves up. Whatever leads to a cycle never gets its turn.
  const ready = nodes.filter((node) => unsized.get(node) === 0);
  for (const node of ready) {
    sizes.set(node, sizeOf(node));
    for (const parent of node.parents) {
      unsized.set(parent, unsized.get(parent)! - 1);
      if (unsized.get(parent) === 0) ready.push(parent);
    }
  }
  const writtenOnce = nodes.filter((node) => node === nodes[0] || !sizes.has(node));
  const written = writtenOnce.reduce((sum, node) => sum + sizeOf(node), 0);
  const distinct = nodes.reduce((sum, { children }) => sum + children.length, 0);
  return written <= FREE_VALUES + MAX_GROWTH * distinct ? sizes : new Map();
}

function contentOf(object: object): { tag?: string; items: unknown[] | object } {
  // A proxy's fields are read through it, as the game would read them.
  const target = behindProxy(object);
  const kind = kindOf(target);
  if (kind === KINDS.Array || kind.isWeak) return { items: object };
  if (kind === KINDS.Map) return { tag: "$map", items: entriesOf(target) };
  if (kind === KINDS.Generator) return { tag: "$generator", items: entriesOf(target) };
  const items = elementsOf(target, kind);
  return items
    ? { tag: kind === KINDS.Set ? "$set" : `$${kind.name}`, items: Array.from(items) }
    : { items: object };
}

/** Undefined for a value that holds others. */
function leafToJson(value: unknown): string | undefined {
  const tagged = (tag: string, text: string): string => JSON.stringify({ [tag]: text });
  if (typeof value === "number" && !Number.isFinite(value)) return tagged("$number", `${value}`);
  if (typeof value === "bigint") return tagged("$bigint", `${value}`);
  if (typeof value === "function") return tagged("$function", value.name);
  if (typeof value === "symbol") return tagged("$symbol", value.description ?? "");
  if (value instanceof Date) return tagged("$date", value.toJSON());
  if (value instanceof RegExp) return tagged("$regexp", String(value));
  return typeof value === "object" && value !== null ? undefined : JSON.stringify(value ?? null);
}
