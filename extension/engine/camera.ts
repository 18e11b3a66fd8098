import { clamp, lerp, type Point, type Rect, type Size } from "./geometry";
import { checkZoom, edgeOf } from "./graphics/zoom";
import { vec } from "./vec";

const AXES = [
  ["x", "width"],
  ["y", "height"],
] as const;
type Axis = (typeof AXES)[number];

/** A target stays on its pixel of the screen until that is this far from the right one: a whole pixel, but for rounding errors. */
const TOLERANCE = 0.99;

/**
 * How a camera follows its target.
 *
 * @example
 * ```ts
 * const loosely: FollowOptions = { bounds: level, deadZone: { width: 40, height: 60 } };
 * camera.follow(hero, loosely);
 * ```
 */
export interface FollowOptions {
  /** The area that the view stays inside, such as a map. An area that is smaller than the view is centred. */
  bounds?: Rect;
  /** Makes a camera that is outside its bounds glide into them, as from one room to the next. By default it jumps there. */
  glide?: boolean;
  /** The share of the way that the camera covers in a tick, from 0 to 1. The default is 0.1. */
  pull?: number;
  /** A box in the middle of the screen, in its pixels, within which the target moves without the camera. */
  deadZone?: Size;
}

/**
 * A view of the world that follows something, zooms and shakes. Keep it in the state, and hand it to `screen.setCamera`.
 *
 * @example
 * ```ts
 * const camera = new Camera(320, 180); // In init.
 * camera.follow(hero, { bounds: level }); // In update.
 * screen.setCamera(camera); // In draw.
 * ```
 */
export class Camera implements Rect {
  /** The view's left edge in the world, without the shake. `follow` moves it by whole pixels of the screen. */
  x = 0;
  /** The view's top edge in the world, without the shake. `follow` moves it by whole pixels of the screen. */
  y = 0;
  /** How far the shake throws the view in this tick. */
  readonly offset: Point = { x: 0, y: 0 };
  /** @internal */
  private strength = 0;
  /** @internal */
  private ticksLeft = 0;
  /** @internal How long it has been shaking. */
  private shaken = 0;
  /**
   * @internal Absent until it first follows. `remainder` leads from the view to the camera's exact place, which
   * has fractions. `onScreen` is the pixel of the screen on which the target was in the last tick.
   */
  declare private following?: { remainder: Point; onScreen: Point };
  /** @internal The zoom. It is absent until that is first set. */
  declare private scale?: number;

  /** Makes a camera at (0, 0), whose view is as large as the screen. */
  constructor(
    /** How many pixels of the world it sees across. A zoom changes that. */
    public width: number,
    /** How many pixels of the world it sees down. */
    public height: number,
  ) {
    if (!(width > 0 && height > 0))
      throw new TypeError("A camera needs the screen's size: new Camera(width, height).");
  }

  /**
   * How many times as large everything is drawn. It is 1 at first. Setting it keeps the middle of the view in its place, so
   * `x`, `y`, `width` and `height` change with it. Whole numbers look best.
   *
   * @example
   * ```ts
   * camera.zoom = approach(camera.zoom, input.down("x") ? 2 : 1, 0.05);
   * ```
   */
  get zoom(): number {
    return this.scale ?? 1;
  }

  set zoom(zoom: number) {
    if (checkZoom(zoom) === this.zoom) return;
    for (const [axis, side] of AXES) {
      // Rounding errors must not add up over many small steps.
      const size = withoutNoise(this[side] * this.zoom) / zoom;
      this[axis] = withoutNoise(this[axis] + (this[side] - size) / 2);
      this[side] = size;
    }
    this.scale = zoom;
  }

  /**
   * Moves towards a point, or the middle of a rectangle, and moves the shake on. Call it once in a tick, after the
   * target has moved. A target that moves steadily stays on one pixel of the screen.
   */
  follow(target: Point, options: FollowOptions = {}): this {
    this.update();
    for (const axis of AXES) this.followAlong(axis, target, options);
    return this;
  }

