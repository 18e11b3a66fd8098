import { isUtf8 } from "node:buffer";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { formatSave, parseSave } from "../../runtime/saves/save-format";
import { renameSoon, writeWhole } from "../write-whole";

/**
 * Reads a save as JSON text by key, or undefined if there is none. A file that cannot be read, or that
 * a later release wrote, throws, so that nothing is written over it.
 */
export async function readSave(path: string): Promise<Map<string, string> | "damaged" | undefined> {
  let bytes: Buffer;
  try {
    bytes = await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
  const content = isUtf8(bytes) ? parseSave(new TextDecoder().decode(bytes)) : "damaged";
  if (content !== "newer") return content;
  throw new Error("it was written by a newer Framepull, so update the extension to use it");
}

/** Replaces the file in one step, so a kill leaves either the old save or the new. */
export function writeSave(path: string, saved: ReadonlyMap<string, string>): Promise<void> {
  return writeWhole(path, formatSave(saved));
}

/** Renames a save that is in the way, and returns its new path. No save is ever deleted. */
export async function setAside(path: string, why: "damaged" | "replaced"): Promise<string> {
  const aside = `${path}.${why}-${randomBytes(4).toString("hex")}`;
  await renameSoon(path, aside);
  return aside;
}
