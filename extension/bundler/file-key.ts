import { createHash } from "node:crypto";

/** What a script calls a file, given its path from the game's folder. */
export function fileKey(path: string): string {
  const name = path.replaceAll("\\", "/").replace(/.*node_modules\//, "node_modules/");
  return createHash("sha256").update(name).digest("hex").slice(0, 6);
}
