/**
 * How a label is set.
 * @example
 * ```ts
 * // A player's name, centred over the hero.
 * screen.label(players[0].name, hero.x + 8, hero.y - 10, palette.white, { align: "center", maxWidth: 60 });
 * ```
 */
export interface LabelOptions {
  /** Which part of the label lies at x. The default is "left". */
  align?: "left" | "center" | "right";
  /** The height of its line in game pixels, from 4 to 64. The default is 9. */
  size?: number;
  /** A longer label is cut to this many game pixels, with an ellipsis. */
  maxWidth?: number;
}

/**
 * A line of text over the picture, at a place on the screen.
 * @example
 * ```ts
 * // In a test, after the game has drawn:
 * const showsWinner = screen.labels.some((label: Label) => label.text.endsWith("wins!"));
 * ```
 */
export interface Label extends Required<LabelOptions> {
  /** What it says. */
  text: string;
  /** Game pixels from the screen's left edge. */
  x: number;
  /** Game pixels from the screen's top edge to the label's. */
  y: number;
  /** As 0xRRGGBB. */
  color: number;
}

export const MAX_LABELS = 128;
export const MAX_LABEL_LENGTH = 120;
export const MIN_LABEL_SIZE = 4;
export const MAX_LABEL_SIZE = 64;
