import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";

/** Writes a file in one step, so that a failure leaves an existing one as it was. */
export async function writeWhole(path: string, content: Uint8Array | string): Promise<void> {
  try {
    await writeFileAtomic(path, Buffer.from(content));
  } catch (error) {
    // The error's own message names a temporary file, which means nothing to the user.
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot write ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
  }
}
