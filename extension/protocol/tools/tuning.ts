/** A top-level constant of a game's source. */
export interface Slider {
  file: string;
  name: string;
  /** As it is written in the document. */
  literal: string;
  /** What the literal's digits spell, without an exponent, and how many of them follow the point. */
  amount: number;
  decimals: number;
  /** Set if the document has another value than the saved file. */
  savedLiteral?: string;
  /** Set if the rest of its line has unsaved changes, so that it cannot be found until they are saved or undone. */
  isLost?: boolean;
}

/** Where a slider has been moved to. `isLast` ends the drag, and with it the step of undo. */
export interface SliderMove extends Pick<Slider, "file" | "name" | "amount" | "decimals"> {
  isLast: boolean;
}

export interface TuningQueries {}

export interface TuningViews {
  sliders: Slider[];
}
