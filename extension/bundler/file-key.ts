import { createHash } from "node:crypto";
import { basename } from "node:path";
import { SHORT_KEY_LENGTH } from "../protocol/script";

/** A hash of a file's path from the game's folder, which no other path shares. It is the same in NFC and NFD. */
export function longFileKey(path: string): string {
  return keyAsSpelled(path.normalize());
}

export function keyAsSpelled(path: string): string {
  const name = path.replaceAll("\\", "/").replace(/.*node_modules\//, "node_modules/");
  return digest(name);
}

/** The start of the long key. Two files may have the same. */
export function fileKey(path: string): string {
  return longFileKey(path).slice(0, SHORT_KEY_LENGTH);
}

/** What a script and a save call a picture, a font or a map: its long key, and for messages its name without its folders. */
export function fileId(path: string): string {
  return `${longFileKey(path)}:${encodeURIComponent(basename(path).normalize())}`;
}

export function digest(data: string | NodeJS.ArrayBufferView): string {
  return createHash("sha256").update(data).digest("hex").slice(0, 24);
}
