import type { AnyAction, Key } from "./keys";

/**
 * Where a key is in its press: it goes "pressed" (one tick), "held", "released" (one tick), "up".
 * @example
 * ```ts
 * const phase: Phase = input.phase("fire");
 * if (phase === "released") sound.play("blip");
 * ```
 */
export type Phase = "pressed" | "held" | "released" | "up";

/**
 * The mouse. Its buttons are the keys "MouseLeft", "MouseMiddle" and "MouseRight".
 * @example
 * ```ts
 * const { x, y }: Mouse = input.mouse;
 * if (input.pressed("MouseLeft")) Object.assign(hero, { x, y });
 * ```
 */
export interface Mouse {
  /** Game pixels from the screen's left edge. It lies outside the screen when the pointer does. */
  readonly x: number;
  /** Game pixels from the screen's top edge. */
  readonly y: number;
  /** Notches that the wheel turned in this tick. Down is positive. */
  readonly wheel: number;
}

/**
 * The gamepad's sticks. Its buttons are keys, such as "PadA".
 * @example
 * ```ts
 * const { leftX, leftY }: Pad = input.pad;
 * hero.x += 2 * leftX;
 * hero.y += 2 * leftY;
 * ```
 */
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

/**
 * A finger on the picture. The first one down is also the mouse, with "MouseLeft" held.
 * @example
 * ```ts
 * const landed: Finger[] = input.touches.filter(({ pressed }) => pressed);
 * if (landed.length > 0) sound.play("blip");
 * ```
 */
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

/**
 * What a player has last played with.
 * @example
 * ```ts
 * const prompt = (device: Device) => (device === "touch" ? "Tap to start" : "Press {start}");
 * ```
 */
export type Device = "keyboard" | "gamepad" | "touch";

/**
 * A player's keys, mouse, fingers and gamepad in one tick. A tap shorter than a tick is down for one tick.
 *
 * A plain `Input` takes any action's name, and throws for one that the game lacks. `Input<"jump" | "dash">` takes
 * only those and the built-in ones, so a misspelt name is a type error.
 * @example
 * ```ts
 * function steer(input: Input) {
 *   hero.x += input.axis("left", "right");
 *   if (input.pressed("jump")) hero.y -= 8;
 * }
 * ```
 */
export interface Input<Own extends string = AnyAction> {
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
  /**
   * Whether the key is down.
   * @example
   * ```ts
   * if (input.down("right")) hero.x += 1;
   * ```
   */
  down(key: Key<Own>): boolean;
  /**
   * Whether the key went down in this tick.
   * @example
   * ```ts
   * if (input.pressed("fire")) sound.play("blip");
   * ```
   */
  pressed(key: Key<Own>): boolean;
  /** Whether the key came up in this tick. */
  released(key: Key<Own>): boolean;
  /** Which of its four phases the key is in. */
  phase(key: Key<Own>): Phase;
  /** The last 32 ticks as bits, 1 for down. The lowest bit is this tick. */
  history(key: Key<Own>): number;
  /**
   * True when the key is pressed, `delay` ticks later (15 by default), and from then on each
   * `every` ticks (4 by default) while it is held.
   * @example
   * ```ts
   * if (input.repeat("left", 10, 2)) hero.x -= 8;
   * ```
   */
  repeat(key: Key<Own>, delay?: number, every?: number): boolean;
  /**
   * -1 while only `negative` is down, 1 while only `positive` is, else 0.
   * @example
   * ```ts
   * hero.x += 2 * input.axis("left", "right");
   * ```
   */
  axis(negative: Key<Own>, positive: Key<Own>): number;
  /** The keys and actions that were down in any of the last 32 ticks, oldest first. */
  recentKeys(): Key[];
}
