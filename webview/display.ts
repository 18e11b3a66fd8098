import { decodePicture } from "../extension/assets/picture-codec";
import type { Picture } from "../extension/protocol/frame";
import { element } from "./dom";

/** The canvas. It has the game's own resolution, and is scaled by whole device pixels. */
export class Display {
  readonly canvas = element("canvas", { id: "screen", width: 0, height: 0 });
  private readonly context = this.canvas.getContext("2d", { alpha: false })!;
  private image: ImageData | undefined;

  /** `overlay` is kept over the canvas, with `--pixel` set to the size of a game pixel. */
  constructor(
    private readonly area: HTMLElement,
    private readonly overlay: HTMLElement,
  ) {
    area.append(this.canvas, overlay);
    new ResizeObserver(() => this.fit()).observe(area);
    this.followZoom();
  }

  show(picture: Picture): void {
    const { width, height } = picture;
    if (this.image?.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
      this.fit();
    }
    decodePicture(picture, new Uint32Array(this.image.data.buffer), true);
    this.context.putImageData(this.image, 0, 0);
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
    const scale = exact >= 1 ? Math.floor(exact) : exact;
    const toCss = (devicePixels: number): string => `${devicePixels / devicePixelRatio}px`;
    const place = {
      width: toCss(width * scale),
      height: toCss(height * scale),
      left: toCss(Math.floor((roomX - width * scale) / 2)),
      top: toCss(Math.floor((roomY - height * scale) / 2)),
    };
    for (const layer of [this.canvas, this.overlay]) Object.assign(layer.style, place);
    this.overlay.style.setProperty("--pixel", toCss(scale));
    // Shrinking without smoothing would drop whole rows of pixels.
    style.imageRendering = scale >= 1 ? "pixelated" : "auto";
  }
}
