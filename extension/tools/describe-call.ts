import { Sprite, type Screen } from "../engine";

type Method = {
  [Name in keyof Screen]: Screen[Name] extends (...args: never[]) => unknown ? Name : never;
}[keyof Screen];

type Setting =
  "reset" | "setCamera" | "setClip" | "resetClip" | "setAlpha" | "setDither" | "setBlend";

/** The methods of a screen that paint pixels, each with the index of its colour among its arguments, if it has one. */
export const PAINTING: Record<Exclude<Method, Setting | "getPixel" | "label">, number | null> = {
  clear: 0,
  setPixel: 2,
  line: 4,
  rect: 4,
  fillRect: 4,
  circle: 3,
  fillCircle: 3,
  radialGradient: 3,
  ellipse: 4,
  fillEllipse: 4,
  polygon: 1,
  fillPolygon: 1,
  sprite: null,
  nineSlice: null,
  tileMap: null,
  tiledMap: null,
  particles: null,
  text: 3,
};

export type Painting = keyof typeof PAINTING;

const MAX_TEXT_LENGTH = 24;

/** A call with its values, such as `sprite(16×16, 40.5, 8, …)`. */
export function describeCall(method: Painting, args: unknown[]): string {
  const describe = (value: unknown, index: number): string => {
    if (value instanceof Sprite) return `${value.width}×${value.height}`;
    if (typeof value === "string")
      return JSON.stringify(
        value.length > MAX_TEXT_LENGTH ? `${value.slice(0, MAX_TEXT_LENGTH)}…` : value,
      );
    if (typeof value !== "number") return value === undefined ? "undefined" : "…";
    if (index === PAINTING[method] || (method === "radialGradient" && index === 4))
      return `#${value.toString(16).padStart(6, "0")}`;
    return String(Number(value.toFixed(2)));
  };
  return `${method}(${args.map(describe).join(", ")})`;
}
