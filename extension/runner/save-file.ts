import { randomBytes } from "node:crypto";
import { readFile, rename } from "node:fs/promises";
import * as v from "valibot";
import writeFileAtomic from "write-file-atomic";

const SAVE_FORMAT = 1;

const VersionSchema = v.object({ format: v.pipe(v.number(), v.integer(), v.minValue(1)) });
const SaveSchema = v.object({
  format: v.literal(SAVE_FORMAT),
  data: v.custom<object>((data) => typeof data === "object" && !!data && !Array.isArray(data)),
});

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
  const content = parseJson(bytes);
  if (v.is(SaveSchema, content)) {
    return new Map(
      Object.entries(content.data).map(([key, value]) => [key, JSON.stringify(value)]),
    );
  }
  if (v.is(VersionSchema, content) && content.format > SAVE_FORMAT) {
    throw new Error(`${path} was written by a newer Framepull. Update the extension to use it.`);
  }
  const aside = `${path}.damaged-${randomBytes(4).toString("hex")}`;
  await rename(path, aside);
  report(`The saved data was damaged, so the game goes on without it. It is kept as ${aside}`);
  return new Map();
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return undefined;
  }
}

/** Replaces the file in one step, so a kill leaves either the old save or the new. */
export function writeSave(path: string, saved: ReadonlyMap<string, string>): Promise<void> {
  const fields = Array.from(saved, ([key, json]) => `${JSON.stringify(key)}:${json}`);
  return writeFileAtomic(path, `{"format":${SAVE_FORMAT},"data":{${fields.join(",")}}}\n`);
}
