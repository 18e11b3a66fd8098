import { becomes, until } from "./wait.mjs";

/** Runs in the panel. It reads a copy, since reading the canvas itself changes how it is drawn. */
function readCanvas() {
  const canvas = document.querySelector("canvas#screen");
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  let bytes = "";
  for (let at = 0; at < data.length; at += 8192) {
    bytes += String.fromCharCode.apply(null, data.subarray(at, at + 8192));
  }
  return { width, height, base64: btoa(bytes) };
}

/** RGBA pixels, whose colours read as 0xRRGGBB. */
export class Picture {
  constructor({ width, height, data }) {
    Object.assign(this, { width, height, data });
  }

  at(x, y) {
    return this.data.readUIntBE((y * this.width + x) * 4, 3);
  }

  /** The box around all pixels of a colour, and their number. Undefined if there are none. */
  find(colour) {
    let [left, top, right, bottom, count] = [Infinity, Infinity, 0, 0, 0];
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        if (this.at(x, y) !== colour) continue;
        [left, top] = [Math.min(left, x), Math.min(top, y)];
        [right, bottom] = [Math.max(right, x), y];
        count++;
      }
    }
    if (count === 0) return undefined;
    return { x: left, y: top, width: right - left + 1, height: bottom - top + 1, count };
  }
}

/** The page inside a game panel. */
export class Panel {
  constructor(frame) {
    this.frame = frame;
    this.canvas = frame.locator("canvas#screen");
  }

  /** "loading", "running", "unfocused", "paused", "waiting", "failed" or "ended". */
  state() {
    return this.frame.evaluate(() => document.body.dataset.state);
  }

  reaches(state) {
    return becomes(() => this.state(), state);
  }

  hasFocus() {
    return this.frame.evaluate(() => document.hasFocus());
  }

  /** An author's game runs without the focus too, so its state does not tell where the keys go. */
  async takeFocus() {
    await until(() => this.frame.evaluate(() => document.hasFocus() || window.focus()));
  }

  /** The text that the page shows. */
  text() {
    return this.frame.evaluate(() => document.body.innerText);
  }

  /** What the canvas holds, at the game's own resolution. */
  async picture() {
    const { base64, ...size } = await this.frame.evaluate(readCanvas);
    return new Picture({ ...size, data: Buffer.from(base64, "base64") });
  }

  async pixel(x, y) {
    return (await this.picture()).at(x, y);
  }

  /** Where the middle of a game pixel is in the window, as arguments for the mouse. */
  async point(x, y) {
    const box = await this.canvas.boundingBox();
    const scale = box.width / (await this.canvas.evaluate((canvas) => canvas.width));
    return [box.x + (x + 0.5) * scale, box.y + (y + 0.5) * scale];
  }

  /** Lets some display frames pass, to show that something does not happen. */
  frames(count) {
    return this.frame.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }
}

export async function findPanels(page) {
  const frames = page.frames().filter((frame) => frame.parentFrame()?.parentFrame());
  // A frame may go away while it is asked.
  const counts = await Promise.all(
    frames.map((frame) =>
      frame
        .locator("canvas#screen")
        .count()
        .catch(() => 0),
    ),
  );
  return frames.filter((_, index) => counts[index] > 0).map((frame) => new Panel(frame));
}
