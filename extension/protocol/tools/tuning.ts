import type { Recording } from "../record";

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

/** The ticks from `from` up to `to`, which is not played. */
export interface LoopStretch {
  from: number;
  to: number;
}

/** How far back Loop begins if no start has been chosen, and how much of the past Replay Last plays again. */
export const RECENT_SECONDS = 3;

/** Why the game does not run the source as it is in the editor. `files` have unsaved changes. */
export type UnrunEdit =
  { cause: "build" | "load" | "held" | "gone" } | { cause: "unsaved"; files: string[] };

export interface TuningQueries {
  /** Begins a loop at the tick that is shown, or ends the loop and pauses. */
  toggleLoop(): void;
  /** Moves an end of the loop to the tick that is shown. */
  markLoop(end: keyof LoopStretch): void;
  /** Marks the moment that is shown. A replay has no need of a `recording`, since it can go to any tick. */
  bookmark(): { seconds: number; recording?: Recording };
  removeBookmark(): void;
  /** The next restart of a replay does not go to the bookmark. */
  passBookmark(): void;
  /** Plays the input of these seconds before the tick that is shown again, or all the history, under the newest code. */
  playAgain(seconds?: number): void;
}

export interface TuningViews {
  sliders: Slider[];
  loop: LoopStretch & { fps: number };
  /** How far into its run the bookmark is. */
  bookmark: { seconds: number };
  /** Absent unless the bookmark is a moment of this history. */
  bookmarkTick: number;
  /** Whether older code has drawn the paused picture, or has only played the ticks that led to it. */
  olderCode: "drawn" | "played";
  unrunEdit: UnrunEdit;
}
