/** A key as the author knows it. The symbol for a #private name says more, after a space. */
export function keyLabel(key: PropertyKey): string {
  if (typeof key !== "symbol") return String(key);
  return key.description?.startsWith("#")
    ? key.description.split(" ")[0]
    : `[${key.description || "symbol"}]`;
}

/** The path of a field or element below `parent`, as it would be written in code. */
export function fieldPath(parent: string, key: PropertyKey): string {
  if (typeof key === "symbol") return parent + keyLabel(key).replace(/^#/, ".#");
  if (typeof key === "number" || /^\d+$/.test(key)) return `${parent}[${key}]`;
  if (!/^[\p{L}_$][\p{L}\d_$]*$/u.test(key)) return `${parent}[${JSON.stringify(key)}]`;
  return parent ? `${parent}.${key}` : key;
}

/** The path of the value that a Map holds under `key`. */
export function entryPath(parent: string, key: unknown): string {
  const isPrimitive = typeof key === "string" || typeof key === "number";
  return `${parent}.get(${isPrimitive ? JSON.stringify(key) : "…"})`;
}
