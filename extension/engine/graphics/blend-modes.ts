import { add, alphaToWeight, blend, SOLID } from "./color";

/**
 * How a colour is combined with the one under it. "add" brightens, as for a glow, and "multiply"
 * darkens, as for a shadow. The others are those of Tiled's layers, and of CSS.
 * @example
 * ```ts
 * // A glow around the hero.
 * screen.setBlend("add");
 * screen.fillCircle(hero.x, hero.y, 24, 0x403010);
 * screen.setBlend("normal");
 * ```
 */
export type BlendMode =
  | "normal"
  | "add"
  | "multiply"
  | "screen"
  | "overlay"
  | "darken"
  | "lighten"
  | "color-dodge"
  | "color-burn"
  | "hard-light"
  | "soft-light"
  | "difference"
  | "exclusion";

/** Combines one channel, from 0 to 1, of the colour below and the one above. */
type Formula = (under: number, over: number) => number;

const screen: Formula = (under, over) => under + over - under * over;
const hardLight: Formula = (under, over) =>
  over <= 0.5 ? 2 * under * over : screen(under, 2 * over - 1);

const FORMULAS: Record<BlendMode, Formula> = {
  normal: (_, over) => over,
  add: (under, over) => under + over,
  multiply: (under, over) => under * over,
  screen,
  overlay: (under, over) => hardLight(over, under),
  darken: (under, over) => Math.min(under, over),
  lighten: (under, over) => Math.max(under, over),
  "color-dodge": (under, over) => under && under / (1 - over),
  "color-burn": (under, over) => (under === 1 ? 1 : 1 - (1 - under) / over),
  "hard-light": hardLight,
  "soft-light"(under, over) {
    if (over <= 0.5) return under - (1 - 2 * over) * under * (1 - under);
    const lit = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : Math.sqrt(under);
    return under + (2 * over - 1) * (lit - under);
  },
  difference: (under, over) => Math.abs(under - over),
  exclusion: (under, over) => under + over - 2 * under * over,
};

/** @internal */
export const BLEND_MODES = Object.keys(FORMULAS) as BlendMode[];

const tables: Partial<Record<BlendMode, Uint8ClampedArray>> = {};

/** @internal A mode's result for each pair of channel values, at `over * 256 + under`. */
export function blendTable(mode: BlendMode): Uint8ClampedArray {
  if (!BLEND_MODES.includes(mode)) {
    throw new Error(`A blend mode is one of "${BLEND_MODES.join('", "')}", not "${mode}".`);
  }
  return (tables[mode] ??= new Uint8ClampedArray(256 * 256).map(
    (_, at) => 255 * FORMULAS[mode]((at & 255) / 255, (at >> 8) / 255),
  ));
}

/** @internal Combines two colours by a mode's table. */
export function combine(table: Uint8ClampedArray, under: number, over: number): number {
  const redBlue = ((over << 8) & 0xff00ff00) | (under & 0xff00ff);
  const green = (over & 0xff00) | ((under >> 8) & 0xff);
  return (table[redBlue >>> 16] << 16) | (table[green] << 8) | table[redBlue & 0xffff];
}

/** @internal Lays a colour over a pixel of a sprite that is not solid. A mode acts only as far as there is something below. */
export function compose(
  under: number,
  color: number,
  weight: number,
  adds: boolean,
  table: Uint8ClampedArray | undefined,
): number {
  const below = alphaToWeight(under >>> 24);
  const total = adds
    ? Math.min(below + weight, SOLID)
    : SOLID - (((SOLID - below) * (SOLID - weight)) >> 8);
  const alpha = (total > SOLID / 2 ? total - 1 : total) << 24;
  if (below === 0) return alpha | (color & 0xffffff);
  const share = ((weight * SOLID) / total) | 0;
  if (adds)
    return alpha | add(blend(0, under, ((below * SOLID) / total) | 0), blend(0, color, share));
  return (
    alpha | blend(under, table ? blend(color, combine(table, under, color), below) : color, share)
  );
}
