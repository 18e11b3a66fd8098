import { measureText, palette, type DrawContext, type Screen } from "framepull";
import { COLORS, DARK, drawBlock, drawPanel, label, MIDDLE, trimColor } from "./look";
import type { Kind } from "./pieces";
import type { Round } from "./rules";

type NameKeys = DrawContext["nameKeys"];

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
  ["{a}  {b}", "rotate"],
  ["{down}", "soft drop"],
  ["{fire}", "hard drop"],
  ["{x}", "hold"],
];

const KEYS_WIDTH = 36;

function eachBlock(art: string[], visit: (x: number, y: number, color: number) => void): void {
  art.forEach((row, y) =>
    [...row].forEach((mark, x) => mark !== "." && visit(x, y, COLORS[mark as Kind])),
  );
}

function drawHelp(screen: Screen, top: number, nameKeys: NameKeys): void {
  const gapX = MIDDLE - 8 + helpOverhang(nameKeys) / 2;
  HELP.forEach(([keys, meaning], index) => {
    screen.text(nameKeys(keys), gapX - 4, top + index * 12, palette.cyan, { align: "right" });
    screen.text(meaning, gapX + 4, top + index * 12, palette.silver);
  });
}

/** How much wider the help is than usual, because the player's keys have long names. */
function helpOverhang(nameKeys: NameKeys): number {
  return Math.max(0, ...HELP.map(([keys]) => measureText(nameKeys(keys)).width - KEYS_WIDTH));
}

/** A panel in the middle of the screen. */
function drawCard(screen: Screen, y: number, width: number, height: number, trim: number): void {
  drawPanel(screen, Math.floor(MIDDLE - width / 2), y, width, height, trim);
}

function prompt(screen: Screen, text: string, y: number, ticks: number): void {
  label(screen, text, MIDDLE, y, ticks % 60 < 40 ? palette.white : palette.gray);
}

export function drawTitle(
  screen: Screen,
  level: number,
  best: number,
  ticks: number,
  { nameKeys, device }: DrawContext,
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
  const choice = nameKeys(`{left}  Level ${level}  {right}`);
  const width = Math.max(112 + helpOverhang(nameKeys), measureText(choice).width + 12);
  drawCard(screen, 106, width, 90, trimColor(level));
  label(screen, choice, MIDDLE, 112, palette.white);
  screen.fillRect(78, 125, 100, 1, palette.navy);
  drawHelp(screen, 132, nameKeys);
  prompt(
    screen,
    device === "touch" ? "Tap to start" : nameKeys("Press {start} or {fire}"),
    209,
    ticks,
  );
}

export function drawPaused(screen: Screen, ticks: number, { nameKeys, device }: DrawContext): void {
  const overhang = helpOverhang(nameKeys);
  if (overhang > 0) drawCard(screen, 56, 124 + overhang, 152, palette.slate);
  label(screen, "PAUSED", MIDDLE, 66, palette.white, 2);
  drawHelp(screen, 100, nameKeys);
  prompt(screen, device === "touch" ? "Tap to go on" : nameKeys("{start}: go on"), 176, ticks);
  label(screen, nameKeys("{select}: give up"), MIDDLE, 190, palette.gray);
}

export function drawGameOver(
  screen: Screen,
  round: Round,
  isRecord: boolean,
  ticks: number,
  { nameKeys, device }: DrawContext,
): void {
  const again = device === "touch" ? "Tap to play again" : nameKeys("{start}: play again");
  drawCard(screen, 72, Math.max(124, measureText(again).width + 12), 112, palette.red);
  label(screen, "GAME OVER", MIDDLE, 82, palette.red, 2);
  if (isRecord) label(screen, "★ New best! ★", MIDDLE, 108, palette.yellow);
  else label(screen, "Score", MIDDLE, 108, palette.gray);
  label(screen, round.score, MIDDLE, 122, isRecord ? palette.yellow : palette.white, 2);
  screen.fillRect(76, 146, 104, 1, palette.navy);
  prompt(screen, again, 154, ticks);
  label(screen, nameKeys("{select}: title"), MIDDLE, 168, palette.gray);
}
