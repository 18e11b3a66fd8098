/** Drops a byte order mark, which would shift the columns of the first line. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("the file is not UTF-8. Save it with that encoding.");
  }
}
