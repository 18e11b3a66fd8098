// What each drawing call means, said one pixel at a time and with no thought of speed. The engine must agree with it.
import { blendTable } from "../../../extension/engine/graphics/blend-modes";

const eachChannel = (a, b, formula) =>
  [16, 8, 0].reduce((sum, at) => sum | (formula((a >> at) & 255, (b >> at) & 255) << at), 0);
const mix = (under, over, weight) =>
  eachChannel(under, over, (u, o) => (u * (256 - weight) + o * weight + 128) >> 8);
const weightOf = (alpha) => (alpha < 128 ? alpha : alpha + 1);
const range = (from, to) =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, n) => Math.min(from, to) + n);

/** The nearest whole number to the line's b at a. */
const along = (a0, b0, a1, b1, a) =>
  a0 === a1 ? b0 : Math.floor(b0 + ((a - a0) * (b1 - b0)) / (a1 - a0) + 0.5 + 1e-9);

function linePixels(x0, y0, x1, y1) {
  return Math.abs(y1 - y0) > Math.abs(x1 - x0)
    ? range(y0, y1).map((y) => [along(y0, x0, y1, x1, y), y])
    : range(x0, x1).map((x) => [x, along(x0, y0, x1, y1, x)]);
}

/** Tiled's tint. */
export const tinting = (by) => (color, alpha) =>
  eachChannel(mix(0xffffff, color, weightOf(alpha)), by, (a, b) => Math.round((a * b) / 255));

function distanceToLine(p, q, x, y) {
  const [dx, dy] = [q.x - p.x, q.y - p.y];
  const share = Math.min(
    Math.max(((x - p.x) * dx + (y - p.y) * dy) / (dx * dx + dy * dy) || 0, 0),
    1,
  );
  return Math.hypot(p.x + share * dx - x, p.y + share * dy - y);
}

/** Bayer's matrix, by its rule: each bit of x and y picks a quarter, and the lowest bits count most. */
const bayer = (x, y) =>
  [0, 1].reduce((sum, bit) => 4 * sum + 2 * (((x ^ y) >> bit) & 1) + ((y >> bit) & 1), 0);

const isInEllipse = (dx, dy, radiusX, radiusY) =>
  radiusX >= 0 && radiusY >= 0 && (dx / (radiusX + 0.4)) ** 2 + (dy / (radiusY + 0.4)) ** 2 <= 1;

/** It takes whole numbers for places. */
export class PlainRaster {
  clip = [0, 0, Infinity, Infinity];
  weight = 256;
  mode: any = "normal";
  camera = [0, 0, 1];
  dither = 1;

  /** With `hasAlpha` the pixels are a sprite's. */
  constructor(
    readonly width,
    readonly pixels,
    readonly hasAlpha,
  ) {}

  setClip(...clip) {
    this.clip = clip;
  }

  setAlpha(alpha) {
    this.weight = Math.round(256 * alpha);
  }

  setCamera(...camera) {
    this.camera = camera;
  }

  setDither(amount) {
    this.dither = amount;
  }

  setBlend(mode) {
    this.mode = mode;
  }

  fillRect(left, top, width, height, color) {
    this.fill(color, (x, y) => x >= left && x < left + width && y >= top && y < top + height);
  }

  rect(left, top, width, height, color, thickness = 1) {
    const within = (x, y, by) =>
      x >= left + by && x < left + width - by && y >= top + by && y < top + height - by;
    this.fill(color, (x, y) => within(x, y, 0) && !within(x, y, thickness));
  }

  line(x0, y0, x1, y1, color, thickness = 1) {
    this.polygon(
      [
        { x: x0, y: y0 },
        { x: x1, y: y1 },
      ],
      color,
      thickness,
    );
  }

  fillEllipse(...args) {
    this.ellipse(...(args as [0, 0, 0, 0, 0]), Infinity);
  }

  ellipse(centerX, centerY, radiusX, radiusY, color, thickness = 1) {
    const isIn = (dx, dy, by = 0) => isInEllipse(dx, dy, radiusX - by, radiusY - by);
    this.fill(color, (x, y) => {
      const [dx, dy] = [Math.abs(x - centerX), Math.abs(y - centerY)];
      const isRim = !isIn(dx + 1, dy) || !isIn(dx, dy + 1);
      return (
        thickness > 0 && isIn(dx, dy) && (isRim || (thickness > 1 && !isIn(dx, dy, thickness)))
      );
    });
  }

  radialGradient(centerX, centerY, radius, color, edgeColor?) {
    this.paint((x, y) => {
      const step = Math.floor((256 * Math.hypot(x - centerX, y - centerY)) / (radius + 0.4));
      if (step > 255) return 0;
      return edgeColor === undefined
        ? ((255 - step) << 24) | color
        : 0xff000000 | mix(color, edgeColor, step);
    });
  }

