// A small sprite is mostly drawn with the same few inks again and again, so what they make of it is kept.
import { SOLID } from "./color";
import { Weighing, type Ink, type Inkable } from "./ink";
import { forbidNotes, notesOn } from "./sheet-notes";
import type { Sprite } from "./sprite";
import type { Surface } from "./surface";

/** A larger sprite is inked as it is drawn, so that the cost stays bounded by the clip. */
const MAX_INKED_PIXELS = 128 * 128;
/** A sprite that fades needs a copy for each of 256 weights, and those must fit. */
const MAX_WEIGHED_PIXELS = 64 * 64;
/** All copies are dropped once they take 16 MB. Each counts for some more pixels than it has. */
const [MAX_KEPT_PIXELS, COPY_OVERHEAD] = [1 << 22, 200];

type Slice = Inkable & { copies: Map<number | string, Sprite> };

/** By a sheet's notes, which end when it changes, and then by where a slice begins. */
let sheets = new WeakMap<object, Map<number, Slice>>();
let keptPixels = 0;

/**
 * A sprite that gives the same picture with no ink, and sooner, or undefined if there is none. It may have the surface's
 * weight in it. That is then set to SOLID, and the caller puts it back after drawing.
 */
export function copyToDraw(
  surface: Surface,
  sprite: Sprite,
  ink: Ink | undefined,
): Sprite | undefined {
  if ((!ink && !surface.onlyAdds) || sprite.data === surface.sheet) return undefined;
  const pixels = sprite.width * sprite.height;
  if (ink) return pixels <= MAX_INKED_PIXELS ? inked(sprite, ink) : undefined;
  if (pixels > MAX_WEIGHED_PIXELS) return undefined;
  const copy = inked(sprite, new Weighing(surface.weight));
  if (copy) surface.weight = SOLID;
  return copy;
}

function inked(sprite: Sprite, ink: Ink): Sprite | undefined {
  const { width, height, data, offset } = sprite;
  const notes = notesOn(data);
  if (!notes) return undefined;
  if (keptPixels > MAX_KEPT_PIXELS) [sheets, keptPixels] = [new WeakMap(), 0];
  const slices = sheets.get(notes) ?? sheets.set(notes, new Map()).get(notes)!;
  let slice = slices.get(offset);
  if (slice?.sprite.width !== width || slice.sprite.height !== height)
    slices.set(offset, (slice = { sprite, colors: undefined, copies: new Map() }));
  const key = ink.keyFor(slice);
  let copy = slice.copies.get(key);
  if (!copy) {
    copy = sprite.copy();
    ink.apply(copy.data, copy.data.length, copy.data, 0, 1);
    // There is nothing more to be gained from a weighed copy.
    if (ink instanceof Weighing) forbidNotes(copy.data);
    slice.copies.set(key, copy);
    keptPixels += copy.data.length + COPY_OVERHEAD;
  }
  return copy;
}
