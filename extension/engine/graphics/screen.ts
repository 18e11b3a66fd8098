import type { Camera } from "../camera";
import { clamp, type Point, type Rect } from "../geometry";
import type { TiledMap } from "../tiled/read";
import { layerSourceOf, mapSourceOf } from "../tiled/source";
import type { BlendMode } from "./blend-modes";
import { blit } from "./blit";
import { checkColor, palette, toWeight } from "./color";
import { drawSprite, inkFor, type SpriteOptions } from "./draw-sprite";
import { drawTileMap } from "./draw-tile-map";
import { drawTiledMap, type TiledMapOptions } from "./draw-tiled-map";
import { checkSide, indexIn } from "./grid";
import { MAX_LABEL_LENGTH, MAX_LABEL_SIZE, MAX_LABELS, MIN_LABEL_SIZE } from "./label";
import type { Label, LabelOptions } from "./label";
import { drawBurst, type Burst, type Particles } from "./particles";
import { drawEllipse, drawLine, drawPolygon } from "./shapes";
import { forbidNotes } from "./sheet-notes";
import { Sprite } from "./sprite";
import { endOf, Surface } from "./surface";
import { drawText, type TextOptions } from "./text/text";
import type { TileMap, Tileset } from "./tile-map";

/**
 * What a game draws on. Colours are 0xRRGGBB, and (0, 0) is the top left pixel. Coordinates are
 * floored, whatever falls outside is clipped, and NaN draws nothing.
 */
export class Screen {
  /** Pixels across. */
  readonly width: number;
  /** Pixels down. */
  readonly height: number;
  /** The labels that have been placed. */
  labels: Label[] = [];
  /** @internal The part of each imported map that was in view when it was first drawn. */
  readonly mapsInView = new Map<object, Rect>();
  /** @internal */
  private readonly surface: Surface;
  /** @internal */
  private cameraX = 0;
  /** @internal */
  private cameraY = 0;

  /** @internal The time that has been played, which animated tiles go by. */
  private playedMs = 0;

  /** Makes a black screen. A game is handed its screen in `draw`. */
  constructor(width: number, height: number);
  /** @internal Makes one that draws on a sprite's pixels. */
  constructor(width: number, height: number, sprite: Sprite);
  constructor(width: number, height: number, sprite?: Sprite) {
    this.width = checkSide("A screen's width", width);
    this.height = checkSide("A screen's height", height);
    const pixels = sprite
      ? new Uint32Array(sprite.data.buffer, 4 * sprite.offset)
      : new Uint32Array(width * height);
    this.surface = new Surface(pixels, sprite?.stride ?? width, sprite?.data);
    if (!sprite) this.pixels = pixels;
    this.resetClip();
  }

  /** Every pixel as 0xRRGGBB, row by row. Writing here ignores the camera, clip and alpha. */
  get pixels(): Uint32Array {
    forbidNotes(this.target.sheet!);
    return (this.pixels = this.surface.pixels);
  }

  /** @internal The getter is there to notice the first reading on a sprite's screen. A plain field then takes its place, which is quicker. */
  set pixels(value: Uint32Array) {
    Object.defineProperty(this, "pixels", {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    });
  }

  /** @internal The surface, for a call that paints on it. */
  private get target(): Surface {
    const { surface } = this;
    if (surface.sheet) Sprite.touch(surface.sheet);
    return surface;
  }

  /**
   * A screen for hit boxes and notes, which only the editor shows, over the picture, while Debug Drawing is on. It
   * follows this screen's camera. Nothing can be read back from it, so it cannot change the game.
   *
   * @example screen.debug.rect(hero.x, hero.y, hero.width, hero.height, palette.lime);
   */
  get debug(): Screen {
    if (lastDebugScreen?.owner === this) return lastDebugScreen;
    if (!debugScreens.has(this)) debugScreens.set(this, new DebugScreen(this));
    return (lastDebugScreen = debugScreens.get(this)!);
  }

  /** @internal Clears to black, and resets the camera, clip, alpha and blend mode. */
  reset(playedMs: number = 0): void {
    this.setCamera(0, 0);
    this.resetClip();
    this.setAlpha(1);
    this.setBlend("normal");
    this.target.pixels.fill(0);
    this.labels = [];
    this.mapsInView.clear();
    this.playedMs = playedMs;
  }

  /** Scrolls later drawing, so that (x, y) lands on the top left pixel. */
  setCamera(x: number, y: number): void;
  /** Scrolls later drawing to what a camera sees, with its shake. */
  setCamera(camera: Camera): void;
  setCamera(at: number | Camera, y?: number): void {
    const isCamera = typeof at === "object";
    this.cameraX = isCamera ? Math.round(at.x) + at.offset.x : Math.floor(at);
    this.cameraY = isCamera ? Math.round(at.y) + at.offset.y : Math.floor(y!);
  }

