// Works out where a page's title and lines go. Taps and drawing both use the result, so they cannot disagree.
import { clamp, type Rect, type Size } from "../geometry";
import type { Font } from "../graphics/text/font";
import { measureText, wrapText, type TextOptions } from "../graphics/text/text";

/**
 * Where a page of a menu goes, and how large it is.
 *
 * @example
 * ```ts
 * const belowTheLogo: MenuLayout = { area: { y: 120 }, lineWidth: 100 };
 * new Menu("title").layout(belowTheLogo);
 * ```
 */
export interface MenuLayout {
  /** The part of the screen in whose middle the menu lies. An edge that is left out is the screen's. */
  area?: Partial<Rect>;
  /** Pixels across each line. By default the lines fit their texts. */
  lineWidth?: number;
  /** Pixels from one line to the next. By default it suits the font. */
  lineHeight?: number;
  /** Multiplies the size of the text and the margins. By default it suits the screen. */
  scale?: number;
  /** The letters to use. */
  font?: Font;
}

/** A line as the game has declared it. */
export interface Item {
  kind: "button" | "toggle" | "slider" | "choice";
  label: string;
  value: string;
  amount: number;
  isDisabled: boolean;
  /** The texts that `value` needs room for, so that the menu keeps its width when the value changes. */
  values: string[];
}

/**
 * A line of a menu and its place on the screen, for a game that draws the menu itself.
 *
 * @example
 * ```ts
 * function drawLine({ label, value, x, y, isSelected }: MenuLine): void {
 *   screen.text(`${label} ${value}`, x, y + 4, isSelected ? palette.yellow : palette.gray);
 * }
 * ```
 */
export interface MenuLine extends Rect {
  /** What made it. A line from `back` is a button. */
  kind: "button" | "toggle" | "slider" | "choice";
  /** Its text. */
  label: string;
  /** What a choice or a slider stands at, as text. It is empty for the other kinds. */
  value: string;
  /** How full a slider is, from 0 to 1. A toggle has 1 while it is on, and else 0. */
  amount: number;
  /** Whether it is the line that the keys work. */
  isSelected: boolean;
  /** Whether it cannot be used. */
  isDisabled: boolean;
  /** Where a slider's bar, a toggle's switch or a choice's value goes. A tap on a choice's left third steps back. */
  control: Rect;
}

/** All that a game has declared about a page in one tick. */
export interface Content {
  title: string;
  detail: string;
  items: Item[];
  layout: MenuLayout;
  hasBack: boolean;
}

export interface Arrangement {
  panel: Rect;
  /** The rectangle around the lines that are in view. */
  list: Rect;
  lineHeight: number;
  /** How many lines are in view, and the index of the first. */
  count: number;
  first: number;
  lines: MenuLine[];
  text: TextOptions & { scale: number };
  titleText: TextOptions;
  /** As much of it as fits. */
  detail: string;
  detailTop: number;
}

/** These are in the font's pixels. */
export const PADDING = 4;
export const INSET = 5;
export const GAP = 5;

export function arrange(
  { title, detail, items, layout }: Content,
  screen: Size,
  { selected, first }: { selected: number; first: number },
): Arrangement {
  const fitting = Math.max(1, Math.floor(Math.min(screen.width / 220, screen.height / 170)));
  const { scale = fitting, font } = layout;
  const { x = 0, y = 0, width = screen.width - x, height = screen.height - y } = layout.area ?? {};
  const isTight = Math.min(screen.width, screen.height) < 160 * scale;
  const [padding, inset, gap] = [PADDING * scale, INSET * scale, GAP * scale];
  const text = { scale, font };
  const widest = (texts: string[]): number =>
    texts.reduce((most, each) => Math.max(most, measureText(each, text).width), 0);
  const controlWidth = ({ kind, values }: Item): number => {
    if (kind === "choice") return widest(values) + 16 * scale;
    return { button: 0, toggle: 17, slider: isTight ? 30 : 48 }[kind] * scale;
  };
  const widthOf = (item: Item): number =>
    widest([item.label]) +
    (item.kind === "button" ? 0 : 2 * gap + controlWidth(item)) +
    (item.kind === "slider" ? gap + widest(item.values) : 0);

  const room = width - 2 * padding - 2 * scale;
  const maxWidth = (layout.lineWidth ?? room) - 2 * inset;
  const isLarge = !isTight && 2 * widest([title]) <= maxWidth;
  const titleText = { font, maxWidth, scale: isLarge ? 2 * scale : scale };
  const sizeOf = (words: string, options: TextOptions): Size =>
    words ? measureText(words, options) : { width: 0, height: -padding };
  const titleSize = sizeOf(title, titleText);
  const { lineHeight = measureText("A", text).height + (isTight ? 4 : 7) * scale } = layout;
  const spare = height - titleSize.height - 5 * padding - 4 * scale;
  detail = cutToHeight(
    detail,
    { ...text, maxWidth },
    spare - Math.min(items.length, 2) * lineHeight,
  );
  const detailSize = sizeOf(detail, { ...text, maxWidth });
  const heading = titleSize.height + detailSize.height + (title || detail ? 3 : 2) * padding;
  const needed = items.reduce(
    (most, item) => Math.max(most, widthOf(item)),
    Math.max(70 * scale, titleSize.width, detailSize.width),
  );
  const { lineWidth = Math.min(room, needed + 2 * inset) } = layout;

  const fits = Math.floor((height - heading - 2 * padding - 4 * scale) / lineHeight);
  const count = Math.min(items.length, Math.max(1, fits));
  const size = {
    width: lineWidth + 2 * padding,
    height: heading + count * lineHeight + 2 * padding,
  };
  const panel = {
    x: Math.floor(x + (width - size.width) / 2),
    y: Math.floor(y + (height - size.height) / 2),
    ...size,
  };
  const list = {
    x: panel.x + padding,
    y: panel.y + padding + heading,
    width: lineWidth,
    height: count * lineHeight,
  };
  first = clamp(first, 0, items.length - count);
  const lines = items.slice(first, first + count).map((item, row): MenuLine => {
    const { kind, label, value, amount, isDisabled } = item;
    const rect = { ...list, y: list.y + row * lineHeight, height: lineHeight };
    const across = Math.min(controlWidth(item), Math.floor(0.6 * lineWidth));
    const control = { ...rect, x: rect.x + lineWidth - inset - across, width: across };
    const isSelected = first + row === selected;
    return { kind, label, value, amount, isDisabled, isSelected, ...rect, control };
  });
  const detailTop = panel.y + 3 * padding + titleSize.height;
  return { panel, list, lineHeight, count, first, lines, text, titleText, detail, detailTop };
}

/** Leaves out the last lines of a text that is too high, so that the menu's own lines stay on the screen. */
function cutToHeight(words: string, options: TextOptions, height: number): string {
  const heightOf = (text: string): number => measureText(text, options).height;
  if (!words || heightOf(words) <= height) return words;
  const count = Math.floor((height - heightOf("A")) / (heightOf("A\nA") - heightOf("A")));
  return [...wrapText(words, options).slice(0, Math.max(count, 0)), "…"].join("\n");
}
