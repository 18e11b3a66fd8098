// A small sprite is mostly drawn with the same few inks again and again, so what they make of it is kept.
import { SOLID } from "./color";
import { MAX_GRID_SIDE } from "./grid";
import { Weighing, type Ink, type Inkable } from "./ink";
import { forbidNotes, notesOn } from "./sheet-notes";
import type { Sprite } from "./sprite";
import type { Surface } from "./surface";

/** A larger sprite is inked as it is drawn, so that the cost stays bounded by the clip. */
const MAX_INKED_PIXELS = 128 * 128;
/** A sprite that fades needs a copy for each of 256 weights, and those must fit. */
const MAX_WEIGHED_PIXELS = 64 * 64;
/** All copies are dropped once they take 16 MB. Each entry in the maps below counts for some pixels too. */
const [MAX_KEPT_PIXELS, ENTRY_OVERHEAD] = [1 << 22, 80];

/**
 * A copy is made only when so many times its pixels have been drawn without one, first with any ink and then with its own.
 * So a sprite or an ink that keeps changing pays little for copies that are never used.
 */
const [SLICE_PATIENCE, INK_PATIENCE] = [8, 2];

interface Slice extends Inkable {
  drawn: number;
  /** By an ink's key, its copy, or how many pixels have been drawn with it. */
  copies: Map<number | string, Sprite | number>;
}

/** By a sheet's notes, which end when it changes, and then by where a slice begins and its size. */
let sheets = new WeakMap<object, Map<number, Slice>>();
let keptPixels = 0;

/**
 * A sprite that gives the same picture with no ink, and sooner, or undefined if there is none. It may have the surface's
 * weight in it. That is then set to SOLID, and the caller puts it back after drawing. `shown` is how many pixels it is to cover.
 */
export function copyToDraw(
  surface: Surface,
  sprite: Sprite,
  ink: Ink | undefined,
  shown: number,
): Sprite | undefined {
  if ((!ink && !surface.onlyAdds) || sprite.data === surface.sheet) return undefined;
  const pixels = sprite.width * sprite.height;
  if (ink) return pixels <= MAX_INKED_PIXELS ? inked(sprite, ink, shown) : undefined;
  if (pixels > MAX_WEIGHED_PIXELS) return undefined;
  const copy = inked(sprite, new Weighing(surface.weight), shown);
  if (copy) surface.weight = SOLID;
  return copy;
}

function inked(sprite: Sprite, ink: Ink, shown: number): Sprite | undefined {
  const { width, height, data, offset } = sprite;
  const notes = notesOn(data);
  if (!notes) return undefined;
  if (keptPixels > MAX_KEPT_PIXELS) [sheets, keptPixels] = [new WeakMap(), 0];
  const slices = sheets.get(notes) ?? sheets.set(notes, new Map()).get(notes)!;
  const pixels = width * height;
  const place = (offset * (MAX_INKED_PIXELS + 1) + pixels) * (MAX_GRID_SIDE + 1) + width;
  let slice = slices.get(place);
  if (!slice) {
    slices.set(place, (slice = { sprite, colors: undefined, drawn: 0, copies: new Map() }));
    keptPixels += ENTRY_OVERHEAD;
  }
  if (slice.drawn < SLICE_PATIENCE * pixels) return void (slice.drawn += shown);
  const key = ink.keyFor(slice);
  if (key === undefined) return undefined;
  const known = slice.copies.get(key) ?? 0;
  if (typeof known !== "number") return known;
  if (known === 0) keptPixels += ENTRY_OVERHEAD;
  if (known < INK_PATIENCE * pixels) return void slice.copies.set(key, known + shown);
  const copy = sprite.copy();
  ink.apply(copy.data, pixels, copy.data, 0, 1);
  // There is nothing more to be gained from a weighed copy.
  if (ink instanceof Weighing) forbidNotes(copy.data);
  slice.copies.set(key, copy);
  keptPixels += pixels + ENTRY_OVERHEAD;
  return copy;
}
