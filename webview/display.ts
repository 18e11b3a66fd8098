import { PictureDecoder } from "../extension/assets/picture-codec/decoder";
import type { Picture } from "../extension/protocol/frame";
import { element } from "./dom";

/** Whole pixels are used where they fill this much of the room's width or height. */
const NEARLY_ALL = 0.93;

/** The picture, scaled to fill its area. */
export class Display {
  /** It has the game's own resolution. */
  readonly canvas = element("canvas", { id: "screen", width: 0, height: 0 });
  /**
   * At a scale that is not whole, plain enlarging would make some pixels wider than others, and smoothing would blur
   * all. So this copy is enlarged by whole pixels and then smoothed to size, which blends only the pixels' edges.
   */
  private readonly enlarged = element("canvas", { id: "enlarged", hidden: true });
  private readonly root = element("div", { id: "picture" }, this.canvas, this.enlarged);
  private readonly context = this.canvas.getContext("2d", { alpha: false })!;
  private readonly decoder = new PictureDecoder();
  private image: ImageData | undefined;
  private wholePixels = false;

  /** `overlay` is kept over the canvas, with `--pixel` set to the size of a game pixel. */
  constructor(
    private readonly area: HTMLElement,
    overlay: HTMLElement,
    private readonly onNewSize: () => void,
  ) {
    this.root.append(overlay);
    area.append(this.root);
    new ResizeObserver(() => this.fit()).observe(area);
    this.followZoom();
  }

  setWholePixels(wholePixels: boolean): void {
    this.wholePixels = wholePixels;
    this.fit();
  }

  show(picture: Picture): void {
    const { width, height } = picture;
    // A page that has just loaded may get changes that were on their way to the page before it.
    if (!this.decoder.decode(picture)) return;
    if (this.image?.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
      this.onNewSize();
      this.fit();
    }
    new Int32Array(this.image.data.buffer).set(this.decoder.rgba);
    this.context.putImageData(this.image, 0, 0);
    this.enlarge();
  }

  /** Takes a picture that is never shown. The next may build on it. */
  skip(picture: Picture): void {
    if (picture.changes) this.decoder.decode(picture);
  }

  /** The game pixel under a point of the page, once there is a picture. */
  toGame(clientX: number, clientY: number): { x: number; y: number } | undefined {
    const box = this.canvas.getBoundingClientRect();
    if (box.width === 0 || box.height === 0) return undefined;
    return {
      x: Math.floor(((clientX - box.left) / box.width) * this.canvas.width),
      y: Math.floor(((clientY - box.top) / box.height) * this.canvas.height),
    };
  }

  private enlarge(): void {
    const { enlarged } = this;
    if (enlarged.hidden) return;
    const context = enlarged.getContext("2d", { alpha: false })!;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.canvas, 0, 0, enlarged.width, enlarged.height);
  }

  private followZoom(): void {
    const onChange = (): void => {
      this.fit();
      this.followZoom();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
      once: true,
    });
  }

  private fit(): void {
    const { width, height, style } = this.canvas;
    if (width === 0) return;
    const box = this.area.getBoundingClientRect();
    const [roomX, roomY] = [box.width, box.height].map((css) => Math.round(css * devicePixelRatio));
    const exact = Math.min(roomX / width, roomY / height);
    const whole = Math.floor(exact);
    const isWhole = whole >= 1 && (this.wholePixels || whole >= NEARLY_ALL * exact);
    const scale = isWhole ? whole : exact;
    const [across, down] = [width, height].map((length) => Math.round(length * scale));
    const toCss = (devicePixels: number): string => `${devicePixels / devicePixelRatio}px`;
    Object.assign(this.root.style, {
      width: toCss(across),
      height: toCss(down),
      left: toCss(Math.floor((roomX - across) / 2)),
      top: toCss(Math.floor((roomY - down) / 2)),
    });
    this.root.style.setProperty("--pixel", toCss(scale));
    // Shrinking without smoothing would drop whole rows of pixels.
    style.imageRendering = isWhole ? "pixelated" : "auto";
    const factor = isWhole || whole < 1 ? 0 : Math.max(2, whole);
    Object.assign(this.enlarged, {
      width: factor * width,
      height: factor * height,
      hidden: factor === 0,
    });
    style.opacity = factor === 0 ? "" : "0";
    this.enlarge();
  }
}
