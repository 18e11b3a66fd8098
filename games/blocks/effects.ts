import {
  approach,
  clamp,
  measureText,
  palette,
  Particles,
  type Point,
  type Screen,
} from "framepull";
import { CELL, COLORS, DARK, MIDDLE, toScreen } from "./look";
import { cellsOf, type Piece } from "./pieces";
import { CLEAR_TICKS, type Happening, type Round } from "./rules";
import { praiseFor } from "./scoring";
import { COLUMNS } from "./well";

const FLASH_TICKS = 10;

/** All that is only for show. */
export interface Effects {
  sparks: Particles;
  /** Pieces that just locked, and how many rows they were dropped. */
  flashes: { piece: Piece; rows: number; life: number }[];
  praise: { lines: string[]; points: number; y: number; life: number } | null;
  levelUpTicks: number;
  /** Pixels by which the well is knocked down. */
  bump: number;
}

export function noEffects(): Effects {
  return { sparks: new Particles(), flashes: [], praise: null, levelUpTicks: 0, bump: 0 };
}

/** The tick of a line clear in which a column bursts: the middle goes first. */
export function burstTick(column: number): number {
  return CLEAR_TICKS - 14 + Math.floor(Math.abs(column - (COLUMNS - 1) / 2)) * 3;
}

function burst(effects: Effects, cell: Point, color: number, power: number, delay: number): void {
  const { x, y } = toScreen(cell);
  const drift = {
    vx: ((x + CELL / 2 - MIDDLE) / 120) * power,
    vy: -0.7 - power / 4,
    gravity: 0.13,
  };
  const look = {
    colors: [color, color, color, color, palette.white],
    size: 3,
    life: [16, 40] as const,
  };
  effects.sparks.emit(
    { x, y, width: CELL, height: CELL },
    { ...drift, ...look, count: 2 + power, speed: [0, 0.7 + power / 5], delay },
  );
}

export function addEffect(effects: Effects, happening: Happening, round: Round): void {
  if (happening.type === "hardDrop") {
    effects.flashes.push({ piece: happening.piece, rows: happening.rows, life: FLASH_TICKS });
    effects.bump = 3;
  } else if (happening.type === "lock") {
    effects.flashes.push({ piece: happening.piece, rows: 0, life: FLASH_TICKS });
  } else if (happening.type === "levelUp") {
    effects.levelUpTicks = 100;
  } else if (happening.type === "feat") {
    const { feat, points, rows } = happening;
    const y = clamp(toScreen({ x: 0, y: happening.y }).y - 12, 150, 215);
    effects.praise = { lines: praiseFor(feat), points, y, life: 70 };
    effects.bump = 2 + feat.lines;
    for (const y of rows) {
      round.well[y].forEach((kind, x) => {
        if (kind) burst(effects, { x, y }, COLORS[kind], feat.lines, burstTick(x));
      });
    }
  }
}

export function updateEffects(effects: Effects): void {
  effects.sparks.update();
  effects.flashes = effects.flashes.filter((flash) => --flash.life > 0);
  if (effects.praise && --effects.praise.life === 0) effects.praise = null;
  effects.levelUpTicks = approach(effects.levelUpTicks, 0, 1);
  effects.bump = approach(effects.bump, 0, 0.5);
}

/** The glow of a locked piece, and the streak above a dropped one. */
export function drawFlashes(screen: Screen, effects: Effects): void {
  for (const { piece, rows, life } of effects.flashes) {
    const cells = cellsOf(piece);
    for (const cell of cells) {
      const { x, y } = toScreen(cell);
      if (rows === 0) {
        screen.setAlpha((0.6 * life) / FLASH_TICKS);
        screen.fillRect(x, y, CELL, CELL, palette.white);
      } else if (!cells.some((other) => other.x === cell.x && other.y < cell.y)) {
        const length = Math.min(rows, 9) * 3;
        for (let band = 0; band < length; band++) {
          screen.setAlpha((0.4 * life * (1 - band / length)) / FLASH_TICKS);
          screen.fillRect(x, y - (band + 1) * 4, CELL, 4, COLORS[piece.kind]);
        }
      }
    }
  }
  screen.setAlpha(1);
}

export function drawEffects(screen: Screen, effects: Effects, level: number): void {
  screen.particles(effects.sparks);
  if (effects.praise) {
    const { lines, points, y, life } = effects.praise;
    const bottom = y - 14 + life ** 2 / 350;
    [...lines, `+${points}`].forEach((line, index) => {
      const top = bottom - (lines.length - index) * 18;
      if (index === lines.length) banner(screen, line, top, palette.white, 1, life);
      else if (line.length > 10) banner(screen, line, top + 7, palette.pink, 1, life);
      else banner(screen, line, top, palette.yellow, 2, life);
    });
  }
  banner(screen, `LEVEL ${level}`, 58, palette.cyan, 2, effects.levelUpTicks);
}

/** Text on a dark plate, so that it can be read over the stack. It fades as its life ends. */
function banner(
  screen: Screen,
  text: string,
  y: number,
  color: number,
  scale: number,
  life: number,
): void {
  const width = measureText(text, { scale }).width + 8;
  screen.setAlpha(Math.min(life / 15, 0.8));
  screen.fillRect(MIDDLE - Math.floor(width / 2), y - 2, width, 7 * scale + 4, DARK);
  screen.setAlpha(life / 15);
  screen.text(text, MIDDLE, y, color, { align: "center", scale });
  screen.setAlpha(1);
}
