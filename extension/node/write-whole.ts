import { statSync } from "node:fs";
import { realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";
import { removeAbandoned, temporaryIn } from "./temporary-files";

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
    const { code, errno } = error as NodeJS.ErrnoException;
    throw Object.assign(new Error(`Cannot write ${path}: ${systemReason(error)}.`), {
      code,
      errno,
    });
  }
}

/** Why the system refused a call, without the call's name and paths. */
export function systemReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** The write-file-atomic package would take a short write, as to a full disk, for a whole one. */
async function replace(path: string, content: Uint8Array | string, mode?: number): Promise<void> {
  await removeAbandoned(dirname(path));
  const temporary = temporaryIn(dirname(path));
  try {
    await writeFile(temporary, content, { mode, flush: true });
    await renameSoon(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Renames a file, and waits if the system refuses for a moment, as while a virus scanner has it open. */
export async function renameSoon(from: string, to: string): Promise<void> {
  for (const waitMs of [20, 80, 300]) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!["EPERM", "EBUSY"].includes((error as NodeJS.ErrnoException).code!)) throw error;
      await sleep(waitMs);
    }
  }
  await rename(from, to);
}
