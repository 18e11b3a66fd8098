// Works out what a picture is made of, and in what order, without touching any pixels.
import { times, type BlendMode } from "./blend";
import type { AsepriteDocument, Frame, Image, Layer } from "./document";

/** All that decides the pixels of one picture, besides the document's size and colour mode. */
export interface Plan {
  palette: Int32Array;
  /** The colour that the canvas starts with. */
  base: number;
  steps: Step[];
}

/** Blends an image onto the canvas, or else the result of a group's own steps. */
export type Step = { opacity: number; mode: BlendMode } & (
  { image: Image; x: number; y: number } | { steps: Step[] }
);

export function isShown(layer: Layer | undefined): boolean {
  return !layer || (layer.isVisible && isShown(layer.parent));
}

/** The plan of a whole frame, or of one layer or group alone, even if that is hidden. */
export function planOf(document: AsepriteDocument, frame: Frame, alone?: Layer): Plan {
  const { bytesPerPixel, composesGroups, transparentIndex } = document;
  const { palette, cels } = frame;
  const isDrawn = (layer: Layer): boolean => layer.isVisible || layer === alone;
  /** Replaces each group that is drawn by the layers in it. */
  const opened = (layers: Layer[], into: Layer[] = []): Layer[] => {
    for (const layer of layers) {
      if (layer.kind === "group" && isDrawn(layer)) opened(layer.children, into);
      else into.push(layer);
    }
    return into;
  };
  let base = 0;

  const stepsOf = (siblings: Layer[]): Step[] => {
    // A z-index moves a cel past that many layers, hidden ones included. It cannot leave a composed group.
    const ranked = (composesGroups ? siblings : opened(siblings)).map((layer, at) => {
      const zIndex = cels.get(layer)?.zIndex ?? 0;
      return { layer, zIndex, order: (composesGroups ? at : layer.index) + zIndex };
    });
    ranked.sort(
      (a, b) =>
        Number(b.layer.isBackground) - Number(a.layer.isBackground) ||
        a.order - b.order ||
        a.zIndex - b.zIndex,
    );
    return ranked.flatMap(({ layer }) => (isDrawn(layer) && stepOf(layer)) || []);
  };

  const stepOf = (layer: Layer): Step | undefined => {
    const { opacity, blendMode: mode } = layer;
    if (layer.kind === "group") {
      const steps = stepsOf(layer.children);
      return steps.length > 0 ? { opacity, mode, steps } : undefined;
    }
    // In a background, the transparent index is a colour like the others.
    if (layer.isBackground && bytesPerPixel === 1) base = palette[transparentIndex];
    const cel = cels.get(layer);
    return (
      cel && { opacity: times(cel.opacity, opacity), mode, image: cel.image, x: cel.x, y: cel.y }
    );
  };

  const steps = stepsOf(alone ? [alone] : document.layers.filter(({ parent }) => !parent));
  return { palette, base, steps };
}
