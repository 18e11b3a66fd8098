// The baseline: a screen's calls as one would make them on a canvas. Whatever can be worked out once, such as a
// recoloured picture, a text's lines or the tiles in view, is kept from the first draw and so costs it nothing.
import { drawInto, Sprite, wrapText } from "../../../extension/engine";
import { tint } from "../../../extension/engine/graphics/color";
import { boxOf, visitCells } from "../../../extension/engine/graphics/layout";
import { drawBurst } from "../../../extension/engine/graphics/particles";
import { flatten } from "../../../extension/engine/tiled/layers";
import { mapSourceOf } from "../../../extension/engine/tiled/source";
import { tilesOf } from "../../../extension/engine/tiled/tilesets";

const MODES = { normal: "source-over", add: "lighter" };
const kept = (map, key, make) => map.get(key) ?? map.set(key, make()).get(key);
const styles = new Map();
const styleOf = (color) => kept(styles, color, () => `#${color.toString(16).padStart(6, "0")}`);

export class SkiaScreen {
  private readonly context;
  private readonly known = new Map();
  private readonly layers = new Map();
  private color;
  private zoom = 1;
  private dither = 1;
  private thickness = 1;

  constructor(
    private readonly createCanvas,
    readonly width,
    readonly height,
  ) {
    this.context = createCanvas(width, height).getContext("2d", { willReadFrequently: true });
    this.context.imageSmoothingEnabled = false;
  }

  reset() {
    this.setCamera(0, 0, 1);
    this.setDither(1);
    this.setAlpha(1);
    this.setBlend("normal");
    this.clear(0);
  }

  readBack() {
    return this.context.getImageData(0, 0, this.width, this.height).data;
  }

  drawInto = (sprite, draw) => {
    const make = () => new SkiaScreen(this.createCanvas, sprite.width, sprite.height);
    const layer = kept(this.layers, sprite, make);
    layer.setBlend("normal");
    draw(layer);
  };

  setCamera(x, y, zoom) {
    this.zoom = zoom;
    this.context.setTransform(zoom, 0, 0, zoom, -x * zoom, -y * zoom);
  }

  setDither(amount) {
    if (amount !== this.dither) [this.dither, this.color] = [amount, undefined];
  }

  setAlpha(alpha) {
    this.context.globalAlpha = alpha;
  }

  setBlend(mode) {
    this.context.globalCompositeOperation = MODES[mode] ?? mode;
  }

  clear(color) {
    this.fillRect(0, 0, this.width, this.height, color);
  }

  setPixel(x, y, color) {
    this.fillRect(x, y, 1, 1, color);
  }

  fillRect(x, y, width, height, color) {
    this.filling(color).fillRect(x, y, width, height);
  }

  rect(x, y, width, height, color) {
    this.stroking(color).strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
  }

  line(x0, y0, x1, y1, color, thickness?) {
    this.context.beginPath();
    this.context.moveTo(x0 + 0.5, y0 + 0.5);
    this.context.lineTo(x1 + 0.5, y1 + 0.5);
    this.stroking(color, thickness).stroke();
  }

  circle(x, y, radius, color, thickness = 1) {
    const middle = radius - (thickness - 1) / 2;
    this.oval(x, y, middle, middle).stroking(color, thickness).stroke();
  }

  fillCircle(x, y, radius, color) {
    this.fillEllipse(x, y, radius, radius, color);
  }

  ellipse(x, y, radiusX, radiusY, color) {
    this.oval(x, y, radiusX, radiusY).stroking(color).stroke();
  }

  fillEllipse(x, y, radiusX, radiusY, color) {
    this.oval(x, y, radiusX + 0.5, radiusY + 0.5)
      .filling(color)
      .fill();
  }

  radialGradient(x, y, radius, color, edgeColor?) {
    const { context } = this;
    const gradient = context.createRadialGradient(x + 0.5, y + 0.5, 0, x + 0.5, y + 0.5, radius);
    gradient.addColorStop(0, styleOf(color));
    gradient.addColorStop(1, edgeColor === undefined ? `${styleOf(color)}00` : styleOf(edgeColor));
    [context.fillStyle, this.color] = [gradient, undefined];
    this.oval(x, y, radius + 0.5, radius + 0.5).context.fill();
  }

  nineSlice(sprite, x, y, width, height, border) {
    const image = this.imageOf(sprite, undefined, undefined);
    const parts = (start, size) => [
      [start, border],
      [start + border, size - 2 * border],
      [start + size - border, border],
    ];
    const [fromX, fromY, toX, toY] = [
      parts(0, sprite.width),
      parts(0, sprite.height),
      parts(x, width),
      parts(y, height),
    ];
    for (let part = 0; part < 9; part++) {
      const [column, row] = [part % 3, Math.floor(part / 3)];
      const [[a, b], [c, d], [e, f], [g, h]] = [fromX[column], fromY[row], toX[column], toY[row]];
      this.context.drawImage(image, a, c, b, d, e, g, f, h);
    }
  }

  polygon(points, color, thickness?) {
    this.path(points).stroking(color, thickness).stroke();
  }

  fillPolygon(points, color) {
    this.path(points).filling(color).fill();
  }