  /** Keeps later drawing inside a rectangle of the screen. The camera does not move it. */
  setClip(x: number, y: number, width: number, height: number): void {
    const { surface } = this;
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const edges = [left, top, endOf(left, width), endOf(top, height)];
    if (edges.some(Number.isNaN)) edges.fill(0);
    surface.left = clamp(edges[0], 0, this.width) | 0;
    surface.top = clamp(edges[1], 0, this.height) | 0;
    surface.right = clamp(edges[2], surface.left, this.width) | 0;
    surface.bottom = clamp(edges[3], surface.top, this.height) | 0;
  }

  /** Lets later drawing reach the whole screen again. */
  resetClip(): void {
    this.setClip(0, 0, this.width, this.height);
  }

  /** Makes later drawing translucent, from 0, unseen, to 1, solid. */
  setAlpha(alpha: number): void {
    this.surface.weight = toWeight(alpha);
  }

  /** Sets how later drawing is combined with what is there. The default is "normal". */
  setBlend(mode: BlendMode): void {
    this.surface.mode = mode;
  }

  /** Fills the screen, or the clip, with a solid colour. The default is black, and on a sprite transparent. */
  clear(color?: number): void {
    this.target.clear(color === undefined ? color : checkColor(color));
  }

  /** Draws one pixel. */
  setPixel(x: number, y: number, color: number): void {
    const surface = this.target;
    const ink = checkColor(color);
    const column = this.toX(x);
    const row = this.toY(y);
    if (
      column >= surface.left &&
      column < surface.right &&
      row >= surface.top &&
      row < surface.bottom
    )
      surface.span((row * surface.stride + column) | 0, 1, 1, ink);
  }

  /** The colour where `setPixel` would draw. Off the screen it is 0. */
  getPixel(x: number, y: number): number {
    const at = indexIn(this.toX(x), this.toY(y), this.width, this.height, this.surface.stride);
    return at < 0 ? 0 : this.surface.pixels[at] & 0xffffff;
  }

  /** Draws a line one pixel thick, with both its ends. */
  line(x0: number, y0: number, x1: number, y1: number, color: number): void {
    drawLine(
      this.target,
      this.toX(x0),
      this.toY(y0),
      this.toX(x1),
      this.toY(y1),
      checkColor(color),
    );
  }

  /** Draws the outermost pixels of the rectangle that `fillRect` would fill. */
  rect(x: number, y: number, width: number, height: number, color: number): void {
    if (!(width >= 3 && height >= 3)) return this.fillRect(x, y, width, height, color);
    const surface = this.target;
    const ink = checkColor(color);
    const [left, top] = [this.toX(x), this.toY(y)];
    const [right, bottom] = [endOf(left, width), endOf(top, height)];
    if (Number.isNaN(left) || Number.isNaN(top)) return;
    surface.fill(left, top, right, top + 1, ink);
    surface.fill(left, bottom - 1, right, bottom, ink);
    surface.fill(left, top + 1, left + 1, bottom - 1, ink);
    surface.fill(right - 1, top + 1, right, bottom - 1, ink);
  }

  /** Fills a rectangle from its top left corner. A size below 1 draws nothing. */
  fillRect(x: number, y: number, width: number, height: number, color: number): void {
    const left = this.toX(x);
    const top = this.toY(y);
    this.target.fill(left, top, endOf(left, width), endOf(top, height), checkColor(color));
  }

  /** Outlines a circle around (x, y). It is `2 * radius + 1` pixels across. */
  circle(x: number, y: number, radius: number, color: number): void {
    this.ellipse(x, y, radius, radius, color);
  }

  /** Fills a circle around (x, y), outline included. */
  fillCircle(x: number, y: number, radius: number, color: number): void {
    this.fillEllipse(x, y, radius, radius, color);
  }

  /** Outlines an ellipse around (x, y). */
  ellipse(x: number, y: number, radiusX: number, radiusY: number, color: number): void {
    drawEllipse(this.target, this.toPoint(x, y), radiusX, radiusY, checkColor(color), false);
  }

  /** Fills an ellipse around (x, y), outline included. */
  fillEllipse(x: number, y: number, radiusX: number, radiusY: number, color: number): void {
    drawEllipse(this.target, this.toPoint(x, y), radiusX, radiusY, checkColor(color), true);
  }

  /** Draws lines from each point to the next, and from the last to the first. */
  polygon(points: readonly Point[], color: number): void {
    drawPolygon(this.target, this.toPoints(points), checkColor(color), false);
  }

  /** Fills a polygon, outline included. It may be concave or cross itself. */
  fillPolygon(points: readonly Point[], color: number): void {
    drawPolygon(this.target, this.toPoints(points), checkColor(color), true);
  }

  /** Draws a sprite with its top left corner at (x, y). */
  sprite(sprite: Sprite, x: number, y: number, options?: SpriteOptions): void {
    if (!sprite?.data) {
      throw new TypeError(`screen.sprite takes a Sprite, then x and y, but got ${String(sprite)}.`);
    }
    // Painting must not change the pixels that are yet to be read.
    if (sprite.data === this.surface.sheet) sprite = sprite.copy();
    if (options)
      drawSprite(this.target, sprite, this.toX(x), this.toY(y), options, inkFor(options));
    else blit(this.target, sprite, this.toX(x), this.toY(y), 0);
  }

