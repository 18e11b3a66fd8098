// Art that shares its name, such as the frames in a list, is told apart by its place: `walk`, `walk 2`, `walk 3`. Unsaved
// strokes must stay with their picture when a frame is added, removed or moved, so they remember what the list was like.
import type { ArtAnchor } from "../editing/messages";
import { findArt, type Art } from "./text-art";

const stemOf = (name: string): string => name.replace(/ \d+$/, "").toLowerCase();

function namesakes(source: string, name: string): { arts: Art[]; rows: string[] } {
  const arts = findArt(source).filter((art) => stemOf(art.name) === stemOf(name));
  const rows = arts.map(({ text }) => source.slice(text.start, text.end).replace(/\s+/g, " "));
  return { arts, rows };
}

export function anchorOf(source: string, { name }: Art): ArtAnchor {
  const { arts, rows } = namesakes(source, name);
  return { rows, at: arts.findIndex((art) => art.name === name) };
}

/** The art that an anchor was made for, or with no anchor the art of this name. Undefined if that cannot be told. */
export function locateArt(source: string, name: string, anchor?: ArtAnchor): Art | undefined {
  const { arts, rows } = namesakes(source, name);
  return anchor ? arts[placeNow(anchor, rows)] : arts.find((art) => art.name === name);
}

function placeNow({ rows: before, at }: ArtAnchor, now: string[]): number {
  const own = before[at];
  const hasItOnce = (list: string[]): boolean => list.filter((rows) => rows === own).length === 1;
  if (hasItOnce(before) && hasItOnce(now)) return now.indexOf(own);
  // The picture has twins, or its rows have been typed in. Then only its neighbours can tell.
  const shift = now.length - before.length;
  if (shift === 0 || before.every((rows, index) => index > at || rows === now[index])) return at;
  return before.every((rows, index) => index < at || rows === now[index + shift]) ? at + shift : -1;
}
