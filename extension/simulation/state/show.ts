// Values in a few words, for the Game State view and for notices.
import type { Frame } from "../scope/generators";
import { isObject, isReference } from "./contents";
import { behindProxy, elementsOf, entriesOf, KINDS, kindOf } from "./kinds";
import { keyLabel } from "./path";

const MAX_PREVIEW_LENGTH = 80;
const FIELDS_PREVIEWED = 6;

/** The children of a value, by their place. */
export interface Children {
  count: number;
  /** Whether they go by their places, and not by their names. */
  isList: boolean;
  at(index: number): { label: string; value: unknown };
}

export function childrenOf(value: unknown): Children {
  const object = behindProxy(value);
  const items = isReference(object) ? elementsOf(object) : [];
  if (items)
    return { count: items.length, isList: true, at: (i) => ({ label: `${i}`, value: items[i] }) };
  // What a generator holds for a loop is no variable of the author's.
  const entries = entriesOf(object as object).filter(
    ([key]) => object instanceof Map || !/^(\(\d+\)$|__fp)/.test(String(key)),
  );
  const label = object instanceof Map ? brief : (key: unknown) => keyLabel(key as PropertyKey);
  return {
    count: entries.length,
    isList: object instanceof Map,
    at: (i) => ({ label: label(entries[i][0]), value: entries[i][1] }),
  };
}

function brief(shown: unknown): string {
  const value = behindProxy(shown);
  if (typeof value === "string") return JSON.stringify(shorten(value));
  if (typeof value === "function") return `function ${value.name}`.trim();
  if (!isObject(value)) return String(value);
  const kind = kindOf(value);
  if (kind === KINDS.Generator) {
    const frame = kind.items(value)[0] as Frame | undefined;
    return frame ? `generator ${frame.site.info.name}`.trim() : "finished generator";
  }
  if (kind === KINDS.Date || kind === KINDS.RegExp) return String(value);
  const { name = "Object" } = Object.getPrototypeOf(value)?.constructor ?? {};
  if (kind.holds === "pairs") return `${name}(${kind.items(value).length / 2})`;
  const size = elementsOf(value, kind)?.length;
  return size !== undefined ? `${name}(${size})` : name === "Object" ? "{…}" : name;
}

export function preview(value: unknown): string {
  const { count, isList, at } = childrenOf(value);
  const isCollection = [Map, Set].some((type) => behindProxy(value) instanceof type);
  if (isCollection || typeof value === "function") return brief(value);
  if (count === 0) return isObject(value) ? brief(value).replace("…", "") : brief(value);
  const parts = Array.from({ length: Math.min(count, FIELDS_PREVIEWED) }, (_, index) => {
    const child = at(index);
    return isList ? brief(child.value) : `${child.label}: ${brief(child.value)}`;
  });
  if (count > parts.length) parts.push("…");
  const contents = isList ? `[${parts.join(", ")}]` : `{ ${parts.join(", ")} }`;
  return shorten(`${brief(value).replace("{…}", "")} ${contents}`.trim());
}

function shorten(text: string): string {
  return text.length > MAX_PREVIEW_LENGTH ? `${text.slice(0, MAX_PREVIEW_LENGTH)}…` : text;
}
