// A process that is killed cannot remove its temporary file. The name says whose the file is, so that a later write can.
import { createHash, randomBytes } from "node:crypto";
import { lstat, readdir, rm } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";

const MACHINE = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
const NAME = /^\.framepull-([\da-f]{8})-(\d+)-[\da-f]{8}\.tmp$/;
/** Up to version 0.3.0, the temporary file of a player's save was called like `blocks.json.5f3a09c1`. */
const OLD_SAVE_NAME = /\.json\.[\da-f]{8}$/;
/** No write takes this long. It settles a file from another machine, or one whose process id is in use again. */
const MAX_AGE_MS = 10 * 60 * 1000;

export function temporaryIn(folder: string): string {
  return join(folder, `.framepull-${MACHINE}-${process.pid}-${randomBytes(4).toString("hex")}.tmp`);
}

/** Removes the temporary files that no process is writing. It never fails, since the caller's own work matters more. */
export async function removeAbandoned(folder: string, holdsSaves: boolean = false): Promise<void> {
  const remove = async (name: string): Promise<void> => {
    const [path, [, machine, pid] = []] = [join(folder, name), NAME.exec(name) ?? undefined];
    const hasDied = machine === MACHINE && !isRunning(Number(pid));
    if (hasDied || Date.now() - (await lstat(path)).mtimeMs > MAX_AGE_MS) await rm(path);
  };
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(
    names.filter((name) => NAME.test(name) || (holdsSaves && OLD_SAVE_NAME.test(name))).map(remove),
  );
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
