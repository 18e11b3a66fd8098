import type { StateNode, StatePlace, StateStep } from "../../protocol/queries";
import { dataField, elements, visibleKeys, isObject } from "./contents";
import { keyLabel } from "./path";

/** More children than this are shown in ranges. */
const PAGE = 100;
const MAX_PREVIEW_LENGTH = 80;
const FIELDS_PREVIEWED = 6;

/** The children of an object, by their place. */
interface Children {
  count: number;
  at(index: number): { step: StateStep; label: string; value: unknown };
}

function childrenOf(object: object): Children {
  if (object instanceof Map) {
    const entries = [...object];
    return {
      count: entries.length,
      at: (step) => ({ step, label: brief(entries[step][0]), value: entries[step][1] }),
    };
  }
  const items = elements(object);
  if (items)
    return { count: items.length, at: (step) => ({ step, label: `${step}`, value: items[step] }) };
  const keys = visibleKeys(object);
  return {
    count: keys.length,
    at: (i) => ({
      step: keyLabel(keys[i]),
      label: keyLabel(keys[i]),
      value: dataField(object, keys[i]),
    }),
  };
}

/** One level of the state. A place that is gone has no children. */
export function browseState(state: object, { path, range }: StatePlace): StateNode[] {
  let parent: unknown = state;
  for (const step of path) {
    if (!isObject(parent)) return [];
    if (typeof step === "string")
      parent = dataField(parent, visibleKeys(parent).find((key) => keyLabel(key) === step) ?? step);
    else parent = parent instanceof Map ? [...parent.values()][step] : elements(parent)?.[step];
  }
  if (!isObject(parent)) return [];

  const children = childrenOf(parent);
  const [from, to] = [range?.[0] ?? 0, Math.min(range?.[1] ?? Infinity, children.count)];
  let stride = 1;
  while ((to - from) / stride > PAGE) stride *= PAGE;
  const nodes: StateNode[] = [];
  for (let index = from; index < to; index += stride) {
    if (stride > 1) {
      const label = `[${index} … ${Math.min(index + stride, to) - 1}]`;
      nodes.push({ label, preview: "", place: { path, range: [index, index + stride] } });
      continue;
    }
    const { step, label, value } = children.at(index);
    const opens = isObject(value) && (sizeOf(value) ?? visibleKeys(value).length) > 0;
    nodes.push({
      label,
      preview: preview(value),
      place: opens ? { path: [...path, step] } : undefined,
    });
  }
  return nodes;
}

/** The number of items in a collection. */
function sizeOf(object: object): number | undefined {
  return object instanceof Map || object instanceof Set ? object.size : elements(object)?.length;
}

function brief(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(shorten(value));
  if (typeof value === "function") return `function ${value.name}`;
  if (value instanceof Date || value instanceof RegExp || !isObject(value)) return String(value);
  const [name = "Object", size] = [Object.getPrototypeOf(value)?.constructor?.name, sizeOf(value)];
  if (size !== undefined) return `${name}(${size})`;
  return name === "Object" ? "{…}" : name;
}

function preview(value: unknown): string {
  if (!isObject(value) || [Date, RegExp, Map, Set].some((type) => value instanceof type)) {
    return brief(value);
  }
  const children = childrenOf(value);
  if (children.count === 0) return brief(value).replace("…", "");
  const isList = sizeOf(value) !== undefined;
  const parts = Array.from({ length: Math.min(children.count, FIELDS_PREVIEWED) }, (_, index) => {
    const child = children.at(index);
    return isList ? brief(child.value) : `${child.label}: ${brief(child.value)}`;
  });
  if (children.count > parts.length) parts.push("…");
  const contents = isList ? `[${parts.join(", ")}]` : `{ ${parts.join(", ")} }`;
  return shorten(`${brief(value).replace("{…}", "")} ${contents}`.trim());
}

function shorten(text: string): string {
  return text.length > MAX_PREVIEW_LENGTH ? `${text.slice(0, MAX_PREVIEW_LENGTH)}…` : text;
}
