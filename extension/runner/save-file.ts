import { isUtf8 } from "node:buffer";
import { randomBytes } from "node:crypto";
import { readFile, rename } from "node:fs/promises";
import { formatSave, parseSave } from "../protocol/save-format";
import { writeWhole } from "./write-whole";

/**
 * Reads a save as JSON text by key. A damaged file is moved aside and reported. A file that cannot
 * be read, or that a later release wrote, throws, so that nothing is written over it.
 */
export async function readSave(
  path: string,
  report: (text: string) => void,
): Promise<Map<string, string>> {
  let bytes: Buffer;
  try {
    bytes = await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return new Map();
    throw error;
  }
  const content = isUtf8(bytes) ? parseSave(new TextDecoder().decode(bytes)) : "damaged";
  if (content instanceof Map) return content;
  if (content === "newer") {
    throw new Error(`${path} was written by a newer Framepull. Update the extension to use it.`);
  }
  const aside = `${path}.damaged-${randomBytes(4).toString("hex")}`;
  await rename(path, aside);
  report(`The saved data was damaged, so the game goes on without it. It is kept as ${aside}`);
  return new Map();
}

/** Replaces the file in one step, so a kill leaves either the old save or the new. */
export function writeSave(path: string, saved: ReadonlyMap<string, string>): Promise<void> {
  return writeWhole(path, formatSave(saved));
}
