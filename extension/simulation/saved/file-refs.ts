// How a saved value names an imported file, and finds it again.
import { SHORT_KEY_LENGTH } from "../../protocol/script";
import type { Import } from "../game-assets";

/** An import's `file` and `hash`. Either finds it, so it may have been edited or moved. */
export type FileRef = [file: string, hash: string];

/** Format 2 has only the short key of a picture, a font or a map. The id of such a file begins with that key. */
export function isShortKey(file: string): boolean {
  return file.length === SHORT_KEY_LENGTH && !file.includes(".");
}

/** Where several imports answer to the name and none has the hash, it finds none. */
export function findImport(imports: Import[], [file, hash]: FileRef): object | undefined {
  const exact = imports.filter((each) =>
    isShortKey(file) ? each.file.startsWith(file) : each.file === file,
  );
  // A sound goes by its path, which an older save has as the import spelled it.
  const fold = (name: string): string => name.toLowerCase().normalize();
  const isRespelled = (each: Import): boolean =>
    fold(each.file) === fold(file) ||
    !!each.oldKeys?.some((key) => key.startsWith(file.split(":")[0]));
  const named = exact.length > 0 ? exact : imports.filter(isRespelled);
  const isEdited = new Set(named.map((each) => `${each.file} ${each.hash}`)).size === 1;
  return (isEdited ? named[0] : [...named, ...imports].find((each) => each.hash === hash))?.value;
}

/** The file as a message names it. `what` is for one whose name is not known, as in "a picture". */
export function nameOf([file]: FileRef, what: string): string {
  if (isShortKey(file)) return what;
  const name = /^[\da-f]{24}:([^/]*)$/.exec(file)?.[1];
  return name ? decodeURIComponent(name) : file;
}
