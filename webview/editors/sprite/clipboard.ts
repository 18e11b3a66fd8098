// Pixels go through the system's clipboard as a PNG, so that other programs can take and give them.
import { allCells, toGrid, type Grid } from "../../../extension/editing/grid";
import { MAX_GRID_SIDE } from "../../../extension/engine/graphics/grid";
import { PictureCanvas } from "../shell/pictures";

/** A canvas rounds the colours of translucent pixels, and a page may be denied the clipboard. So it keeps its last copy. */
let own: Grid | undefined;

function gridOf(source: OffscreenCanvas | ImageBitmap): Grid {
  const { width, height } = source;
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  context.drawImage(source, 0, 0);
  return toGrid(
    width,
    height,
    new Uint32Array(context.getImageData(0, 0, width, height).data.buffer),
  );
}

export function copyPixels(picture: Grid): void {
  own = picture;
  const png = new PictureCanvas().of(picture).convertToBlob();
  navigator.clipboard.write([new ClipboardItem({ "image/png": png })]).catch(() => {});
}

/** Throws for a picture that is too large. */
export async function pastePixels(): Promise<Grid | undefined> {
  const items = await navigator.clipboard.read().catch(() => []);
  const png = await items.find(({ types }) => types.includes("image/png"))?.getType("image/png");
  if (!png) return own;
  const bitmap = await createImageBitmap(png, { colorSpaceConversion: "none" });
  if (Math.max(bitmap.width, bitmap.height) > MAX_GRID_SIDE)
    throw new Error(`The copied picture is larger than ${MAX_GRID_SIDE}×${MAX_GRID_SIDE}.`);
  const pasted = gridOf(bitmap);
  const cells = allCells(pasted);
  const isAlike = (pixel: number, at: number): boolean =>
    pixel >>> 24 === cells[at] >>> 24 && (pixel >>> 24 < 255 || pixel === cells[at]);
  return own?.width === pasted.width && own.height === pasted.height && allCells(own).every(isAlike)
    ? own
    : pasted;
}