  /**
   * Draws a tile map with its top left corner at (x, y), from its own tileset or the one given.
   * Only the tiles in view cost time.
   */
  tileMap(map: TileMap, x: number = 0, y: number = 0, tileset: Tileset = map.tileset): void {
    drawTileMap(this.target, map, this.toX(x), this.toY(y), tileset, this.playedMs);
    this.noteInView(layerSourceOf(map)?.map, x, y);
  }

  /** Draws a map's visible layers as Tiled shows them, moved by (x, y). Only the tiles in view cost time. */
  tiledMap(map: TiledMap, x: number = 0, y: number = 0, options: TiledMapOptions = {}): void {
    drawTiledMap(this.target, map, this.toX(x), this.toY(y), this.playedMs, options);
    this.noteInView(mapSourceOf(map), x, y);
  }

  /** Draws particles, or one burst of them as it is at its `age`. */
  particles(particles: Particles | Burst): void {
    for (const burst of "bursts" in particles ? particles.bursts : [particles]) {
      drawBurst(this.target, burst, -this.cameraX, -this.cameraY);
    }
  }

  /** Draws text, by default white, with the tops of its capitals at y. "\n" starts a new line. */
  text(
    text: string | number,
    x: number,
    y: number,
    color: number = palette.white,
    options: TextOptions = {},
  ): void {
    drawText(this.target, String(text), this.toX(x), this.toY(y), checkColor(color), options);
  }

  /**
   * Places a line of text over the picture, in the system's own font, which has every script. Use
   * it for what people type, such as names. The camera moves it; the clip and alpha do not apply.
   */
  label(
    text: string | number,
    x: number,
    y: number,
    color: number = palette.white,
    { align, size = 9, maxWidth = this.width }: LabelOptions = {},
  ): void {
    const [left, top] = [this.toX(x), this.toY(y)];
    const near = left >= -this.width && left <= 2 * this.width && top > -size && top < this.height;
    if (!near || !(maxWidth > 0) || this.labels.length >= MAX_LABELS) return;
    this.labels.push({
      text: String(text).slice(0, MAX_LABEL_LENGTH),
      x: left,
      y: top,
      color: checkColor(color),
      align: align === "center" || align === "right" ? align : "left",
      size: clamp(size, MIN_LABEL_SIZE, MAX_LABEL_SIZE),
      maxWidth: Math.min(maxWidth, this.width),
    });
  }

  /** @internal */
  private noteInView(map: object | undefined, x: number, y: number): void {
    if (!map || this.mapsInView.has(map)) return;
    const { left, top, right, bottom } = this.surface;
    const [width, height] = [right - left, bottom - top];
    this.mapsInView.set(map, { x: left - this.toX(x), y: top - this.toY(y), width, height });
  }

  /** @internal */
  private toX(x: number): number {
    return Math.floor(x) - this.cameraX;
  }

  /** @internal */
  private toY(y: number): number {
    return Math.floor(y) - this.cameraY;
  }

  /** @internal */
  private toPoint(x: number, y: number): Point {
    return { x: this.toX(x), y: this.toY(y) };
  }

  /** @internal */
  private toPoints(points: readonly Point[]): Point[] {
    if (points.length > 0 && points[0]?.x === undefined) {
      throw new TypeError("A polygon is a list of points, such as [{ x: 0, y: 0 }, …].");
    }
    return points.map(({ x, y }) => this.toPoint(x, y));
  }
}

/** These are kept apart from their screens, which a game may have in its state. */
const debugScreens = new WeakMap<Screen, DebugScreen>();
/** Looking one up would be most of what a call costs while Debug Drawing is off. */
let lastDebugScreen: DebugScreen | undefined;

/** @internal What `screen.debug` is. Its methods draw nothing, and tell `listener` if the editor has set that. */
export class DebugScreen extends Screen {
  static listener: ((owner: Screen, method: string, args: unknown[]) => void) | undefined;

  constructor(readonly owner: Screen) {
    super(owner.width, owner.height);
  }
}

for (const method of Object.getOwnPropertyNames(Screen.prototype)) {
  const { get } = Object.getOwnPropertyDescriptor(Screen.prototype, method)!;
  if (method === "constructor" || get) continue;
  Reflect.set(DebugScreen.prototype, method, function (this: DebugScreen, ...args: unknown[]) {
    if (this.owner) DebugScreen.listener?.(this.owner, method, args);
    return 0;
  });
}

/**
 * Draws on a sprite with all that a screen can do, and returns the sprite. What is not drawn on
 * stays as it is, transparency included.
 */
export function drawInto(sprite: Sprite, draw: (screen: Screen) => void): Sprite {
  if (!(sprite instanceof Sprite)) {
    throw new TypeError(`drawInto takes a Sprite, then a function, but got ${String(sprite)}.`);
  }
  draw(new Screen(sprite.width, sprite.height, sprite));
  return sprite;
}
