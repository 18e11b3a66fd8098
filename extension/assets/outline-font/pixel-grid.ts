// Tells a pixel font from an ordinary one by its outlines, since no table says so.
import type { PathCommand } from "fontkit";

/** A pixel font may have a few letters that are drawn otherwise. */
const MOST = 0.9;
/** Fewer letters than this may lie on a grid by chance. */
const MIN_LETTERS = 10;
/** In pixels to the em. */
const [MIN_DESIGN_SIZE, MAX_DESIGN_SIZE] = [4.5, 64.5];
/** How far off the grid a corner may lie, in pixels. A font's units are whole numbers, so most are a little off. */
const TOLERANCE = 0.08;

const pointsOf = (commands: PathCommand[]): number[] => commands.flatMap(({ args }) => args);

/** `units` is the side of one of its pixels in font units. A font with too few letters to tell that has none. */
export function findPixelGrid(
  letters: PathCommand[][],
  unitsPerEm: number,
): { isPixelFont: boolean; units?: number } {
  if (!areBlocky(letters)) return { isPixelFont: false };
  if (letters.length < MIN_LETTERS) return { isPixelFont: true };
  const units = pixelUnits(letters, unitsPerEm);
  return { isPixelFont: units !== undefined, units };
}

/** Whether most of these letters have only level and upright edges. */
function areBlocky(letters: PathCommand[][]): boolean {
  const isBlocky = (commands: PathCommand[]): boolean => {
    let [x, y] = [0, 0];
    return commands.every(({ command, args }) => {
      const keeps = (axis: number, from: number): boolean =>
        args.every((value, at) => at % 2 !== axis || Math.abs(value - from) <= 1);
      const isStraight = command === "moveTo" || keeps(0, x) || keeps(1, y);
      if (args.length > 0) [x, y] = args.slice(-2);
      return isStraight;
    });
  };
  return letters.filter(isBlocky).length >= MOST * letters.length;
}

function pixelUnits(letters: PathCommand[][], unitsPerEm: number): number | undefined {
  const distances = letters
    .map(pointsOf)
    .map((points) => points.map((value, at) => Math.abs(value - points[at % 2])));
  const all = [...new Set(distances.flat())].sort((a, b) => b - a);
  const fits = (side: number): boolean => {
    const isOnGrid = (units: number): boolean =>
      Math.abs(units / side - Math.round(units / side)) <= TOLERANCE;
    return distances.filter((each) => each.every(isOnGrid)).length >= MOST * letters.length;
  };
  // A pixel is the longest distance that divides all others. The longest distance of all gives its side most exactly.
  return all
    .filter((side) => side * MIN_DESIGN_SIZE < unitsPerEm && side * MAX_DESIGN_SIZE > unitsPerEm)
    .map((side) => all[0] / Math.round(all[0] / side))
    .find(fits);
}
