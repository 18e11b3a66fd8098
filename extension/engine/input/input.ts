import type { Key } from "./keys";

/** Where a key is in its press: it goes "pressed" (one tick), "held", "released" (one tick), "up". */
export type Phase = "pressed" | "held" | "released" | "up";

/** The mouse. Its buttons are the keys "MouseLeft", "MouseMiddle" and "MouseRight". */
export interface Mouse {
  /** Game pixels from the screen's left edge. It lies outside the screen when the pointer does. */
  readonly x: number;
  /** Game pixels from the screen's top edge. */
  readonly y: number;
  /** Notches that the wheel turned in this tick. Down is positive. */
  readonly wheel: number;
}

/** The gamepad's sticks. Its buttons are keys, such as "PadA". */
export interface Pad {
  /** Whether a gamepad is there. It shows up at its first button press. */
  readonly connected: boolean;
  /** The left stick, from -1 (left) to 1 (right). */
  readonly leftX: number;
  /** The left stick, from -1 (up) to 1 (down). */
  readonly leftY: number;
  /** The right stick, from -1 (left) to 1 (right). */
  readonly rightX: number;
  /** The right stick, from -1 (up) to 1 (down). */
  readonly rightY: number;
}

/** A finger on the picture. The first one down is also the mouse, with "MouseLeft" held. */
export interface Finger {
  /** Stays the same until the finger lifts. */
  readonly id: number;
  /** Game pixels from the screen's left edge. */
  readonly x: number;
  /** Game pixels from the screen's top edge. */
  readonly y: number;
  /** Whether it came down in this tick. */
  readonly pressed: boolean;
}

/** What a player has last played with. */
export type Device = "keyboard" | "gamepad" | "touch";

/** A player's keys, mouse, fingers and gamepad in one tick. A tap shorter than a tick is down for one tick. */
export interface Input {
  /** The pointer and the wheel. */
  readonly mouse: Mouse;
  /** The gamepad's sticks. */
  readonly pad: Pad;
  /** The fingers on the picture, oldest first. */
  readonly touches: readonly Finger[];
  /**
   * The characters typed in this tick, by the player's own layout or IME. Read it in every tick in which
   * you want text, and only then: that is what turns typing on.
   */
  readonly text: string;
  /** Keeps this player's on-screen keyboard up, if they have one. Call it in every tick in which you want it. */
  showKeyboard(): void;
  /** Whether the key is down. */
  down(key: Key): boolean;
  /** Whether the key went down in this tick. */
  pressed(key: Key): boolean;
  /** Whether the key came up in this tick. */
  released(key: Key): boolean;
  /** Which of its four phases the key is in. */
  phase(key: Key): Phase;
  /** The last 32 ticks as bits, 1 for down. The lowest bit is this tick. */
  history(key: Key): number;
  /**
   * True when the key is pressed, `delay` ticks later (15 by default), and from then on each
   * `every` ticks (4 by default) while it is held.
   */
  repeat(key: Key, delay?: number, every?: number): boolean;
  /** -1 while only `negative` is down, 1 while only `positive` is, else 0. */
  axis(negative: Key, positive: Key): number;
  /** The keys and actions that were down in any of the last 32 ticks, oldest first. */
  recentKeys(): Key[];
}
