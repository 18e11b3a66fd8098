import { random } from "framepull";
import { boxSize, cellsOf, KINDS, turnsOf, type Kind, type Piece } from "./pieces";
import { pointsFor, type Feat } from "./scoring";
import { COLUMNS, emptyRows, fits, fullRows, HIDDEN_ROWS, isFree, landing } from "./well";
import { ROWS, stackHeight, withoutRows, type Well } from "./well";

export const PREVIEWS = 5;
export const LINES_PER_LEVEL = 10;
export const LOCK_DELAY_TICKS = 30;
export const MAX_LOCK_RESETS = 15;
export const CLEAR_TICKS = 18;
const SOFT_DROP_ROWS_PER_TICK = 0.5;

/** What the player asks for in one tick. */
export interface Moves {
  /** -1 is left and 1 is right. */
  shift?: number;
  /** -1 is anticlockwise and 1 is clockwise. */
  turn?: number;
  softDrop?: boolean;
  hardDrop?: boolean;
  hold?: boolean;
}

/** What happened in a tick, for sounds and effects to follow. */
export type Happening =
  | { type: "shift" | "turn" | "hold" | "levelUp" | "over" }
  | { type: "hardDrop"; piece: Piece; rows: number }
  | { type: "lock"; piece: Piece }
  | { type: "feat"; feat: Feat; points: number; rows: number[]; y: number };

/** The piece under the player's control. */
interface Falling {
  piece: Piece;
  /** The part of a row that it has fallen. */
  fall: number;
  restTicks: number;
  resets: number;
  lowestY: number;
  justTurned: boolean;
  /** Added to the score at the lock, so that a record is saved once a piece at most. */
  dropPoints: number;
}

export interface Round {
  well: Well;
  /** Null while lines clear, and once the round is over. */
  falling: Falling | null;
  clearing: { rows: number[]; ticks: number; early: Moves } | null;
  queue: Kind[];
  held: Kind | null;
  canHold: boolean;
  score: number;
  lines: number;
  level: number;
  /** How many pieces in a row have cleared lines. */
  streak: number;
  lastClearWasHard: boolean;
}

export function newRound(level: number): Round {
  const round: Round = {
    well: emptyRows(ROWS),
    falling: null,
    clearing: null,
    queue: [],
    held: null,
    canHold: true,
    score: 0,
    lines: 0,
    level,
    streak: 0,
    lastClearWasHard: false,
  };
  spawn(round, takeNext(round));
  return round;
}

/** Plays one tick of a round. */
export function step(round: Round, moves: Moves): Happening[] {
  const happenings: Happening[] = [];
  if (round.clearing) {
    // A turn or hold pressed during the pause belongs to the next piece.
    const { early, rows } = round.clearing;
    early.turn = moves.turn || early.turn || 0;
    early.hold = moves.hold || early.hold || false;
    if (++round.clearing.ticks < CLEAR_TICKS) return happenings;
    round.well = withoutRows(round.well, rows);
    round.clearing = null;
    spawn(round, takeNext(round));
    moves = early;
  }
  if (round.falling && moves.hold && round.canHold) {
    const { kind } = round.falling.piece;
    spawn(round, round.held ?? takeNext(round));
    round.held = kind;
    round.canHold = false;
    happenings.push({ type: "hold" });
  }
  if (round.falling) control(round, round.falling, moves, happenings);
  if (!round.falling && !round.clearing) happenings.push({ type: "over" });
  return happenings;
}

/** Pieces come in shuffled bags of all seven, so none stays away for long. */
function takeNext(round: Round): Kind {
  if (round.queue.length <= PREVIEWS) round.queue.push(...random.shuffle(KINDS));
  return round.queue.splice(0, 1)[0];
}

