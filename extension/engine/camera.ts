import { clamp, lerp, type Point, type Rect, type Size } from "./geometry";
import { vec } from "./vec";

const AXES = [
  ["x", "width"],
  ["y", "height"],
] as const;

/** How a camera follows its target. */
export interface FollowOptions {
  /** The area that the view stays inside, such as a map. One that is smaller than the view is centred. */
  bounds?: Rect;
  /** The share of the way that it covers in a tick, from 0 to 1. The default is 0.1. */
  pull?: number;
  /** A box in the middle of the view, within which the target moves without the camera. */
  deadZone?: Size;
}

/** A view of the world that follows something and shakes. Keep it in the state, and hand it to `screen.setCamera`. */
export class Camera implements Rect {
  /** The view's left edge in the world, without the shake. */
  x = 0;
  /** The view's top edge in the world, without the shake. */
  y = 0;
  /** How far the shake throws the view in this tick. */
  readonly offset: Point = { x: 0, y: 0 };
  /** @internal */
  private strength = 0;
  /** @internal */
  private ticksLeft = 0;
  /** @internal How long it has been shaking. */
  private shaken = 0;

  /** Makes a camera at (0, 0), whose view is as large as the screen. */
  constructor(
    /** Pixels across. */
    public width: number,
    /** Pixels down. */
    public height: number,
  ) {
    if (!(width > 0 && height > 0))
      throw new TypeError("A camera needs the screen's size: new Camera(width, height).");
  }

  /** Moves towards a point, or the middle of a rectangle, and moves the shake on. Call it once in a tick. */
  follow(target: Point, { bounds, pull = 0.1, deadZone }: FollowOptions = {}): this {
    const middle = vec.center(target);
    for (const [axis, side] of AXES) {
      const [wanted, slack] = [middle[axis] - this[side] / 2, (deadZone?.[side] ?? 0) / 2];
      let goal = clamp(this[axis], wanted - slack, wanted + slack);
      if (bounds) {
        const room = bounds[side] - this[side];
        goal = room < 0 ? bounds[axis] + room / 2 : clamp(goal, bounds[axis], bounds[axis] + room);
      }
      // Without this, the last pixel would take seconds, and then move by surprise.
      this[axis] =
        Math.abs(goal - this[axis]) < 0.05 ? goal : lerp(this[axis], goal, clamp(pull, 0, 1));
    }
    this.update();
    for (const [axis, side] of bounds ? AXES : []) {
      const [least, room] = [bounds![axis] - Math.round(this[axis]), bounds![side] - this[side]];
      // A game of one screen would otherwise never shake.
      if (room <= 0) continue;
      this.offset[axis] = clamp(this.offset[axis], Math.min(least, 0), Math.max(least + room, 0));
    }
    return this;
  }

  /** Shakes by up to this many pixels, and calms down over some ticks. A weaker shake does not cut a stronger one short. */
  shake(pixels: number, ticks: number = 15): void {
    if (pixels >= this.strength)
      [this.strength, this.ticksLeft] = [pixels, Math.max(Math.ceil(ticks), 1)];
  }

  /** Moves the shake on, for a camera that follows nothing in this tick. */
  update(): this {
    const { strength, ticksLeft } = this;
    // Each tick's direction is far from the last. It is not random, so a shake changes nothing else in the game.
    const { x, y } = vec.fromAngle(2.4 * this.shaken, strength);
    this.shaken = ticksLeft > 0 ? this.shaken + 1 : 0;
    Object.assign(this.offset, { x: Math.round(x) + 0, y: Math.round(y) + 0 });
    if (ticksLeft > 0)
      [this.strength, this.ticksLeft] = [strength - strength / ticksLeft, ticksLeft - 1];
    return this;
  }

  /** The place in the world under a pixel of the screen, such as the mouse's. */
  toWorld({ x, y }: Point): Point {
    return { x: x + Math.round(this.x), y: y + Math.round(this.y) };
  }
}
