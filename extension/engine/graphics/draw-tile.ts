// Puts one tile's picture where Tiled would.
import type { Point, Rect, Size } from "../geometry";
import { blit, FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_THIRD } from "./blit";
import { drawSprite } from "./draw-sprite";
import type { Ink } from "./ink";
import { boxOf, type Grid } from "./layout";
import type { Sprite } from "./sprite";
import type { Surface } from "./surface";

/** What a tileset says about how a tile is drawn. */
export interface TileLook {
  offsetX: number;
  offsetY: number;
  /** Whether it is scaled to the size of a cell, and whether scaling keeps its proportions. */
  fillsCell: boolean;
  keepsShape: boolean;
  /** The pictures of its animation, each by its index in the tileset, and for how many milliseconds it shows. */
  frames?: { index: number; duration: number }[];
}

export const PLAIN_LOOK: TileLook = { offsetX: 0, offsetY: 0, fillsCell: false, keepsShape: false };

/** The options that draw a picture with its centre at (x, y). */
export interface Placement extends Point {
  pivot: Point;
  scaleX: number;
  scaleY: number;
  angle: number;
  flipX: boolean;
  flipY: boolean;
}

/** The index of the picture that a tile shows at some time. A frame that lasts no time ends the animation, as in Tiled. */
export function frameAt({ frames }: TileLook, index: number, timeMs: number): number {
  if (!frames) return index;
  const ends = frames.some(({ duration }) => duration === 0);
  let left = ends ? timeMs : timeMs % frames.reduce((sum, { duration }) => sum + duration, 0);
  return frames.find(({ duration }) => duration === 0 || (left -= duration) < 0)?.index ?? index;
}

/** Fits a picture into a box. Of its flips, only left and right, and top and bottom count. */
export function placeInBox(box: Rect, picture: Size, look: TileLook, flips: number): Placement {
  let [scaleX, scaleY] = [box.width / picture.width, box.height / picture.height];
  if (look.keepsShape) scaleX = scaleY = Math.min(scaleX, scaleY);
  return {
    x: box.x + box.width / 2 + look.offsetX * scaleX,
    y: box.y + box.height / 2 + look.offsetY * scaleY,
    pivot: { x: picture.width / 2, y: picture.height / 2 },
    scaleX,
    scaleY,
    angle: 0,
    flipX: (flips & FLIP_X) !== 0,
    flipY: (flips & FLIP_Y) !== 0,
  };
}

/** Stands a picture on a cell's bottom left corner. A frame of an animation is given the `size` of its tile. */
export function placeInCell(
  grid: Grid,
  column: number,
  row: number,
  picture: Size,
  look: TileLook,
  flips: number,
  size: Size = picture,
): Placement {
  const cell = boxOf(grid, column, row);
  const { width, height } = look.fillsCell
    ? { width: grid.tileWidth, height: grid.tileHeight }
    : size;
  const placed = placeInBox(
    { x: cell.x, y: cell.y + cell.height - height, width, height },
    picture,
    look,
    flips,
  );
  if (grid.layout.orientation === "hexagonal") {
    // Here the diagonal's bit means a sixth of a turn.
    placed.angle = (((flips & FLIP_DIAGONAL ? 1 : 0) + (flips & TURN_THIRD ? 2 : 0)) * Math.PI) / 3;
  } else if (flips & FLIP_DIAGONAL) {
    const shift = (height - width) / 2;
    const { x, y, flipX, flipY } = placed;
    Object.assign(placed, {
      x: x + shift,
      y: y + shift,
      angle: Math.PI / 2,
      flipX: flipY,
      flipY: !flipX,
    });
  }
  return placed;
}

/** (x, y) is where the map's own pixel (0, 0) is on the surface. */
export function drawPlaced(
  surface: Surface,
  picture: Sprite,
  placed: Placement,
  x: number,
  y: number,
  ink: Ink | undefined,
): void {
  const { pivot, scaleX, scaleY, angle, flipX, flipY } = placed;
  if (scaleX === 1 && scaleY === 1 && angle === 0) {
    const [left, top] = [Math.round(placed.x - pivot.x), Math.round(placed.y - pivot.y)];
    blit(surface, picture, x + left, y + top, (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0), ink);
  } else {
    drawSprite(surface, picture, x + placed.x - TIE, y + placed.y - TIE, placed, ink);
  }
}

/** Where a pixel's centre falls just between two of the picture's, Tiled takes the first. */
const TIE = -1e-4;
