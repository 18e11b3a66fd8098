/** For a map that is saved in another folder. `move` gives the new form of a path. */
export function relocateMap<Part>(part: Part, move: (path: string) => string): Part {
  if (typeof part !== "object" || part === null || ArrayBuffer.isView(part)) return part;
  if (Array.isArray(part)) return part.map((item) => relocateMap(item, move)) as Part;
  const isFile = (part as { type?: unknown }).type === "file";
  const moved = Object.entries(part).map(([key, value]) => {
    const isPath = ["source", "image", "template"].includes(key) || (isFile && key === "value");
    if (isPath && typeof value === "string")
      return [key, value && !value.startsWith("data:") ? move(value) : value];
    // The members of a class are the author's own, whatever they are called.
    return [key, key === "value" ? value : relocateMap(value, move)];
  });
  return Object.fromEntries(moved);
}
