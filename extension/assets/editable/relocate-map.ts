import { readJson, writeJson } from "./json-text";

/** A map's file as it must be in another folder. `move` gives the new form of a relative path. */
export function relocateMap(bytes: Uint8Array, move: (path: string) => string): Buffer {
  const original = Buffer.from(bytes);
  return writeJson(movePaths(readJson(original), move), original);
}

function movePaths<Part>(part: Part, move: (path: string) => string): Part {
  if (typeof part !== "object" || part === null) return part;
  if (Array.isArray(part)) return part.map((item) => movePaths(item, move)) as Part;
  const isFile = (part as { type?: unknown }).type === "file";
  const moved = Object.entries(part).map(([key, value]) => {
    const isPath = ["source", "image", "template"].includes(key) || (isFile && key === "value");
    if (isPath && typeof value === "string")
      return [key, value && !/^(\/|\w+:)/.test(value) ? move(value) : value];
    // The members of a class are the author's own, whatever they are called.
    return [key, key === "value" ? value : movePaths(value, move)];
  });
  return Object.fromEntries(moved);
}