  /** Shakes by up to this many pixels of the world each way, and calms down over some ticks. It does nothing while a shake is still stronger. */
  shake(pixels: number, ticks: number = 15): void {
    const strength = Math.floor(pixels);
    if (strength >= this.strength)
      [this.strength, this.ticksLeft] = [strength, Math.max(Math.ceil(ticks), 1)];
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

  /**
   * The place in the world under a pixel of the screen, such as the mouse's.
   *
   * @example
   * ```ts
   * const aim = angleTo(hero, camera.toWorld(input.mouse));
   * ```
   */
  toWorld({ x, y }: Point): Point {
    const { zoom } = this;
    return { x: (x + scrollOf(this, "x", zoom)) / zoom, y: (y + scrollOf(this, "y", zoom)) / zoom };
  }

  /**
   * Where a place in the world is on the screen. It is the reverse of `toWorld`.
   *
   * @example
   * ```ts
   * const { x, y } = camera.toScreen(hero);
   * screen.setCamera(0, 0);
   * screen.text("You", x, y - 10); // It keeps its size at any zoom.
   * ```
   */
  toScreen({ x, y }: Point): Point {
    const { zoom } = this;
    return { x: x * zoom - scrollOf(this, "x", zoom), y: y * zoom - scrollOf(this, "y", zoom) };
  }

  /** @internal It works in pixels of the screen, which are those of the world times the zoom. */
  private followAlong([axis, side]: Axis, target: Point, options: FollowOptions): void {
    const { bounds, glide = false, pull = 0.1, deadZone } = options;
    const { zoom } = this;
    this.following ??= { remainder: { x: 0, y: 0 }, onScreen: { x: 0, y: 0 } };
    const { remainder, onScreen } = this.following;
    const scaled = (length: number): number => (zoom === 1 ? length : withoutNoise(length * zoom));
    const [before, size] = [scaled(this[axis]), scaled(this[side])];
    const [low, high] = bounds
      ? placesWithin(scaled(bounds[axis]), scaled(bounds[side]) - size)
      : [-Infinity, Infinity];
    const [min, max] = glide ? [Math.min(low, before), Math.max(high, before)] : [low, high];

    const from = before + remainder[axis] * zoom;
    const centred = vec.center(target)[axis] * zoom - size / 2;
    const slack = (deadZone?.[side] ?? 0) / 2;
    const goal = clamp(clamp(from, centred - slack, centred + slack), low, high);
    const exact = clamp(pullTowards(from, goal, clamp(pull, 0, 1)), min, max);

    // Drawing rounds the target down. If the view were rounded by itself, the two would step to their next pixels in
    // different ticks, and the target would shiver. So it is the distance between the two that is rounded.
    const pixel = edgeOf(Math.floor(target[axis]), zoom);
    const distance = target[axis] * zoom - exact;
    const [least, most] = [Math.ceil(distance - TOLERANCE), Math.floor(distance + TOLERANCE)];
    let view = pixel - clamp(onScreen[axis], least, most);
    // The scenery must not shiver instead, so the view only ever moves the way that the camera does.
    if ((view - before) * (exact - from) <= 0) view = before;
    view = (exact === low || exact === high ? exact : clamp(view, min, max)) + 0;
    this[axis] = view / zoom;
    remainder[axis] = (exact - view) / zoom;
    onScreen[axis] = pixel - Math.round(view);

    // Bounds that leave no room do not limit the shake, or a game of one screen would never shake.
    if (low < high) {
      const room = clamp(this.offset[axis], (min - view) / zoom, (max - view) / zoom);
      this.offset[axis] = Math.trunc(room) + 0;
    }
  }
}

/** @internal How many pixels of the screen a camera scrolls the scaled world by, with its shake. */
export function scrollOf(camera: Camera, axis: "x" | "y", zoom: number): number {
  return Math.round((camera[axis] + camera.offset[axis]) * zoom) + 0;
}

function withoutNoise(value: number): number {
  return Math.round(value * 2 ** 20) / 2 ** 20;
}

/** The first and the last whole pixel at which a view can begin, in bounds that are longer than the view by `room`. */
function placesWithin(start: number, room: number): [number, number] {
  const [low, high] = [Math.ceil(start), Math.floor(start + room)];
  const middle = Math.round(start + room / 2);
  return low > high ? [middle, middle] : [low, high];
}

/** Covers a share of the way. Within the last pixel it slows down no further, or it would never arrive. */
function pullTowards(from: number, goal: number, share: number): number {
  const way = Math.abs(goal - from);
  return way <= share ? goal : lerp(from, goal, share / Math.min(way, 1));
}
