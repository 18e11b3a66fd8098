import { randomBytes } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { realpath, rename, rm, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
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

/** Throws if writing to `path` would replace one of a game's files, also through a link. */
export function checkNotSource(path: string, gameFiles: readonly string[]): void {
  const target = identity(path);
  if (!target) return;
  if (gameFiles.some((file) => identity(file) === target)) {
    throw new Error(
      `The game is built from ${path}, so that file is left alone. Choose another name.`,
    );
  }
  // A build never reads a file that is imported for its types alone.
  if (/\.[cm]?[jt]sx?$/i.test(path)) {
    throw new Error(`${path} is source code, so that file is left alone. Choose another name.`);
  }
}

function identity(path: string): string | undefined {
  const stats = existsSync(path) && statSync(path, { bigint: true });
  return stats ? `${stats.dev}:${stats.ino}` : undefined;
}

/** The write-file-atomic package would take a short write, as to a full disk, for a whole one. */
async function replace(path: string, content: Uint8Array | string, mode?: number): Promise<void> {
  const temporary = `${path}.${randomBytes(4).toString("hex")}`;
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
