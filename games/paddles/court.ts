// The sizes of the court, in pixels.
export const WIDTH = 320;
export const HEIGHT = 200;
/** The court's upper wall. The scores stand above it. */
export const TOP = 32;
export const CENTER_X = WIDTH / 2;
export const CENTER_Y = (TOP + HEIGHT) / 2;

/** The two sides. Each is an index into `PADDLE_X` and into the state's `sides`. */
export const LEFT = 0;
export const RIGHT = 1;

export const PADDLE_X = [14, WIDTH - 14];
/** How far a paddle reaches up and down from its middle. */
export const PADDLE_REACH = 18;
export const BALL_RADIUS = 3;

export function otherSide(side: number): number {
  return side === LEFT ? RIGHT : LEFT;
}
