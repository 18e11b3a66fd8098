import type { AsepriteLayer, AsepriteSlice } from "../engine";
import type { Outline } from "./instrumented";
import type { Fault, Place } from "./status";

/** Pictures, sounds, fonts, maps and the scripts of packages, deflated, by the hash of each. */
export type Assets = Record<string, Uint8Array>;

/** A game's source files as one CommonJS script that needs only `framepull`, and the assets that it names. */
export interface Bundle {
  code: string;
  assets?: Assets;
  /**
   * A source map, whose sources are relative to the entry's folder. Built-in games have none. It describes
   * the code before it was instrumented, and `shifts` says how the columns have moved since.
   */
  sourceMap?: { json: string; entry: string; shifts: Int32Array };
  /** By the hash of each part of the script, what a reload needs in order to follow an edit. */
  outlines?: Record<string, Outline>;
  /** Set in a build for an export that may draw letters of the large font. */
  needsFont?: boolean;
  /** Set if only an unsaved edit of a sprite, a map, a sound or a number has led to it. */
  isDraft?: boolean;
}

/** In a map's asset, these stand for a picture that the script passes in, and for the asset with a layer's cells. */
export interface MapParts {
  pictureIndex?: number;
  cellsHash?: string;
}

/** The asset that describes an Aseprite file. Its pictures are numbered from 0, through all its packs. */
export interface AsepriteParts {
  width: number;
  height: number;
  /** Each pack is an asset that holds `count` pictures of 0xAARRGGBB pixels. */
  packs: [hash: string, count: number][];
  /** For each frame, the number of its picture, and how many ms it lasts. */
  frames: number[];
  durations: number[];
  tags: [name: string, frames: number[], loop: boolean][];
  slices: [name: string, inEachFrame: (AsepriteSlice | null)[]][];
  /** A layer that the game's code cannot reach has no pictures. */
  layers: [name: string, about: Omit<AsepriteLayer, "frames">, pictures: number[] | null][];
}

const [MIN_BAND_PIXELS, MAX_BANDS] = [32 * 1024, 16];

/** A picture's assets hold RGBA. A large one has several, so a stroke packs, sends and unpacks only the band that it is in. */
export function bandsOf(pixels: Uint32Array): Uint32Array[] {
  const size = Math.max(MIN_BAND_PIXELS, Math.ceil(pixels.length / MAX_BANDS));
  return Array.from({ length: Math.ceil(pixels.length / size) }, (_, at) =>
    pixels.subarray(at * size, (at + 1) * size),
  );
}

/** Turns a pixel of RGBA bytes into 0xRRGGBB, and back. It drops the alpha. */
export const swapRedBlue = (pixel: number): number =>
  ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);

/** A WAV's asset has 16-bit samples after a header of this length. */
export const WAV_HEADER_BYTES = 44;

/** What the bundler puts before the name of a global that only Node has. */
export const MISSING_PREFIX = "__missing_";

/** A script requires a package by this, the hash of the asset that holds its code, a slash and any name. A large JSON file comes the same way. */
export const PACKAGES = "framepull/packages/";

/** What a bundle has by content hash. Most of it is the same from one save to the next. */
export type Hashed = Pick<Bundle, "assets" | "outlines">;

/** An asset or an outline that the receiver got with the last bundle travels as this. */
const SENT = new Uint8Array();

/** What to send to a receiver that has `last`. */
export function withoutKnown<Some extends Hashed>(bundle: Some, last: Hashed = {}): Some {
  return replaceKnown(bundle, last, () => SENT);
}

/** Undoes `withoutKnown`. */
export function withKnown<Some extends Hashed>(bundle: Some, last: Hashed = {}): Some {
  return replaceKnown(bundle, last, (known) => known);
}

function replaceKnown<Some extends Hashed>(
  bundle: Some,
  last: Hashed,
  replace: (known: unknown) => unknown,
): Some {
  const replaceIn = (all: object, known: Record<string, unknown> = {}): object =>
    Object.fromEntries(
      Object.entries(all).map(([hash, own]) => [hash, hash in known ? replace(known[hash]) : own]),
    );
  const { assets = {}, outlines } = bundle;
  return {
    ...bundle,
    assets: replaceIn(assets, last.assets),
    ...(outlines && { outlines: replaceIn(outlines, last.outlines) }),
  };
}

/** The outcome of building a game from its source files. */
export interface BuildResult {
  /** Absent if there are errors. */
  bundle?: Bundle;
  /** All that the game is built from, as far as the build got. */
  files: string[];
  errors: Fault[];
  warnings: Fault[];
}

/** A bundle as the runtime gets it. Stack traces name it by its id. */
export interface Script extends Pick<Bundle, "code" | "assets" | "outlines"> {
  id: number;
  /** Set while a debugger is attached: the comment that holds the source map. */
  inlineMap?: string;
}

/** An error as the runtime sees it. Its places are in scripts, not yet in source files. */
export interface Failure {
  type: "failure";
  heading: string;
  message: string;
  places: Place[];
  /** The field of the game's definition to point at, if none of the places is in the game's own code. */
  field?: string;
  maySkip?: boolean;
  /** Set if the game goes on, and this is only a notice of this kind. */
  noticeKind?: string;
}

/** How many hex digits a file's short key has. */
export const SHORT_KEY_LENGTH = 6;
