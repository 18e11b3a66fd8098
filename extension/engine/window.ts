/**
 * How the player closed a message box.
 * @example
 * ```ts
 * const wantsToQuit = (answer: Answer | undefined) => answer?.button === "Quit";
 * ```
 */
export interface Answer {
  /** The number that `showMessage` returned for the box. */
  readonly id: number;
  /** The label of the chosen button, or null if the player pressed Escape. */
  readonly button: string | null;
}

/**
 * The panel that a game runs in.
 * @example
 * ```ts
 * function askBeforeClosing(window: GameWindow) {
 *   if (window.closeRequested) {
 *     window.refuseClose();
 *     window.showMessage("Give up?", ["Yes", "No"]);
 *   }
 *   if (window.answer?.button === "Yes") window.quit();
 * }
 * ```
 */
export interface GameWindow {
  /** The screen's width in pixels. */
  readonly width: number;
  /** The screen's height in pixels. */
  readonly height: number;
  /** The answer to a message box, in the one tick in which it arrives. */
  readonly answer: Answer | undefined;
  /** True in the tick in which the player chose Stop Game. The game then ends, unless it refuses. */
  readonly closeRequested: boolean;
  /** Changes the screen's size, up to 1280×720. */
  setSize(width: number, height: number): void;
  /** Changes the text on the panel's tab. An empty caption brings the title back. */
  setCaption(caption: string): void;
  /**
   * Shows a message box with up to four buttons (by default "OK") and returns its id. The game runs
   * on, and gets the choice as `answer` in a later tick. Further boxes wait their turn.
   */
  showMessage(text: string, buttons?: readonly string[]): number;
  /** Keeps the game open in spite of this tick's close request. A second Stop Game always ends it. */
  refuseClose(): void;
  /** Ends the game after this tick. */
  quit(): void;
}
