import { mix, palette, type Screen } from "framepull";
import { burstTick, drawFlashes, type Effects } from "./effects";
import { CELL, COLORS, DARK, drawBlock, drawPanel, label, toScreen, trimColor, WELL } from "./look";
import { cellsOf, type Kind } from "./pieces";
import { LINES_PER_LEVEL, LOCK_DELAY_TICKS, PREVIEWS, type Round } from "./rules";
import { COLUMNS, HIDDEN_ROWS, inDanger, landing, ROWS } from "./well";

const PANEL_WIDTH = 52;
const LEFT = 7;
const RIGHT = 197;

/** The empty well, whose rim throbs when the stack nears the top. */
export function drawWell(screen: Screen, round: Round, tick: number): void {
  const alarm = inDanger(round.well) ? 0.65 + 0.35 * Math.sin(tick / 7) : 0;
  const rim = mix(mix(trimColor(round.level), palette.white, 0.3), palette.red, alarm);
  drawPanel(screen, WELL.x, WELL.y, WELL.width, WELL.height, rim);
  for (let y = HIDDEN_ROWS; y < ROWS; y++) {
    for (let x = 0; x < COLUMNS; x++) {
      const corner = toScreen({ x, y });
      screen.fillRect(corner.x, corner.y, CELL - 1, CELL - 1, x % 2 ? 0x101226 : 0x13152b);
    }
  }
}

/** The stack and the falling piece. The lowest `deadRows` rows have turned to stone. */
export function drawBlocks(screen: Screen, round: Round, effects: Effects, deadRows: number): void {
  const { well, clearing, falling } = round;
  well.forEach((row, y) =>
    row.forEach((kind, x) => {
      if (!kind) return;
      let color = y >= ROWS - deadRows ? palette.slate : COLORS[kind];
      if (clearing?.rows.includes(y)) {
        if (clearing.ticks >= burstTick(x)) return;
        color = mix(color, palette.white, 0.4 + clearing.ticks / 10);
      }
      drawBlock(screen, toScreen({ x, y }), CELL, color);
    }),
  );
  drawFlashes(screen, effects);
  if (!falling) return;

  const color = COLORS[falling.piece.kind];
  for (const { x, y } of cellsOf(landing(well, falling.piece)).map(toScreen)) {
    screen.fillRect(x, y, CELL - 1, CELL - 1, mix(DARK, color, 0.16));
    screen.rect(x, y, CELL - 1, CELL - 1, mix(DARK, color, 0.62));
  }
  // The piece pales as its time to lock runs out.
  const paled = mix(color, palette.white, (0.6 * falling.restTicks) / LOCK_DELAY_TICKS);
  for (const cell of cellsOf(falling.piece)) drawBlock(screen, toScreen(cell), CELL, paled);
}

/** A piece centred on a point. */
function drawPreview(
  screen: Screen,
  kind: Kind,
  x: number,
  y: number,
  size: number,
  color: number = COLORS[kind],
): void {
  const cells = cellsOf({ kind, turns: 0, x: 0, y: 0 });
  const left = x - (size * (Math.max(...cells.map((cell) => cell.x)) + 1)) / 2;
  const top = y - size * (kind === "I" ? 1.5 : 1);
  for (const cell of cells) {
    drawBlock(screen, { x: left + cell.x * size, y: top + cell.y * size }, size, color);
  }
}

export function drawSides(screen: Screen, round: Round, best: number, showPieces: boolean): void {
  const trim = trimColor(round.level);
  const panel = (title: string, x: number, y: number, height: number): void => {
    drawPanel(screen, x, y, PANEL_WIDTH, height, trim);
    label(screen, title, x + PANEL_WIDTH / 2, y + 4, mix(trim, palette.white, 0.55));
  };
  const [left, right] = [LEFT + PANEL_WIDTH / 2, RIGHT + PANEL_WIDTH / 2];
  const isRecord = round.score > 0 && round.score >= best;

  panel("HOLD", LEFT, 8, 46);
  panel("NEXT", RIGHT, 8, 146);
  panel("LEVEL", LEFT, 164, 42);
  label(screen, round.level, left, 180, palette.white, 2);
  const progress = (round.lines % LINES_PER_LEVEL) / LINES_PER_LEVEL;
  screen.fillRect(LEFT + 6, 199, 40, 3, palette.navy);
  screen.fillRect(LEFT + 6, 199, 40 * progress, 3, palette.cyan);
  panel("LINES", LEFT, 216, 32);
  label(screen, round.lines, left, 234, palette.white);
  panel("SCORE", RIGHT, 174, 32);
  label(screen, round.score, right, 192, isRecord ? palette.yellow : palette.white);
  panel("BEST", RIGHT, 216, 32);
  label(screen, best, right, 234, palette.yellow);
  if (!showPieces) return;

  if (round.held) {
    drawPreview(screen, round.held, left, 37, 10, round.canHold ? undefined : palette.slate);
  }
  round.queue.slice(0, PREVIEWS).forEach((kind, index) => {
    drawPreview(screen, kind, right, index ? 43 + index * 24 : 37, index ? 8 : 10);
  });
}
