// Turns a document's tags, slices and layers into what a game gets.
import type { AsepriteSlice } from "../../engine";
import { MAX_ASEPRITE_ITEMS } from "../../protocol/limits";
import type { AsepriteParts } from "../../protocol/script";
import type { AsepriteDocument, Layer, Slice, Tag } from "./document";
import { isShown } from "./plan";

export function checkCount(what: string, count: number): void {
  if (count <= MAX_ASEPRITE_ITEMS) return;
  const [has, limit] = [count, MAX_ASEPRITE_ITEMS].map((each) => each.toLocaleString("en"));
  throw new Error(`${what} come to ${has} frames, and the limit is ${limit}.`);
}

/** Aseprite lets several things have one name. The second "arm" becomes "arm 2", as with the layers of a Tiled map. */
function byName<Item extends { name: string }>(items: Item[]): [string, Item][] {
  const names = new Set(items.map(({ name }) => name));
  const counts = new Map<string, number>();
  return items.map((item) => {
    let count = (counts.get(item.name) ?? 0) + 1;
    while (count > 1 && names.has(`${item.name} ${count}`)) count++;
    counts.set(item.name, count);
    return [count > 1 ? `${item.name} ${count}` : item.name, item];
  });
}

/** How many frames a tag plays. A ping-pong repeats once with each change of direction, and shows the frame at the turn once. */
function lengthOf({ from, to, isPingPong, repeats }: Tag): number {
  const span = to - from;
  if (!isPingPong || span === 0) return (span + 1) * (repeats || 1);
  return repeats > 0 ? span * repeats + 1 : 2 * span;
}

function framesOf(tag: Tag): number[] {
  const { from, to, isReversed, isPingPong } = tag;
  const span = to - from;
  return Array.from({ length: lengthOf(tag) }, (_, at) => {
    const step =
      isPingPong && span > 0 ? span - Math.abs((at % (2 * span)) - span) : at % (span + 1);
    return isReversed ? to - step : from + step;
  });
}

export function describeTags({ tags }: AsepriteDocument): AsepriteParts["tags"] {
  const total = tags.reduce((sum, tag) => sum + lengthOf(tag), 0);
  checkCount("its tags, with their repeats,", total);
  return byName(tags).map(([name, tag]) => [name, framesOf(tag), tag.repeats === 0]);
}

export function describeSlices({ slices, frames }: AsepriteDocument): AsepriteParts["slices"] {
  checkCount("its slices", slices.length * frames.length);
  const inEachFrame = ({ keys }: Slice): (AsepriteSlice | null)[] => {
    let key: AsepriteSlice | undefined;
    // A key with no size takes the slice out of the frames that follow.
    return frames.map((_, at) => ((key = keys.get(at) ?? key)?.width && key?.height ? key : null));
  };
  return byName(slices).map(([name, slice]) => [name, inEachFrame(slice)]);
}

/** The layers that a game can read, by their names. */
export function namedLayers({ layers }: AsepriteDocument): Map<Layer, string> {
  const named = byName(layers.filter(({ kind }) => kind !== "other"));
  return new Map(named.map(([name, layer]) => [layer, name]));
}

export function describeLayer(
  layer: Layer,
  names: Map<Layer, string>,
): AsepriteParts["layers"][0][1] {
  const { opacity, blendMode, kind, parent } = layer;
  return {
    visible: isShown(layer),
    opacity: opacity / 255,
    blendMode,
    isGroup: kind === "group",
    group: parent && names.get(parent),
  };
}
