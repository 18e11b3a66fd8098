import { scrollOf, type Camera } from "../camera";
import { clamp, type Point, type Rect } from "../geometry";
import type { TiledMap } from "../tiled/read";
import { layerSourceOf, mapSourceOf } from "../tiled/source";
import type { BlendMode } from "./blend-modes";
import { blit } from "./blit";
import { checkColor, palette, toWeight } from "./color";
import { ditherFilter, toLevel, UNDITHERED } from "./dither";
import { drawSprite, inkFor, type SpriteOptions } from "./draw-sprite";
import { drawTileMap } from "./draw-tile-map";
import { drawTiledMap, type TiledMapOptions } from "./draw-tiled-map";
import { drawGradient } from "./gradient";
import { checkSide, indexIn } from "./grid";
import { MAX_LABEL_LENGTH, MAX_LABEL_SIZE, MAX_LABELS, MIN_LABEL_SIZE } from "./label";
import type { Label, LabelOptions } from "./label";
import { drawNineSlice, type NineSliceOptions } from "./nine-slice";
import { drawBurst, type Burst, type Particles } from "./particles";
import { drawEllipse, drawLine, drawPolygon, drawRect, toThickness } from "./shapes";
import { forbidNotes } from "./sheet-notes";
import { Sprite } from "./sprite";
import { endOf, Surface } from "./surface";
import { drawText, type TextOptions } from "./text/text";
import type { TileMap, Tileset } from "./tile-map";
import { checkZoom, edgeOf, shownAt, zoomFilter } from "./zoom";

