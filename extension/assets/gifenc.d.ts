declare module "gifenc" {
  type Palette = number[][];
  interface FrameOptions {
    palette: Palette;
    /** In milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }
  export function GIFEncoder(): {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
  };
  export function quantize(
    rgba: Uint8Array,
    maxColors: number,
    options: { format: "rgb565" | "rgb444" },
  ): Palette;
  export function applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
}