  sprite(sprite, x, y, options: any = {}) {
    const { flipX, flipY, scale = 1, scaleX = scale, scaleY = scale, angle, pivot } = options;
    const { recolor, silhouette } = options;
    const image = this.imageOf(sprite, silhouette ?? recolor, (c) => silhouette ?? recolor[c] ?? c);
    const { context } = this;
    const [width, height] = [sprite.width * scaleX, sprite.height * scaleY];
    if (!flipX && !flipY && !angle && !pivot) return context.drawImage(image, x, y, width, height);
    const [cos, sin] = [Math.cos(angle ?? 0), Math.sin(angle ?? 0)];
    const [u, v] = [flipX ? -scaleX : scaleX, flipY ? -scaleY : scaleY];
    const [hubX, hubY] = pivot ? [x, y] : [x + width / 2, y + height / 2];
    context.setTransform(cos * u, sin * u, -sin * v, cos * v, hubX, hubY);
    context.drawImage(image, -(pivot?.x ?? sprite.width / 2), -(pivot?.y ?? sprite.height / 2));
    context.resetTransform();
  }

  text(text, x, y, color, options) {
    const { scale = 1, align = "left", shadow } = options;
    const { context } = this;
    if (this.known.get("font") !== options) {
      Object.assign(context, { font: `${10 * scale}px Galmuri9`, textAlign: align });
      this.known.set("font", options);
    }
    kept(this.known, text, () => wrapText(text, options)).forEach((line, row) => {
      const baseline = y + (7 + 10 * row) * scale;
      if (shadow !== undefined) this.filling(shadow).fillText(line, x + scale, baseline + scale);
      this.filling(color).fillText(line, x, baseline);
    });
  }

  particles(particles) {
    const squares = kept(this.known, particles, () => {
      const all = [];
      const fill = (x, y, right, _, color) => all.push([x, y, right - x, color]);
      for (const burst of particles.bursts) drawBurst({ fill } as any, burst, 0, 0);
      return all.sort((a, b) => a[3] - b[3]);
    });
    for (const [x, y, side, color] of squares) this.fillRect(x, y, side, side, color);
  }

  tileMap(map, x, y, pictures?, by?) {
    const views = kept(this.known, map, () => new Map());
    const tiles = kept(views, this.zoom, () => {
      const sprites = pictures ?? map.tileset.frames(16);
      const all = [];
      visitCells(
        map,
        { x: -x, y: -y, width: this.width / this.zoom, height: this.height / this.zoom },
        (column, row) => {
          const [sprite, box] = [sprites[map.get(column, row) - 1], boxOf(map, column, row)];
          const image = sprite && this.imageOf(sprite, by, (color) => tint(color, by));
          const [left, top] = [x + box.x, y + box.y + box.height - 16];
          if (image && this.shows(left, top)) all.push([image, left, top]);
        },
      );
      return all;
    });
    for (const [image, left, top] of tiles) this.context.drawImage(image, left, top);
  }

  /** Objects can move, so those in view are found in each draw. */
  tiledMap(level, x, y) {
    const source = mapSourceOf(level);
    const { pictures } = tilesOf(source);
    for (const layer of flatten(source)) {
      this.setAlpha(layer.opacity);
      const by = layer.tint === 0xffffff ? undefined : layer.tint;
      if (level.layers[layer.key]) this.tileMap(level.layers[layer.key], x, y, pictures, by);
    }
    const shown = level.objects.filter((object) => this.shows(x + object.x, y + object.y));
    for (const object of shown.sort((a, b) => a.y - b.y))
      this.sprite(pictures[object.tile - 1], x + object.x, y + object.y);
  }

  private shows(x, y) {
    return x > -16 && y > -16 && x < this.width / this.zoom && y < this.height / this.zoom;
  }

  private imageOf(sprite, variant, ink) {
    if (this.layers.has(sprite)) return this.layers.get(sprite).context.canvas;
    const variants = kept(this.known, sprite, () => new Map());
    return kept(variants, variant, () => {
      const { width, height, data, offset, stride } = sprite;
      const context = this.createCanvas(width, height).getContext("2d", {
        willReadFrequently: true,
      });
      const image = context.createImageData(width, height);
      const bytes = new DataView(image.data.buffer);
      for (let at = 0; at < width * height; at++) {
        const value = data[offset + Math.floor(at / width) * stride + (at % width)];
        const color = variant === undefined ? value : ink(value & 0xffffff);
        bytes.setInt32(4 * at, (color << 8) | (value >>> 24));
      }
      context.putImageData(image, 0, 0);
      return context.canvas;
    });
  }

  private filling(color) {
    if (color !== this.color)
      this.context.fillStyle = this.dither < 1 ? this.patternOf(color) : styleOf(color);
    this.color = color;
    return this.context;
  }

  private patternOf(color) {
    return kept(this.known, `${color} ${this.dither}`, () => {
      const square = drawInto(
        new Sprite(4, 4),
        (screen) => (screen.setDither(this.dither), screen.fillRect(0, 0, 4, 4, color)),
      );
      return this.context.createPattern(this.imageOf(square, undefined, undefined), "repeat");
    });
  }

  private stroking(color, thickness = 1) {
    if (thickness !== this.thickness) {
      const [lineCap, lineJoin] = thickness > 1 ? ["round", "round"] : ["butt", "miter"];
      Object.assign(this.context, { lineWidth: (this.thickness = thickness), lineCap, lineJoin });
    }
    this.context.strokeStyle = styleOf(color);
    return this.context;
  }

  private oval(x, y, radiusX, radiusY) {
    this.context.beginPath();
    this.context.ellipse(x + 0.5, y + 0.5, radiusX, radiusY, 0, 0, 2 * Math.PI);
    return this;
  }

  private path(points) {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
    this.context.closePath();
    return this;
  }
}
