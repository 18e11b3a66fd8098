/** The path of a field or element below `parent`, as it would be written in code. */
export function fieldPath(parent: string, key: string | number): string {
  if (typeof key === "number" || /^\d+$/.test(key)) return `${parent}[${key}]`;
  if (!/^[\p{L}_$][\p{L}\d_$]*$/u.test(key)) return `${parent}[${JSON.stringify(key)}]`;
  return parent ? `${parent}.${key}` : key;
}

/** The path of the value that a Map holds under `key`. */
export function entryPath(parent: string, key: unknown): string {
  const isPrimitive = typeof key === "string" || typeof key === "number";
  return `${parent}.get(${isPrimitive ? JSON.stringify(key) : "…"})`;
}
