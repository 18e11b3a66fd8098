// Compares paths, and finds the way from one to another. One file can have several spellings: a terminal writes `C:\`
// and the editor `c:\`, Windows and macOS ignore case, and Finder writes ボ as two characters (NFD) and the editor as one (NFC).
// Nothing here looks at the disk; on-disk.ts does.
import { posix, win32 } from "node:path";

/** The same for all names that differ only in case or in Unicode normalisation. */
export function foldName(name: string): string {
  return name.toLowerCase().normalize();
}

/** All paths are absolute. */
export interface PathRules {
  isSamePath(a: string, b: string): boolean;
  /** Whether `path` is the folder itself or anything below it. */
  isWithin(folder: string, path: string): boolean;
  /** The way from a folder to a path, with forward slashes, as in `../art/hero.png`. To another drive it is absolute: `d:/art/hero.png`. */
  pathFrom(folder: string, path: string): string;
  /** How VS Code spells the path: on Windows with a small drive letter, and on macOS in NFC. */
  editorSpelling(path: string): string;
  /** The path with either case of its drive letter on Windows, and in either normalisation on macOS. */
  spellingsOf(path: string): string[];
}

/** Like VS Code, these take every disk of Windows and macOS to ignore case, and no other. */
export function pathRules(platform: NodeJS.Platform): PathRules {
  const [isWindows, isMac] = [platform === "win32", platform === "darwin"];
  const { parse, resolve, sep } = isWindows ? win32 : posix;
  // NTFS keeps NFC and NFD apart.
  const keyOf = (name: string): string =>
    isMac ? foldName(name) : isWindows ? name.toLowerCase() : name;
  const withDrive = (path: string, recase: (drive: string) => string): string =>
    isWindows ? path.replace(/^[a-z]:/i, recase) : path;

  /** The first name is the root. */
  const namesIn = (path: string): string[] => {
    const whole = resolve(path);
    const { root } = parse(whole);
    return [root, ...whole.slice(root.length).split(sep).filter(Boolean)];
  };
  const pathFrom = (folder: string, path: string): string => {
    const [from, to] = [namesIn(folder), namesIn(path)];
    let shared = 0;
    while (shared < Math.min(from.length, to.length) && keyOf(from[shared]) === keyOf(to[shared]))
      shared++;
    if (shared === 0) return resolve(path).replaceAll(sep, "/");
    return [...from.slice(shared).fill(".."), ...to.slice(shared)].join("/");
  };
  const editorSpelling = (path: string): string =>
    withDrive(isMac ? path.normalize() : path, (drive) => drive.toLowerCase());

  return {
    isSamePath: (a, b) => a === b || keyOf(resolve(a)) === keyOf(resolve(b)),
    isWithin: (folder, path) => !leadsOutside(pathFrom(folder, path)),
    pathFrom,
    editorSpelling,
    spellingsOf(path) {
      const other = withDrive(isMac ? path.normalize("NFD") : path, (drive) => drive.toUpperCase());
      return [...new Set([path, editorSpelling(path), other])];
    },
  };
}

export const { isSamePath, isWithin, pathFrom, editorSpelling } = pathRules(process.platform);

/** Whether a result of `pathFrom` leaves its folder. */
export function leadsOutside(way: string): boolean {
  return /^(\.\.(\/|$)|\/|[a-z]:\/)/i.test(way);
}

export function includesPath(paths: readonly string[], path: string): boolean {
  return paths.includes(path) || paths.some((each) => isSamePath(each, path));
}