  nineSlice({ width, height, data, offset, stride }, left, top, across, down, centre, { repeat }) {
    const pixelsAlong = (size, side, start, length) => {
      const all = range(0, side - 1);
      const room = size - (side - length);
      const kept = room >= 0 ? start : Math.round((size * start) / (side - length));
      return Array.from({ length: size }, (_, at) => {
        if (at < kept) return at;
        if (at >= kept + Math.max(room, 0)) return all.at(at - size);
        return (
          start +
          (repeat ? (at - start) % length : Math.floor(((at - start + 0.5) * length) / room))
        );
      });
    };
    const columns = pixelsAlong(across, width, centre.x, centre.width);
    const rows = pixelsAlong(down, height, centre.y, centre.height);
    this.paint((x, y) => data[offset + rows[y - top] * stride + columns[x - left]] ?? 0);
  }

  fillPolygon(points, color) {
    this.polygon(points, color, 1, true);
  }

  polygon(points, color, thickness = 1, filled = false) {
    const edges = points.map((from, at) => [from, points[(at + 1) % points.length]]);
    if (thickness !== 1) {
      const shift = thickness % 2 ? 0 : 0.5;
      return this.fill(color, (x, y) =>
        edges.some(([p, q]) => distanceToLine(p, q, x - shift, y - shift) < thickness / 2),
      );
    }
    const outline = new Set(edges.flatMap(([p, q]) => linePixels(p.x, p.y, q.x, q.y).map(String)));
    const windingAt = (x, y) =>
      edges
        .filter(([p, q]) => p.y <= y !== q.y <= y && along(p.y, p.x, q.y, q.x, y) <= x)
        .reduce((sum, [p, q]) => sum + Math.sign(q.y - p.y), 0);
    this.fill(color, (x, y) => outline.has(`${x},${y}`) || (filled && windingAt(x, y) !== 0));
  }

  sprite({ width, height, data, offset, stride }, left, top, options: any = {}, ink?) {
    const { flipX, flipY, scale = 1, scaleX = scale, scaleY = scale, angle = 0, pivot } = options;
    ink ??= (color) => options.silhouette ?? options.recolor?.[color] ?? color;
    let [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    if (Math.abs(cos * sin) < 1e-9) [cos, sin] = [Math.round(cos), Math.round(sin)];
    const hub =
      pivot ?? (cos === 1 && sin === 0 ? { x: 0, y: 0 } : { x: width / 2, y: height / 2 });
    const [hubX, hubY] = pivot ? [0, 0] : [hub.x * scaleX, hub.y * scaleY];
    const values = data.slice();
    this.paint((x, y) => {
      const [dx, dy] = [x - left + 0.5 - hubX, y - top + 0.5 - hubY];
      const u = Math.floor((dx * cos + dy * sin) / scaleX + hub.x);
      const v = Math.floor((dy * cos - dx * sin) / scaleY + hub.y);
      if (!(u >= 0 && u < width && v >= 0 && v < height)) return 0;
      const value =
        values[offset + (flipY ? height - 1 - v : v) * stride + (flipX ? width - 1 - u : u)];
      return (value & 0xff000000) | ink(value & 0xffffff, value >>> 24);
    });
  }

  fill(color, covers) {
    this.paint((x, y) => (covers(x, y) ? 0xff000000 | color : 0));
  }

  /** Lays the 0xAARRGGBB value that `valueAt` gives over each pixel of the clip. */
  private paint(valueAt) {
    const [left, top, width, height] = this.clip;
    for (let at = 0; at < this.pixels.length; at++) {
      const [x, y] = [at % this.width, Math.floor(at / this.width)];
      if (x < left || x >= left + width || y < top || y >= top + height) continue;
      const [cameraX, cameraY, zoom] = this.camera;
      const toWorld = (at, from) => Math.floor((Math.floor(from * zoom) + at) / zoom + 1e-9);
      const [worldX, worldY] = [toWorld(x, cameraX), toWorld(y, cameraY)];
      const scrolled = [x + Math.floor(cameraX * zoom), y + Math.floor(cameraY * zoom)];
      const [across, down] = zoom < 1 ? scrolled : [worldX, worldY];
      if (bayer(across, down) >= 16 * this.dither) continue;
      const value = valueAt(worldX, worldY);
      const weight = (weightOf(value >>> 24) * this.weight) >> 8;
      if (weight > 0) this.pixels[at] = this.compose(this.pixels[at], value, weight);
    }
  }

  private compose(under, color, weight) {
    const table = blendTable(this.mode);
    const combine = (a, b) => eachChannel(a, b, (u, o) => table[256 * o + u]);
    const below = this.hasAlpha ? weightOf(under >>> 24) : 256;
    const adds = this.mode === "add";
    const total = adds
      ? Math.min(below + weight, 256)
      : 256 - (((256 - below) * (256 - weight)) >> 8);
    const shareOf = (part) => Math.floor((256 * part) / total);
    const result = adds
      ? combine(mix(0, under, shareOf(below)), mix(0, color, shareOf(weight)))
      : mix(under, mix(color, combine(under, color), below), shareOf(weight));
    return this.hasAlpha ? result | ((total > 128 ? total - 1 : total) << 24) : result;
  }
}
