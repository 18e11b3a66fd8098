import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { realpath, rename, rm, writeFile } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";

/** Writes a file in one step, so that a failure or a kill leaves an existing one as it was. */
export async function writeWhole(path: string, content: Uint8Array | string): Promise<void> {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    if (!old) await replace(path, content);
    else if (old.isFile()) await replace(await realpath(path), content, old.mode);
    // A pipe or a device is written to, not replaced.
    else await writeFile(path, content);
  } catch (error) {
    // The error's own message names a temporary file, which means nothing to the user.
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot write ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
  }
}

/** The write-file-atomic package would take a short write, as to a full disk, for a whole one. */
async function replace(path: string, content: Uint8Array | string, mode?: number): Promise<void> {
  const temporary = `${path}.${randomBytes(4).toString("hex")}`;
  try {
    await writeFile(temporary, content, { mode, flush: true });
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}
