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
  if (!/^[\p{L}_$][\p{L}\d_$]*(\(\))?$/u.test(key)) return `${parent}[${JSON.stringify(key)}]`;
  return parent ? `${parent}.${key}` : key;
}

/** The path of the value that a Map holds under `key`. */
export function entryPath(parent: string, key: unknown): string {
  const isPrimitive = typeof key === "string" || typeof key === "number";
  return `${parent}.get(${isPrimitive ? JSON.stringify(key) : "…"})`;
}

/** The key of a step that is left out of a path, such as that from an object to its prototype. */
export const SILENT = Symbol("silent");

/** The path of some steps from a world. A change to the module scope goes by what `nameOf` calls the thing that it changes. */
export function pathOf(
  steps: [owner: object, key: unknown][],
  nameOf: (target: unknown, field: PropertyKey | undefined) => string,
): string {
  const isChange = steps.length > 1 && steps[0][1] === "changes";
  return steps.slice(isChange ? 3 : 0).reduce(
    (path, [owner, key]) => {
      if (key === SILENT || key === "" || key === "constructor") return path;
      return owner instanceof Map ? entryPath(path, key) : fieldPath(path, key as PropertyKey);
    },
    isChange ? nameOf(steps[1][1], steps[2]?.[1] as PropertyKey) : "",
  );
}
