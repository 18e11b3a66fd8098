import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { MapFiles } from "../assets/tiled/map";
import { DiskNames } from "../paths/on-disk";
import { pathFrom } from "../paths/paths";
import { MAX_ASSET_BYTES, MAX_WAV_BYTES, MB } from "../protocol/limits";

/** Smaller files are read again at each build, which is sure and costs little. */
const LARGE_BYTES = 256 * 1024;
/** A file that was written this shortly before it was read could change again and keep its time. */
const SETTLED_MS = 2000;

/** Reads a game's files. It blocks, which is several times quicker for many small files, and the builder has no other work. */
export class SourceFiles {
  private readonly known = new Map<string, { bytes: Buffer; stamp?: string }>();

  /** While a file's content stays the same, this gives the very same buffer. */
  read(path: string): Buffer {
    const { size, ctimeMs, mtimeMs, ino } = statSync(path);
    const isWav = /\.wav$/i.test(path);
    const limit = isWav ? MAX_WAV_BYTES : MAX_ASSET_BYTES;
    if (size > limit) {
      throw new Error(
        `the file is larger than the limit of ${limit / MB} MB.${isWav ? " Export it as OGG." : ""}`,
      );
    }
    const stamp = `${size} ${ctimeMs} ${mtimeMs} ${ino}`;
    const known = this.known.get(path);
    if (known?.stamp === stamp) return known.bytes;
    const trusts = size > LARGE_BYTES && Date.now() - ctimeMs > SETTLED_MS;
    const fresh = readFileSync(path);
    const bytes = known?.bytes.equals(fresh) ? known.bytes : fresh;
    this.known.set(path, { bytes, stamp: trusts ? stamp : undefined });
    return bytes;
  }
}

/** Finds the files that the map at `mapPath` refers to. `onSought` hears of each, and of whether it is there. */
export function locatorFor(
  mapPath: string,
  onSought: (path: string, exists: boolean) => void,
  disk: DiskNames = new DiskNames(),
): MapFiles["locate"] {
  return (kind, from, reference) => {
    const path = disk.spell(resolve(from, "..", reference));
    const exists = existsSync(path);
    onSought(path, exists);
    if (exists) return path;
    throw new Error(`its ${kind} ${pathFrom(dirname(mapPath), path)} is missing.`);
  };
}
