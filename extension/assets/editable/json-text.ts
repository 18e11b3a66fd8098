// Writes a value into the JSON text that it was read from. What has not changed keeps its very characters, so diffs stay small.
import { parseTree, type Node } from "jsonc-parser";

/** A tone with all its fields fits, and so does an object of a map that has no properties. */
const MAX_LINE = 160;

/** A list or a long text will grow, so it begins with a line of its own. */
const isSmall = (value: unknown): boolean =>
  typeof value === "string" ? value.length <= 40 : !(value instanceof Object);

/** `text` must be valid JSON. */
export function rewriteJson(text: string, value: unknown): string {
  const root = parseTree(text)!;
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const end = (node: Node): number => node.offset + node.length;
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];
  const anew = (made: unknown, near: Node, width?: number): string =>
    formatJson(made, indentAt(near.offset), width).replaceAll("\n", newline);

  const rewrite = (node: Node, part: unknown, width?: number): string => {
    const { children = [], type } = node;
    if (node.value === part) return text.slice(node.offset, end(node));
    const isList = Array.isArray(part);
    const count = typeof part === "object" && part ? Object.keys(part).length : -1;
    if (count < 0 || type !== (isList ? "array" : "object")) return anew(part, node, width);
    if (count + children.length === 0) return text.slice(node.offset, end(node));
    const isResized = isList && typeof part[0] === "number" && count !== children.length;
    if (count === 0 || children.length === 0 || isResized) return anew(part, node, width);

    const members = isList
      ? itemsOf(children, part)
      : fieldsOf(children, part as Record<string, unknown>);
    const opening = text.slice(node.offset, children[0].offset);
    const gapBefore = (at: number): string =>
      at === 0
        ? opening
        : at > 0 && at < children.length
          ? text.slice(end(children[at - 1]), children[at].offset)
          : spare;
    const spare =
      children.length > 1 ? gapBefore(children.length - 1) : `,${opening.slice(1) || " "}`;
    return (
      members.map((member, at) => gapBefore(at) + member).join("") +
      text.slice(end(children.at(-1)!), end(node))
    );
  };

  /** An item is known by its id or its name, and otherwise by its place. */
  const itemsOf = (nodes: Node[], items: unknown[]): string[] => {
    const keyOf = (read: (field: string) => unknown): unknown => read("id") ?? read("name");
    const byKey = new Map<unknown, Node>();
    for (const node of nodes) {
      if (node.type !== "object") continue;
      const key = keyOf(
        (field) =>
          node.children!.find(({ children }) => children![0].value === field)?.children![1].value,
      );
      byKey.set(key, byKey.has(key) ? undefined! : node);
    }
    return items.map((item, at) => {
      const key = keyOf((field) => (item as Record<string, unknown> | null)?.[field]);
      const isNew = key !== undefined && !byKey.has(key) && items.length !== nodes.length;
      const node =
        (key === undefined ? undefined : byKey.get(key)) ?? (isNew ? undefined : nodes[at]);
      return node ? rewrite(node, item) : anew(item, nodes.at(-1)!);
    });
  };

  const fieldsOf = (nodes: Node[], record: Record<string, unknown>): string[] => {
    const added = new Set(Object.keys(record));
    const kept = nodes.flatMap((node) => {
      const [key, old] = node.children!;
      added.delete(key.value);
      if (!Object.hasOwn(record, key.value)) return [];
      return (
        text.slice(node.offset, old.offset) +
        rewrite(old, record[key.value], record.width as number)
      );
    });
    return [
      ...kept,
      ...[...added].map((key) => `${JSON.stringify(key)}: ${anew(record[key], nodes.at(-1)!)}`),
    ];
  };

  return text.slice(0, root.offset) + rewrite(root, value) + text.slice(end(root));
}

/** Short, flat objects take one line, and so does each row of a list of numbers whose owner has a `width`. */
export function formatJson(value: unknown, indent: string = "", width?: number): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  let lines: string[];
  if (!Array.isArray(value)) {
    const { width: own } = value as { width?: number };
    lines = Object.entries(value).map(
      ([key, each]) => `${JSON.stringify(key)}: ${formatJson(each, inner, own)}`,
    );
    const line = `{ ${lines.join(", ")} }`;
    const fits = lines.length > 0 && inner.length + line.length <= MAX_LINE;
    if (fits && Object.values(value).every(isSmall)) return line;
  } else if (width! >= 1 && value.every(Number.isInteger)) {
    lines = Array.from({ length: Math.ceil(value.length / width!) }, (_, row) =>
      value.slice(row * width!, (row + 1) * width!).join(", "),
    );
  } else lines = value.map((item) => formatJson(item, inner));
  return lines.length === 0
    ? open + close
    : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** Throws an error that has the line of a slip. */
export function readJson(bytes: Buffer): unknown {
  const text = textOf(bytes).replace(/^\ufeff/, "");
  try {
    return JSON.parse(text);
  } catch (error) {
    const at = /position (\d+)/.exec((error as Error).message)?.[1];
    throw new Error(
      `this is not valid JSON${at ? `, in line ${text.slice(0, +at).split("\n").length}` : ""}.`,
    );
  }
}

/** An empty `original` is a new file. */
export function writeJson(value: unknown, original: Buffer): Buffer {
  const [, mark = "", text] = /^(\ufeff)?([^]*)$/.exec(textOf(original))!;
  return Buffer.from(mark + (text.trim() ? rewriteJson(text, value) : `${formatJson(value)}\n`));
}

function textOf(bytes: Buffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error("this is not UTF-8 text. Save it with that encoding.");
  }
}
