// The names that the stage shows beside objects and cameras.
import type { Rect } from "../../../extension/engine";
import { overlap } from "../../../extension/engine/geometry";

export interface Caption {
  text: string;
  color: string;
  /** What it names, on the canvas. */
  box: Rect;
}

/** In CSS pixels. */
const [HEIGHT, PADDING, GAP] = [13, 3, 1];

/**
 * Puts each caption above its box, or else below it, where it covers no earlier caption. One that has no room is left
 * out, so the most important come first. `widthOf` measures a text, and `unit` is a CSS pixel.
 */
export function placeCaptions(
  captions: Caption[],
  view: { width: number; height: number },
  widthOf: (text: string) => number,
  unit: number,
): (Caption & { place: Rect })[] {
  const placed: (Caption & { place: Rect })[] = [];
  const [height, gap] = [HEIGHT * unit, GAP * unit];
  for (const caption of captions) {
    const { box } = caption;
    const width = widthOf(caption.text) + 2 * PADDING * unit;
    // A caption stays in view for as long as its box does.
    const x = Math.max(Math.min(box.x, view.width - width), 0);
    const place = [box.y - height - gap, box.y + box.height + gap]
      .map((y) => ({ x, y: Math.max(Math.min(y, view.height - height), 0), width, height }))
      .find((own) => {
        const room = {
          x: x - gap,
          y: own.y - gap,
          width: width + 2 * gap,
          height: height + 2 * gap,
        };
        return !placed.some((other) => overlap(room, other.place));
      });
    if (place) placed.push({ ...caption, place });
  }
  return placed;
}

export function paintCaptions(context: CanvasRenderingContext2D, captions: Caption[]): void {
  const unit = devicePixelRatio;
  context.font = `${10 * unit}px ${getComputedStyle(document.body).fontFamily}`;
  const widthOf = (text: string): number => context.measureText(text).width;
  for (const { text, color, place } of placeCaptions(captions, context.canvas, widthOf, unit)) {
    context.fillStyle = "#000b";
    context.fillRect(place.x, place.y, place.width, place.height);
    context.fillStyle = color;
    context.fillText(text, place.x + PADDING * unit, place.y + 10 * unit);
  }
}
