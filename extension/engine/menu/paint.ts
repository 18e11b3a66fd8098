// How a menu looks unless the game draws it.
import type { Rect } from "../geometry";
import { mix, palette } from "../graphics/color";
import type { Screen } from "../graphics/screen";
import { measureText, wrapText, type TextOptions } from "../graphics/text/text";
import { GAP, INSET, PADDING, type Arrangement, type Content } from "./arrange";

/**
 * The colours of a menu. Its other shades are mixed from these.
 *
 * @example
 * ```ts
 * const forest: MenuColors = { panel: palette.forest, accent: palette.lime };
 * new Menu("title").draw(screen, forest);
 * ```
 */
export interface MenuColors {
  /** The background. The default is `palette.night`. */
  panel?: number;
  /** The labels. The default is white. */
  text?: number;
  /** The title, the selected line, and whatever is switched on. The default is yellow. */
  accent?: number;
}

export function paint(
  screen: Screen,
  { title, items }: Content,
  { panel, list, count, first, lines, text, titleText, detail, detailTop }: Arrangement,
  { panel: paper = palette.night, text: ink = palette.white, accent = palette.yellow }: MenuColors,
): void {
  const { scale } = text;
  const faint = mix(paper, ink, 0.3);
  /** A box without its corner pixels. */
  const box = ({ x, y, width, height }: Rect, color: number, grow: number = 0): void => {
    const [outer, inner] = [grow * scale, (grow - 1) * scale];
    screen.fillRect(x - inner, y - outer, width + 2 * inner, height + 2 * outer, color);
    screen.fillRect(x - outer, y - inner, width + 2 * outer, height + 2 * inner, color);
  };

  box({ ...panel, y: panel.y + 2 * scale }, mix(paper, palette.black, 0.6));
  box(panel, faint);
  box(panel, paper, -1);
  const middle = panel.x + panel.width / 2;
  const centered = { ...text, align: "center" } as const;
  screen.text(title, middle, panel.y + 2 * PADDING * scale, accent, { ...centered, ...titleText });
  const { maxWidth } = titleText;
  screen.text(detail, middle, detailTop, mix(paper, ink, 0.8), { ...centered, maxWidth });
  if (count < items.length) {
    const bar = { ...list, x: list.x + list.width + scale, width: scale };
    const share = list.height / items.length;
    screen.fillRect(bar.x, bar.y, scale, bar.height, mix(paper, ink, 0.15));
    screen.fillRect(bar.x, bar.y + first * share, scale, Math.max(count * share, 2 * scale), ink);
  }

  const hasOnlyButtons = items.every(({ kind }) => kind === "button");
  // The room of a text includes the tails below its letters, which the eye does not count.
  const drop = Math.floor((lines[0]?.height - measureText("A", text).height) / 2) + scale;
  for (const line of lines) {
    const { kind, control, amount, isSelected, isDisabled } = line;
    const color = isDisabled ? mix(paper, ink, 0.38) : isSelected ? accent : ink;
    const lit = isDisabled ? color : accent;
    const y = line.y + drop;
    const left = line.x + INSET * scale;
    const centerY = line.y + Math.floor(line.height / 2);
    const band = (x: number, width: number, height: number): Rect => {
      return { x, y: centerY - Math.floor((height * scale) / 2), width, height: height * scale };
    };
    const knobAt = (width: number, inset: number): number =>
      control.x +
      inset * scale +
      Math.round(amount * (control.width - (width + 2 * inset) * scale));
    if (isSelected) box(line, mix(paper, ink, 0.16));

    const room = control.x - left - (kind === "button" ? 0 : GAP * scale);
    if (kind === "toggle") {
      box(band(control.x, control.width, 9), amount ? lit : faint);
      box(band(knobAt(7, 1), 7 * scale, 7), amount ? paper : mix(paper, ink, 0.7));
    } else if (kind === "slider") {
      box(band(control.x, control.width, 3), faint);
      if (amount > 0) box(band(control.x, knobAt(3, 0) - control.x + 2 * scale, 3), lit);
      screen.fillRect(knobAt(3, 0), band(0, 0, 9).y, 3 * scale, 9 * scale, isDisabled ? lit : ink);
      // The bar shows the value too, so the number gives way to a long label.
      const needs = measureText(`${line.label} ${line.value}`, text).width;
      if (needs <= room)
        screen.text(line.value, left + room, y, color, { ...text, align: "right" });
    } else if (kind === "choice") {
      for (let step = 0; step < 3; step++) {
        for (const x of [step * scale, control.width - (step + 1) * scale]) {
          const arrow = band(control.x + x, scale, 1 + 2 * step);
          screen.fillRect(arrow.x, arrow.y, scale, arrow.height, isSelected ? accent : faint);
        }
      }
      const value = shorten(line.value, control.width - 10 * scale, text);
      screen.text(value, control.x + control.width / 2, y, color, centered);
    }
    const label = shorten(line.label, room, text);
    screen.text(label, hasOnlyButtons ? middle : left, y, color, hasOnlyButtons ? centered : text);
  }
}

/** Cuts a text that is too wide, and ends it with an ellipsis. */
function shorten(words: string, width: number, text: TextOptions): string {
  if (measureText(words, text).width <= width) return words;
  const maxWidth = width - measureText(" …", text).width;
  return `${wrapText(words, { ...text, maxWidth })[0]}…`;
}
