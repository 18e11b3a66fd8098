import {
  measureText,
  palette,
  type DrawContext,
  type Menu,
  type MenuLayout,
  type Screen,
} from "framepull";
import { COLORS, DARK, drawBlock, drawPanel, label, MIDDLE, trimColor } from "./look";
import type { Kind } from "./pieces";
import type { Round } from "./rules";

export type Page = "title" | "paused" | "over";

/** Each page has two lines, whose middle is at `y`. */
function linesAround(y: number): MenuLayout {
  return { area: { y: y - 30, height: 60 }, lineWidth: 104, lineHeight: 16 };
}

export const LAYOUTS = {
  title: linesAround(131),
  paused: linesAround(110),
  over: linesAround(168),
};

const LOGO = [
  "ZZ..L...OOO.SSS.I.I.TTT",
  "Z.Z.L...O.O.S...I.I.T..",
  "ZZ..L...O.O.S...II..TTT",
  "Z.Z.L...O.O.S...I.I...T",
  "ZZ..LLL.OOO.SSS.I.I.TTT",
];

const SKYLINE = [
  "I....................L",
  "IJ..................LL",
  "IJJJ.S..........T..ZOO",
  "IOOZZSS..LL.OO.TTTZZOO",
];

const HELP = [
  ["{left}  {right}", "move"],
  ["{turnLeft}  {turnRight}", "rotate"],
  ["{down}", "soft drop"],
  ["{drop}", "hard drop"],
  ["{hold}", "hold"],
];

/** A touch pad's buttons have names already, so this says only what those leave out. */
const TOUCH_HELP = [
  ["←  →", "move"],
  ["↓", "fall faster"],
  ["Drop", "land now"],
  ["Hold", "for later"],
];

const KEYS_WIDTH = 36;

function eachBlock(art: string[], visit: (x: number, y: number, color: number) => void): void {
  art.forEach((row, y) =>
    [...row].forEach((mark, x) => mark !== "." && visit(x, y, COLORS[mark as Kind])),
  );
}

function helpFor({ device, nameKeys }: DrawContext): string[][] {
  return device === "touch" ? TOUCH_HELP : HELP.map(([keys, meaning]) => [nameKeys(keys), meaning]);
}

function drawHelp(screen: Screen, top: number, context: DrawContext): void {
  const gapX = MIDDLE - 8 + helpOverhang(context) / 2;
  helpFor(context).forEach(([keys, meaning], index) => {
    screen.text(keys, gapX - 4, top + index * 12, palette.cyan, { align: "right" });
    screen.text(meaning, gapX + 4, top + index * 12, palette.silver);
  });
}

/** How much wider the help is than usual, because the player's keys have long names. */
function helpOverhang(context: DrawContext): number {
  return Math.max(0, ...helpFor(context).map(([keys]) => measureText(keys).width - KEYS_WIDTH));
}

/** A panel in the middle of the screen. */
function drawCard(screen: Screen, y: number, width: number, height: number, trim: number): void {
  drawPanel(screen, Math.floor(MIDDLE - width / 2), y, width, height, trim);
}

/** The selected line lies on a bar. The lines stay where taps find them, even while the well is bumped. */
function drawLines(screen: Screen, menu: Menu<Page>, page: Page, trim: number): void {
  if (menu.page !== page) return;
  screen.setCamera(0, 0);
  for (const { label: text, value, control, isSelected, x, y, width, height } of menu.lines) {
    const color = isSelected ? palette.white : palette.gray;
    if (isSelected) screen.fillRect(x, y + 1, width, height - 2, trim);
    if (!value) label(screen, text, MIDDLE, y + 4, color);
    else {
      const middle = control.x + control.width / 2;
      screen.text(text, x + 14, y + 4, color, { shadow: DARK });
      label(screen, "←", control.x, y + 4, palette.cyan);
      label(screen, value, middle, y + 4, palette.white);
      label(screen, "→", control.x + control.width, y + 4, palette.cyan);
    }
  }
}

export function drawTitle(
  screen: Screen,
  menu: Menu<Page>,
  level: number,
  best: number,
  ticks: number,
  context: DrawContext,
): void {
  const logoAt = (x: number, y: number): { x: number; y: number } => ({
    x: 13 + x * 10,
    y: 24 + y * 10 + Math.round(2.4 * Math.sin(ticks / 18 - Math.floor(x / 4))),
  });
  eachBlock(LOGO, (x, y) => screen.fillRect(logoAt(x, y).x + 2, logoAt(x, y).y + 3, 10, 10, DARK));
  eachBlock(LOGO, (x, y, color) => drawBlock(screen, logoAt(x, y), 10, color));
  eachBlock(SKYLINE, (x, y, color) =>
    drawBlock(screen, { x: x * 12 - 4, y: 208 + y * 12 }, 12, color),
  );

  if (best > 0) label(screen, `★ Best ${best} ★`, MIDDLE, 89, palette.yellow);
  drawCard(screen, 110, 112 + helpOverhang(context), 108, trimColor(level));
  screen.fillRect(78, 150, 100, 1, palette.navy);
  drawHelp(screen, 156, context);
  drawLines(screen, menu, "title", trimColor(level));
}

export function drawPaused(screen: Screen, menu: Menu<Page>, context: DrawContext): void {
  const overhang = helpOverhang(context);
  if (overhang > 0) drawCard(screen, 56, 124 + overhang, 152, palette.slate);
  label(screen, "PAUSED", MIDDLE, 66, palette.white, 2);
  drawHelp(screen, 140, context);
  drawLines(screen, menu, "paused", palette.slate);
}

export function drawGameOver(
  screen: Screen,
  menu: Menu<Page>,
  round: Round,
  isRecord: boolean,
): void {
  drawCard(screen, 72, 124, 116, palette.red);
  label(screen, "GAME OVER", MIDDLE, 82, palette.red, 2);
  if (isRecord) label(screen, "★ New best! ★", MIDDLE, 108, palette.yellow);
  else label(screen, "Score", MIDDLE, 108, palette.gray);
  label(screen, round.score, MIDDLE, 122, isRecord ? palette.yellow : palette.white, 2);
  screen.fillRect(76, 146, 104, 1, palette.navy);
  drawLines(screen, menu, "over", palette.maroon);
}
