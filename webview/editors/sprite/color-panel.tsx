import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { toColor, toHex, toPixel } from "../../../extension/editing/contents";
import type { Grid } from "../../../extension/editing/grid";
import { palette } from "../../../extension/engine/graphics/color";
import { Section, Slider, TextField } from "../shell/fields";
import { parseHex } from "../shell/typed";

const MAX_SHOWN = 64;
const NAMES = new Map(Object.entries(palette).map(([name, color]) => [toPixel(color), name]));

const counted = new WeakMap<Uint32Array, Map<number, number>>();

/** How many runs of each colour a band has. */
function countColors(band: Uint32Array): Map<number, number> {
  if (counted.has(band)) return counted.get(band)!;
  const counts = new Map<number, number>();
  // A photograph has more colours than anyone would pick from.
  for (let at = 0; at < band.length && counts.size < 64 * MAX_SHOWN; at++) {
    if (band[at] !== band[at - 1] && band[at] >>> 24 > 0)
      counts.set(band[at], (counts.get(band[at]) ?? 0) + 1);
  }
  counted.set(band, counts);
  return counts;
}

/** The colours that are used most, from dark to light. */
function colorsIn({ bands }: Grid): number[] {
  const counts = new Map<number, number>();
  for (const band of bands)
    for (const [pixel, count] of countColors(band))
      counts.set(pixel, (counts.get(pixel) ?? 0) + count);
  const lightness = (pixel: number): number =>
    3 * (pixel & 0xff) + 6 * ((pixel >> 8) & 0xff) + ((pixel >> 16) & 0xff);
  const most = [...counts.keys()]
    .sort((a, b) => counts.get(b)! - counts.get(a)!)
    .slice(0, MAX_SHOWN);
  return most.sort((a, b) => lightness(a) - lightness(b));
}

interface ColorProps {
  picture: Grid;
  pixel: number;
  hasAlpha: boolean;
  onPick(pixel: number): void;
}

export function ColorPanel({ picture, pixel, hasAlpha, onPick }: ColorProps): VNode {
  const own = useMemo(() => colorsIn(picture), [picture]);
  const [color, alpha] = [toColor(pixel), pixel >>> 24];
  const swatches = (label: string, pixels: number[]): VNode => (
    <div class="swatches" role="group" aria-label={label}>
      {pixels.map((each) => {
        const hex = toHex(toColor(each));
        const name = NAMES.has(each) ? `palette.${NAMES.get(each)}` : `0x${hex}`;
        const background = `#${hex}${toHex(each >>> 24).slice(4)}`;
        return (
          <button
            title={name}
            aria-label={name}
            aria-pressed={each === pixel}
            style={{ background }}
            onClick={() => onPick(each)}
          />
        );
      })}
    </div>
  );
  const pickTyped = (text: string): void => {
    const typed = parseHex(text);
    if (typed !== undefined) onPick(toPixel(typed, alpha));
  };
  return (
    <Section title="Colour">
      {swatches("The engine's palette", [...NAMES.keys()])}
      <div class="row">
        <input
          type="color"
          aria-label="Any colour"
          title="Any colour"
          value={`#${toHex(color)}`}
          onInput={({ currentTarget }) => pickTyped(currentTarget.value)}
        />
        <TextField label="Hex" isBare value={`0x${toHex(color)}`} onChange={pickTyped} />
      </div>
      {hasAlpha && (
        <Slider
          label="Alpha"
          min={1}
          max={255}
          step={1}
          value={alpha}
          text={`${Math.round(alpha / 2.55)}%`}
          onChange={(to) => onPick(toPixel(color, to))}
        />
      )}
      {own.length > 0 && <h3>In this picture</h3>}
      {swatches("The picture's colours", own)}
    </Section>
  );
}
