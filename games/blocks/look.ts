import { hsl, mix, palette, type Point, type Screen } from "framepull";
import { cellsOf, KINDS, type Kind } from "./pieces";
import { COLUMNS, HIDDEN_ROWS, ROWS } from "./well";

export const CELL = 12;
export const WELL = { x: 68, y: 8, width: COLUMNS * CELL, height: (ROWS - HIDDEN_ROWS) * CELL };
export const MIDDLE = 128;
export const DARK = 0x090a18;

export const COLORS: Record<Kind, number> = {
  I: palette.cyan,
  O: palette.yellow,
  T: palette.purple,
  S: palette.green,
  Z: palette.red,
  J: palette.blue,
  L: palette.orange,
};

/** The top left pixel of a cell of the well. */
export function toScreen({ x, y }: Point): Point {
  return { x: WELL.x + x * CELL, y: WELL.y + (y - HIDDEN_ROWS) * CELL };
}

export function drawBlock(screen: Screen, { x, y }: Point, size: number, color: number): void {
  screen.fillRect(x, y, size, size, mix(color, DARK, 0.7));
  screen.fillRect(x, y, size - 1, size - 1, mix(color, DARK, 0.28));
  screen.fillRect(x, y, size - 2, size - 2, mix(color, palette.white, 0.42));
  screen.fillRect(x + 1, y + 1, size - 3, size - 3, color);
  screen.fillRect(x + 2, y + 2, size > 9 ? 3 : 1, 1, mix(color, palette.white, 0.8));
  if (size > 9) screen.setPixel(x + 2, y + 3, mix(color, palette.white, 0.8));
}

/** Text centred on x. */
export function label(
  screen: Screen,
  text: string | number,
  x: number,
  y: number,
  color: number,
  scale: number = 1,
): void {
  screen.text(text, x, y, color, { align: "center", scale, shadow: DARK });
}

function hueOf(level: number): number {
  return 232 + (level - 1) * 37;
}

export function trimColor(level: number): number {
  return hsl(hueOf(level), 0.36, 0.44);
}

/** A dark box with a rounded rim just outside it. */
export function drawPanel(
  screen: Screen,
  x: number,
  y: number,
  width: number,
  height: number,
  rim: number,
): void {
  screen.fillRect(x - 1, y - 2, width + 2, height + 4, rim);
  screen.fillRect(x - 2, y - 1, width + 4, height + 2, rim);
  screen.fillRect(x, y - 1, width, height + 2, DARK);
  screen.fillRect(x - 1, y, width + 2, height, DARK);
}

/** A dusk sky in the level's colour, with the shadows of pieces sinking through it. */
export function drawBackdrop(screen: Screen, level: number, tick: number): void {
  for (let y = 0; y < screen.height; y += 8) {
    screen.fillRect(0, y, screen.width, 8, hsl(hueOf(level) + y / 7, 0.48, 0.1 + y / 2000));
  }
  screen.setAlpha(0.06);
  for (let index = 0; index < 14; index++) {
    const size = 8 + (index % 3) * 3;
    const left = ((index * 97) % 270) - 20;
    const top = ((index * 139 + (tick * size) / 60) % 320) - 60;
    for (const { x, y } of cellsOf({ kind: KINDS[index % 7], turns: index % 4, x: 0, y: 0 })) {
      screen.fillRect(left + x * size, top + y * size, size - 1, size - 1, palette.white);
    }
  }
  screen.setAlpha(1);
}
