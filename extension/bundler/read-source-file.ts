import { readFile, stat } from "node:fs/promises";
import { MAX_ASSET_BYTES, MB } from "../protocol/limits";

export async function readSourceFile(path: string): Promise<Buffer> {
  if ((await stat(path)).size <= MAX_ASSET_BYTES) return readFile(path);
  throw new Error(`the file is larger than the limit of ${MAX_ASSET_BYTES / MB} MB.`);
}
