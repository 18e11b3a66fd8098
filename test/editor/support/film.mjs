// Films the real editor as a GIF for the docs.
import fs from "node:fs";
import path from "node:path";
import gifenc from "gifenc";
import { PNG } from "pngjs";
import { ROOT } from "../../setup/shell.mjs";
import { openWindow } from "./editor.mjs";

const CLIP = { x: 0, y: 35, width: 1060, height: 620 };
const UNCHANGED = 255;

const gif = gifenc.GIFEncoder();
let shown;

/** A frame has only the pixels that differ from the last. */
export async function film(window, panel, delay = 110) {
  await panel.frames(8);
  const { data, width, height } = PNG.sync.read(await window.page.screenshot({ clip: CLIP }));
  const pixels = new Uint32Array(new Uint8Array(data).buffer);
  // The library's own quantiser blurs the editor's grays into one another, and leaves ghosts of earlier frames.
  const counts = new Map();
  pixels.forEach(
    (pixel, at) => pixel === shown?.[at] || counts.set(pixel, (counts.get(pixel) ?? 0) + 1),
  );
  const rgbOf = (pixel) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];
  const colours = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  const palette = Array.from({ length: UNCHANGED }, (_, at) => rgbOf(colours[at] ?? 0));
  const places = new Map(
    colours.map((pixel) => [pixel, gifenc.nearestColorIndex(palette, rgbOf(pixel))]),
  );
  const indices = Uint8Array.from(pixels, (pixel, at) =>
    pixel === shown?.[at] ? UNCHANGED : places.get(pixel),
  );
  gif.writeFrame(indices, width, height, {
    palette,
    delay,
    transparent: !!shown,
    transparentIndex: UNCHANGED,
    dispose: 1,
  });
  shown = pixels;
}

/** A window with nothing but its editors in the film. */
export async function openFilmedWindow() {
  const settings = {
    "workbench.activityBar.location": "hidden",
    "workbench.statusBar.visible": false,
    "breadcrumbs.enabled": false,
  };
  const window = await openWindow({ settings });
  await window.page.setViewportSize({ width: CLIP.width, height: CLIP.y + CLIP.height });
  return window;
}

export function saveFilm(file) {
  gif.finish();
  fs.writeFileSync(path.join(ROOT, file), gif.bytes());
}
