import { readFile, stat } from "node:fs/promises";
import { MAX_ASSET_BYTES, MB } from "../protocol/limits";

export async function readInput(path: string): Promise<Buffer> {
  if ((await stat(path)).size <= MAX_ASSET_BYTES) return readFile(path);
  throw new Error(`the file is larger than the limit of ${MAX_ASSET_BYTES / MB} MB.`);
}

/** Drops a byte order mark, which would shift the columns of the first line. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("the file is not UTF-8. Save it with that encoding.");
  }
}