/**
 * What a game draws on. Colours are 0xRRGGBB, and (0, 0) is the top left pixel. Coordinates are
 * floored, whatever falls outside is clipped, and NaN draws nothing.
 *
 * @example
 * ```ts
 * function drawHealth(screen: Screen, share: number): void {
 *   screen.fillRect(4, 4, 60 * share, 6, palette.red);
 *   screen.rect(4, 4, 60, 6, palette.white);
 * }
 * ```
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
  /** @internal The pixel of the world at the top left. */
  private cameraX = 0;
  /** @internal */
  private cameraY = 0;
  /** @internal */
  private zoom = 1;
  /** @internal How many pixels of the screen the world is scrolled by, once it has been scaled. */
  private scrollX = 0;
  /** @internal */
  private scrollY = 0;
  /** @internal How many of 16 pixels are painted. */
  private dither = UNDITHERED;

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

  /** Every pixel as 0xRRGGBB, row by row. Writing here ignores the camera, clip, alpha and dither. */
  get pixels(): Uint32Array {
    forbidNotes(this.touched.sheet!);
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

  /** @internal The surface, for a call that changes its pixels. */
  private get touched(): Surface {
    const { surface } = this;
    if (surface.sheet) Sprite.touch(surface.sheet);
    return surface;
  }

  /** @internal What a call draws on: the surface, or the filters over it. */
  private get target(): Surface {
    return this.zoom === 1 && this.dither === UNDITHERED ? this.touched : this.filtered;
  }

  /** @internal A zoom below 1 would drop whole rows of a dither's pattern, so then the dither comes after it. */
  private get filtered(): Surface {
    const { zoom, dither, scrollX, scrollY } = this;
    let surface = this.touched;
    if (dither < UNDITHERED && zoom <= 1)
      surface = ditherFilter.over(surface, dither, scrollX, scrollY);
    if (zoom !== 1) surface = zoomFilter.over(surface, zoom, scrollX, scrollY);
    if (dither < UNDITHERED && zoom > 1)
      surface = ditherFilter.over(surface, dither, this.cameraX, this.cameraY);
    return surface;
  }

  /**
   * A screen for hit boxes and notes, which only the editor shows, over the picture, while Debug Drawing is on. It
   * follows this screen's camera. Nothing can be read back from it, so it cannot change the game.
   *
   * @example
   * ```ts
   * screen.debug.rect(hero.x, hero.y, hero.width, hero.height, palette.lime);
   * ```
   */
  get debug(): Screen {
    if (lastDebugScreen?.owner === this) return lastDebugScreen;
    if (!debugScreens.has(this)) debugScreens.set(this, new DebugScreen(this));
    return (lastDebugScreen = debugScreens.get(this)!);
  }

  /** @internal Clears to black, and resets the camera, clip, alpha, dither and blend mode. */
  reset(playedMs: number = 0): void {
    this.setCamera(0, 0);
    this.resetClip();
    this.setAlpha(1);
    this.setDither(1);
    this.setBlend("normal");
    this.touched.pixels.fill(0);
    this.labels = [];
    this.mapsInView.clear();
    this.playedMs = playedMs;
  }

  /**
   * Scrolls later drawing, so that (x, y) lands on the top left pixel. A `zoom` scales it too.
   *
   * @example
   * ```ts
   * screen.setCamera(0, 0); // The score stays where it is.
   * screen.text("Score 120", 4, 4);
   * ```
   */
  setCamera(x: number, y: number, zoom?: number): void;
  /**
   * Scrolls and scales later drawing to what a camera sees, with its shake.
   *
   * @example
   * ```ts
   * screen.setCamera(camera);
   * screen.tiledMap(level);
   * ```
   */
  setCamera(camera: Camera): void;
  setCamera(at: number | Camera, y?: number, zoom: number = 1): void {
    const isCamera = typeof at === "object";
    this.zoom = zoom = checkZoom(
      isCamera ? (at.zoom ?? 1) : zoom,
      Math.max(this.width, this.height),
    );
    this.scrollX = isCamera ? scrollOf(at, "x", zoom) : Math.floor(at * zoom);
    this.scrollY = isCamera ? scrollOf(at, "y", zoom) : Math.floor(y! * zoom);
    this.cameraX = shownAt(this.scrollX, zoom);
    this.cameraY = shownAt(this.scrollY, zoom);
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

  /**
   * Makes later drawing translucent, from 0, unseen, to 1, solid.
   *
   * @example
   * ```ts
   * screen.setAlpha(0.5);
   * screen.fillRect(0, 0, screen.width, screen.height, palette.black);
   * screen.setAlpha(1);
   * ```
   */
  setAlpha(alpha: number): void {
    this.surface.weight = toWeight(alpha);
  }

  /**
   * Makes later drawing paint only a share of its pixels, from 0, none, to 1, all. They form an even pattern, which
   * scrolls with the world.
   *
   * @example
   * ```ts
   * screen.setDither(0.5); // Every other pixel, like a chessboard.
   * screen.fillEllipse(hero.x + 4, hero.y + hero.height, 6, 2, palette.black);
   * screen.setDither(1);
   * ```
   */
  setDither(amount: number): void {
    this.dither = toLevel(amount);
  }

  /** Sets how later drawing is combined with what is there. The default is "normal". */
  setBlend(mode: BlendMode): void {
    this.surface.mode = mode;
  }

  /** Fills the screen, or the clip, with a solid colour. The default is black, and on a sprite transparent. */
  clear(color?: number): void {
    this.touched.clear(color === undefined ? color : checkColor(color));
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
    const { zoom, width, height, surface } = this;
    const column = edgeOf(Math.floor(x), zoom) - this.scrollX;
    const row = edgeOf(Math.floor(y), zoom) - this.scrollY;
    const at = indexIn(column, row, width, height, surface.stride);
    return at < 0 ? 0 : surface.pixels[at] & 0xffffff;
  }

  /**
   * Draws a line with both its ends. A thick line has round ends.
   *
   * @example
   * ```ts
   * screen.line(hero.x, hero.y, input.mouse.x, input.mouse.y, palette.red, 3);
   * ```
   */
  line(x0: number, y0: number, x1: number, y1: number, color: number, thickness: number = 1): void {
    drawLine(
      this.target,
      this.toX(x0),
      this.toY(y0),
      this.toX(x1),
      this.toY(y1),
      checkColor(color),
      toThickness(thickness),
    );
  }

  /**
   * Outlines the rectangle that `fillRect` would fill. A thick outline grows inwards.
   *
   * @example
   * ```ts
   * screen.rect(8, 8, 100, 40, palette.white, 2);
   * ```
   */
  rect(
    x: number,
    y: number,
    width: number,
    height: number,
    color: number,
    thickness: number = 1,
  ): void {
    const left = this.toX(x);
    const top = this.toY(y);
    drawRect(
      this.target,
      left,
      top,
      endOf(left, width),
      endOf(top, height),
      checkColor(color),
      toThickness(thickness),
    );
  }

  /**
   * Fills a rectangle from its top left corner. A size below 1 draws nothing.
   *
   * @example
   * ```ts
   * screen.fillRect(hero.x, hero.y, hero.width, hero.height, palette.lime);
   * ```
   */
  fillRect(x: number, y: number, width: number, height: number, color: number): void {
    const left = this.toX(x);
    const top = this.toY(y);
    this.target.fill(left, top, endOf(left, width), endOf(top, height), checkColor(color));
  }

  /** Outlines a circle around (x, y). It is `2 * radius + 1` pixels across, and a thick outline grows inwards. */
  circle(x: number, y: number, radius: number, color: number, thickness: number = 1): void {
    this.ellipse(x, y, radius, radius, color, thickness);
  }

  /** Fills a circle around (x, y), outline included. */
  fillCircle(x: number, y: number, radius: number, color: number): void {
    this.fillEllipse(x, y, radius, radius, color);
  }

  /**
   * Fills a circle with a colour that fades from its centre to its edge: to `edgeColor`, or without that to transparent.
   *
   * @example
   * ```ts
   * screen.setBlend("add");
   * screen.radialGradient(hero.x, hero.y, 40, palette.orange);
   * screen.setBlend("normal");
   * ```
   */
  radialGradient(x: number, y: number, radius: number, color: number, edgeColor?: number): void {
    const edge = edgeColor === undefined ? edgeColor : checkColor(edgeColor);
    drawGradient(this.target, this.toPoint(x, y), radius, checkColor(color), edge);
  }

  /** Outlines an ellipse around (x, y). A thick outline grows inwards. */
  ellipse(
    x: number,
    y: number,
    radiusX: number,
    radiusY: number,
    color: number,
    thickness: number = 1,
  ): void {
    drawEllipse(
      this.target,
      this.toPoint(x, y),
      radiusX,
      radiusY,
      checkColor(color),
      toThickness(thickness),
    );
  }

  /** Fills an ellipse around (x, y), outline included. */
  fillEllipse(x: number, y: number, radiusX: number, radiusY: number, color: number): void {
    drawEllipse(this.target, this.toPoint(x, y), radiusX, radiusY, checkColor(color), Infinity);
  }

  /** Draws lines from each point to the next, and from the last to the first. */
  polygon(points: readonly Point[], color: number, thickness: number = 1): void {
    drawPolygon(
      this.target,
      this.toPoints(points),
      checkColor(color),
      false,
      toThickness(thickness),
    );
  }

  /**
   * Fills a polygon, outline included. It may be concave or cross itself.
   *
   * @example
   * ```ts
   * const peak = [{ x: 20, y: 90 }, { x: 60, y: 30 }, { x: 100, y: 90 }];
   * screen.fillPolygon(peak, palette.slate);
   * ```
   */
  fillPolygon(points: readonly Point[], color: number): void {
    drawPolygon(this.target, this.toPoints(points), checkColor(color), true);
  }

  /**
   * Draws a sprite with its top left corner at (x, y).
   *
   * @example
   * ```ts
   * screen.sprite(sheet.frame(0, 16), hero.x, hero.y, { flipX: true });
   * ```
   */
  sprite(sprite: Sprite, x: number, y: number, options?: SpriteOptions): void {
    sprite = this.toRead(sprite, "sprite");
    if (options)
      drawSprite(this.target, sprite, this.toX(x), this.toY(y), options, inkFor(options));
    else blit(this.target, sprite, this.toX(x), this.toY(y), 0);
  }

  /**
   * Draws a sprite as a box of any size, such as a panel or a button. The corners stay as they are, and the edges and the
   * centre are stretched. `border` is the size of the corners, or else the centre as a rectangle in the sprite's own pixels.
   *
   * @example
   * ```ts
   * screen.nineSlice(sheet, 8, 120, 240, 52, 4);
   * screen.text("It is locked.", 16, 128);
   * ```
   */
  nineSlice(
    sprite: Sprite,
    x: number,
    y: number,
    width: number,
    height: number,
    border: number | Rect,
    options: NineSliceOptions = {},
  ): void {
    const box = { x: this.toX(x), y: this.toY(y), width, height };
    drawNineSlice(this.target, this.toRead(sprite, "nineSlice"), box, border, options);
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

  /**
   * Draws text, by default white, with the tops of its capitals at y. "\n" starts a new line.
   *
   * @example
   * ```ts
   * screen.text("Game over", screen.width / 2, 60, palette.red, { align: "center", scale: 2 });
   * ```
   */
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
   * it for what people type, such as names. The camera moves and scales it. The clip and alpha do not apply.
   *
   * @example
   * ```ts
   * screen.label(players[0].name, hero.x + hero.width / 2, hero.y - 12, palette.white, { align: "center" });
   * ```
   */
  label(
    text: string | number,
    x: number,
    y: number,
    color: number = palette.white,
    { align, size = 9, maxWidth = Infinity }: LabelOptions = {},
  ): void {
    const { zoom } = this;
    const left = edgeOf(Math.floor(x), zoom) - this.scrollX;
    const top = edgeOf(Math.floor(y), zoom) - this.scrollY;
    [size, maxWidth] = [size * zoom, maxWidth * zoom];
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
    const { left, top, right, bottom } = this.target;
    const [width, height] = [right - left, bottom - top];
    this.mapsInView.set(map, { x: left - this.toX(x), y: top - this.toY(y), width, height });
  }

  /** @internal */
  private toRead(sprite: Sprite, method: string): Sprite {
    if (!sprite?.data) {
      throw new TypeError(
        `screen.${method} takes a Sprite, then x and y, but got ${String(sprite)}.`,
      );
    }
    // Painting must not change the pixels that are yet to be read.
    return sprite.data === this.surface.sheet ? sprite.copy() : sprite;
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
 *
 * @example
 * ```ts
 * const coin = drawInto(new Sprite(9, 9), (paper) => paper.fillCircle(4, 4, 4, palette.yellow));
 * screen.sprite(coin, 20, 20);
 * ```
 */
export function drawInto(sprite: Sprite, draw: (screen: Screen) => void): Sprite {
  if (!(sprite instanceof Sprite)) {
    throw new TypeError(`drawInto takes a Sprite, then a function, but got ${String(sprite)}.`);
  }
  draw(new Screen(sprite.width, sprite.height, sprite));
  return sprite;
}
