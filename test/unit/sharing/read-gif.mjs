import omggif from "omggif";

/** A GIF as a viewer shows it: each frame's 0xRRGGBB pixels, and when it begins. */
export function readGif(bytes) {
  const reader = new omggif.GifReader(bytes);
  const { width, height } = reader;
  const rgba = Buffer.alloc(4 * width * height);
  let lengthMs = 0;
  const frames = Array.from({ length: reader.numFrames() }, (_, index) => {
    reader.decodeAndBlitFrameRGBA(index, rgba);
    const shown = Buffer.from(rgba);
    const delayMs = 10 * reader.frameInfo(index).delay;
    const at = (x, y) => shown.readUIntBE(4 * (y * width + x), 3);
    return { at, delayMs, startMs: (lengthMs += delayMs) - delayMs };
  });
  return { width, height, frames, lengthMs, loops: reader.loopCount() === 0 };
}
