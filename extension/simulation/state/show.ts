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
  /** `key` is the child's index, its key in a Map, or the key of its field. */
  at(index: number): { label: string; key: unknown; value: unknown };
}

export function childrenOf(value: unknown): Children {
  const object = behindProxy(value);
  const items = isReference(object) ? elementsOf(object) : [];
  if (items)
    return {
      count: items.length,
      isList: true,
      at: (i) => ({ label: `${i}`, key: i, value: items[i] }),
    };
  // What a generator holds for a loop is no variable of the author's.
  const entries = entriesOf(object as object).filter(
    ([key]) => object instanceof Map || !/^(\(\d+\)$|__fp)/.test(String(key)),
  );
  const label = (key: unknown): string => {
    if (!(object instanceof Map)) return keyLabel(key as PropertyKey);
    return typeof key === "string" ? JSON.stringify(key) : brief(key);
  };
  return {
    count: entries.length,
    // An object that is a key of a Map has no name to go by.
    isList: object instanceof Map && entries.some(([key]) => isReference(key)),
    at: (i) => ({ label: label(entries[i][0]), key: entries[i][0], value: entries[i][1] }),
  };
}

/** A long fraction with three decimals, or three digits if it is small. Zeros stay, so 0.9999999 is "1.00" and not "1". */
export function rounded(value: number): string {
  const short = Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(3);
  return short.length < String(value).length ? short : String(value);
}

function brief(shown: unknown, showNumber: (value: number) => string = String): string {
  const value = behindProxy(shown);
  if (typeof value === "number") return showNumber(value);
  if (typeof value === "string") return JSON.stringify(shorten(value));
  if (typeof value === "function") return `function ${value.name}`.trim();
  if (!isObject(value)) return String(value);
  const kind = kindOf(value);
  if (kind === KINDS.Generator) {
    const frame = kind.items(value)[0] as Frame | undefined;
    return frame ? `generator ${frame.site.info.name}`.trim() : "finished generator";
  }
  if (kind === KINDS.Date || kind === KINDS.RegExp) return String(value);
  // The bundler calls a class that refers to itself `_TileMap`.
  const name = String(Object.getPrototypeOf(value)?.constructor?.name ?? "Object").replace(
    /^_(?=\p{Lu})/u,
    "",
  );
  if (kind.holds === "pairs") return `${name}(${kind.items(value).length / 2})`;
  const size = elementsOf(value, kind)?.length;
  return size !== undefined ? `${name}(${size})` : name === "Object" ? "{…}" : name;
}

export function preview(value: unknown, showNumber?: (value: number) => string): string {
  const { count, isList, at } = childrenOf(value);
  const isCollection = [Map, Set].some((type) => behindProxy(value) instanceof type);
  if (isCollection || typeof value === "function") return brief(value);
  if (count === 0)
    return isObject(value) ? brief(value).replace("…", "") : brief(value, showNumber);
  const parts = Array.from({ length: Math.min(count, FIELDS_PREVIEWED) }, (_, index) => {
    const child = at(index);
    const text = brief(child.value, showNumber);
    return isList ? text : `${child.label}: ${text}`;
  });
  if (count > parts.length) parts.push("…");
  const contents = isList ? `[${parts.join(", ")}]` : `{ ${parts.join(", ")} }`;
  return shorten(`${brief(value).replace("{…}", "")} ${contents}`.trim());
}

function shorten(text: string): string {
  return text.length > MAX_PREVIEW_LENGTH ? `${text.slice(0, MAX_PREVIEW_LENGTH)}…` : text;
}
