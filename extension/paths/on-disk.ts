// Asks the disk how it spells a path, and which file the path leads to.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { editorSpelling, foldName, isSamePath } from "./paths";

interface Listing {
  /** Undefined for a folder that cannot be listed. */
  names: string[] | undefined;
  byFold: Map<string, string[]>;
}

/**
 * Finds a file whatever the case and the Unicode normalisation of its path, on any system. So a game that was made on
 * Windows or macOS builds on Linux too. It lists each folder once, so make a new one when `isCurrent` is false.
 */
export class DiskNames {
  private readonly listings = new Map<string, Listing>();
  private readonly folders = new Map<string, string>();

  /** `known` is a folder whose path is spelled right, so the folders above it need no listing. */
  constructor(known?: string) {
    for (let at = known; at && !this.folders.has(at); at = dirname(at)) this.folders.set(at, at);
  }

  /** Whether each folder that it has listed still holds the same names. */
  get isCurrent(): boolean {
    return [...this.listings].every(
      ([folder, { names }]) => namesIn(folder)?.join("/") === names?.join("/"),
    );
  }

  /** The path as the disk spells it, or undefined if there is no such file. An exact name comes before any other. */
  find(path: string): string | undefined {
    const [given, name] = [dirname(path), basename(path)];
    if (given === path) return editorSpelling(path);
    const folder = this.spellFolder(given);
    const { names, byFold } = this.list(folder);
    if (!names) return [join(folder, name)].find(existsSync);
    const alike = byFold.get(foldName(name)) ?? [];
    if (alike.includes(name)) return folder === given ? path : join(folder, name);
    return alike.length === 1 ? join(folder, alike[0]) : undefined;
  }

  /** Like `find`, but the part of the path that does not exist stays as it is. */
  spell(path: string): string {
    const found = this.find(path);
    if (found) return found;
    const folder = this.spellFolder(dirname(path));
    return folder === dirname(path) ? path : join(folder, basename(path));
  }

  /** The names in the path's folder that are its own name, but for case and normalisation. */
  namesLike(path: string): string[] {
    return this.list(this.spellFolder(dirname(path))).byFold.get(foldName(basename(path))) ?? [];
  }

  private spellFolder(folder: string): string {
    if (!this.folders.has(folder)) this.folders.set(folder, this.spell(folder));
    return this.folders.get(folder)!;
  }

  private list(folder: string): Listing {
    if (!this.listings.has(folder)) {
      const [names, byFold] = [namesIn(folder), new Map<string, string[]>()];
      for (const name of names ?? [])
        byFold.set(foldName(name), [...(byFold.get(foldName(name)) ?? []), name]);
      this.listings.set(folder, { names, byFold });
    }
    return this.listings.get(folder)!;
  }
}

function namesIn(folder: string): string[] | undefined {
  try {
    return readdirSync(folder);
  } catch {
    return undefined;
  }
}

/** Works for a path that has just been renamed away, too. */
export function followLinks(path: string): string {
  return throughExisting(path, realpathSync);
}

/** The path with no links in it, as the disk spells it. A drive has a small letter. */
export function realPath(path: string): string {
  return throughExisting(path, (existing) => new DiskNames().spell(realpathSync(existing)));
}

function throughExisting(path: string, change: (existing: string) => string): string {
  if (existsSync(path)) return change(path);
  if (dirname(path) === path) return path;
  return join(throughExisting(dirname(path), change), basename(path));
}

/** Whether two paths lead to one regular file, also through a symbolic or a hard link. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map(
    (path) => existsSync(path) && statSync(path, { bigint: true }),
  );
  if (!first || !second || !first.isFile()) return false;
  // Some network drives give every file the number 0.
  if (first.ino === 0n) return isSamePath(followLinks(a), followLinks(b));
  return first.dev === second.dev && first.ino === second.ino;
}