export function spawn(round: Round, kind: Kind): void {
  const x = Math.floor((COLUMNS - boxSize(kind)) / 2);
  const top = kind === "I" ? HIDDEN_ROWS - 1 : HIDDEN_ROWS;
  const piece = [top, top - 1]
    .map((y) => ({ kind, turns: 0, x, y }))
    .find((place) => fits(round.well, place));
  const fresh = { fall: 0, restTicks: 0, resets: 0, justTurned: false, dropPoints: 0 };
  round.falling = piece ? { piece, lowestY: piece.y, ...fresh } : null;
}

function control(round: Round, falling: Falling, moves: Moves, happenings: Happening[]): void {
  const nudge = (type: "shift" | "turn", places: Piece[]): void => {
    const place = places.find((piece) => fits(round.well, piece));
    if (!place) return;
    falling.piece = place;
    falling.justTurned = type === "turn";
    // Moving on the ground buys time, but only so often.
    if (falling.restTicks > 0 && falling.resets < MAX_LOCK_RESETS) {
      falling.restTicks = 0;
      falling.resets++;
    }
    happenings.push({ type });
  };
  if (moves.turn) nudge("turn", turnsOf(falling.piece, moves.turn));
  if (moves.shift) nudge("shift", [{ ...falling.piece, x: falling.piece.x + moves.shift }]);

  const room = landing(round.well, falling.piece).y - falling.piece.y;
  const gravity = 1.3 ** (round.level - 1) / 48;
  falling.fall += moves.softDrop ? Math.max(gravity, SOFT_DROP_ROWS_PER_TICK) : gravity;
  const rows = moves.hardDrop ? room : Math.min(Math.floor(falling.fall), room);
  falling.fall %= 1;
  falling.piece.y += rows;
  falling.dropPoints += rows * (moves.hardDrop ? 2 : moves.softDrop ? 1 : 0);
  if (rows > 0) falling.justTurned = false;
  if (falling.piece.y > falling.lowestY) {
    Object.assign(falling, { lowestY: falling.piece.y, restTicks: 0, resets: 0 });
  }

  if (moves.hardDrop) happenings.push({ type: "hardDrop", piece: falling.piece, rows });
  if (moves.hardDrop || (rows === room && ++falling.restTicks >= LOCK_DELAY_TICKS)) {
    lock(round, falling, happenings);
  }
}

function isSpin(well: Well, { piece, justTurned }: Falling): boolean {
  const corners = [0, 2].flatMap((x) => [0, 2].map((y) => isFree(well, piece.x + x, piece.y + y)));
  return piece.kind === "T" && justTurned && corners.filter((free) => !free).length >= 3;
}

function lock(round: Round, falling: Falling, happenings: Happening[]): void {
  const { piece } = falling;
  const spin = isSpin(round.well, falling);
  const cells = cellsOf(piece);
  for (const { x, y } of cells) round.well[y][x] = piece.kind;
  round.falling = null;
  round.canHold = true;
  happenings.push({ type: "lock", piece });

  const rows = fullRows(round.well);
  const lines = rows.length;
  const hard = lines === 4 || (spin && lines > 0);
  const feat: Feat = {
    lines,
    spin,
    combo: lines > 0 ? round.streak : 0,
    backToBack: hard && round.lastClearWasHard,
    allClear: stackHeight(withoutRows(round.well, rows)) === 0,
  };
  const points = pointsFor(feat, round.level);
  round.score += points + falling.dropPoints;
  round.streak = lines > 0 ? round.streak + 1 : 0;
  if (points > 0) happenings.push({ type: "feat", feat, points, rows, y: piece.y });

  if (lines > 0) {
    round.lastClearWasHard = hard;
    round.clearing = { rows, ticks: 0, early: {} };
    round.lines += lines;
    if (round.lines % LINES_PER_LEVEL < lines) {
      round.level++;
      happenings.push({ type: "levelUp" });
    }
  } else if (cells.some(({ y }) => y >= HIDDEN_ROWS)) {
    spawn(round, takeNext(round));
  }
}
