import type { Clip } from "./animator";
import type { Point, Rect } from "./geometry";
import type { Sprite } from "./graphics/sprite";

/**
 * What `import art from "./hero.aseprite"` gives.
 *
 * @example
 * ```ts
 * declare const art: Aseprite; // import art from "./hero.aseprite";
 * const animator = new Animator();
 * animator.play(art.tags.walk);
 * screen.sprite(art.frames[animator.frame], hero.x, hero.y);
 * ```
 */
export interface Aseprite {
  /** Each frame as Aseprite draws it, at the size of the canvas. Aseprite's frame 1 is `frames[0]`. */
  frames: Sprite[];
  /** A clip for each tag, by its name, with the tag's direction and repeats and each frame's duration. */
  tags: Record<string, Clip>;
  /** A clip that loops through all the frames, for a file that needs no tags. */
  clip: Clip;
  /** The layers and groups by their names, from the bottom up. */
  layers: Record<string, AsepriteLayer>;
  /** For each slice, by its name, where it is in each frame. It is undefined in the frames that do not have it. */
  slices: Record<string, (AsepriteSlice | undefined)[]>;
}

/**
 * A layer or a group of an Aseprite file.
 *
 * @example
 * ```ts
 * declare const art: Aseprite; // import art from "./hero.aseprite";
 * const hat: AsepriteLayer = art.layers.hat;
 * screen.sprite(hat.frames[0], hero.x, hero.y);
 * ```
 */
export interface AsepriteLayer {
  /** The layer alone in each frame, at the size of the canvas and with its opacity. A hidden layer has these too. */
  frames: Sprite[];
  /** False if the layer is hidden, or is in a hidden group. */
  visible: boolean;
  /** From 0 to 1. The layer's `frames` already have it. */
  opacity: number;
  /** Such as "normal", "multiply" or "color-dodge". */
  blendMode: string;
  /** Whether it is a group, whose `frames` show the layers in it. */
  isGroup: boolean;
  /** The name of the group that it is in. */
  group?: string;
}

/**
 * A slice of an Aseprite file in one frame. `x` and `y` are measured from the top left of the canvas.
 *
 * @example
 * ```ts
 * declare const art: Aseprite; // import art from "./hero.aseprite";
 * const blade: AsepriteSlice | undefined = art.slices.blade[2];
 * if (blade) screen.sprite(art.frames[2].slice(blade.x, blade.y, blade.width, blade.height), 0, 0);
 * ```
 */
export interface AsepriteSlice extends Rect {
  /** Its name in Aseprite. */
  name: string;
  /** The middle part of a 9-slice, measured from the top left of the slice. `screen.nineSlice` takes it as its border. */
  center?: Rect;
  /** Measured from the top left of the slice. */
  pivot?: Point;
}
