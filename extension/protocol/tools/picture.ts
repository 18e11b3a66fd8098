import type { Point } from "../../engine";
import type { Place } from "../status";
import type { ScriptPlace } from "./script-place";

/** A call that painted a pixel. */
export interface PaintCall<At = ScriptPlace> {
  /** The call with the values that it was given, such as `fillRect(4, 8, 16, 16, #ff0000)`. */
  text: string;
  /** Where it was made, and then the calls that led there. */
  places: At[];
  /** The pixel's colour after the call. It is absent where a sprite is transparent. */
  color?: number;
  /** How it was mixed with what lay under it, such as `50%` or `multiply`. It is absent if it replaced that. */
  mix?: string;
  /** Set if a later call replaced the pixel, so that nothing of this one shows. */
  isCovered: boolean;
  /** 0 for a call on the picture. The calls that `drawInto` made on a sprite follow the call that drew it, one deeper. */
  depth: number;
}

export interface PickedPixel<At = ScriptPlace> extends Point {
  /** Top first. */
  calls: PaintCall<At>[];
  /** Says why there are no calls, or what the list lacks. */
  note?: string;
}

/** Slow ticks that follow one another, and the times of the slowest. */
export interface SlowStretch {
  from: number;
  to: number;
  worst: { tick: number; updateMs: number; drawMs: number };
}

/** A function in a profile, or one of its lines, with the time that it takes in one run of the tick. */
export interface ProfileNode {
  name: string;
  place?: ScriptPlace;
  /** Set for one line of the function that is its parent. */
  isLine?: boolean;
  selfMs: number;
  children: ProfileNode[];
}

export interface TickProfile {
  tick: number;
  /** How often the tick was run. */
  runs: number;
  calls: ProfileNode[];
}

export interface PictureQueries {
  /** Pauses the game. A point outside the picture is moved into it, and the default is its middle. */
  pickPixel(point?: Point): PickedPixel;
  toggleDebugDrawing(): void;
  /** Pauses at the slowest tick of the next or the previous stretch. After the last comes the first. */
  goToSlowTick(direction: 1 | -1): void;
  /** Pauses the game. */
  profileTick(): TickProfile;
}

/** What the page asks of Pick Pixel: a pixel, the source of one of a call's places, or to close. */
export type PickAction = { at: Point } | { call: number; place: number } | "close";

export interface PictureViews {
  pick: PickedPixel<Place & ScriptPlace> & { takesFocus: boolean };
  debugDrawing: true;
  slowTicks: SlowStretch[];
}
