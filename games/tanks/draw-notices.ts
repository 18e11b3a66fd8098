import { measureText, type DrawContext, type Screen } from "framepull";
import { DARK, DIM, drawBox, FIELD, GOLD, headline, LIGHT, MIDDLE, MINT, RIM } from "./look";
import { PICKUP_KINDS } from "./pickups";
import { BREAK_TICKS, isOfferedRematch, QUIET_TICKS, ROUND_TICKS, type Round } from "./rounds";
import { CROWN, ICONS, OTHER_TANK_SPRITES, OWN_TANK_SPRITES } from "./sprites";
import { SECOND } from "./tank";
import type { View } from "./view";

const WIDTH = 176;
const LEFT = MIDDLE - WIDTH / 2;
const USES = {
  grenade: "Three shots that blast",
  shield: "Nothing can hurt you",
  speed: "Faster tank and shells",
};
const GOAL = "The top score wins the round.";
const START_PROMPTS = {
  keyboard: "Press any key",
  gamepad: "Press any button",
  touch: "Tap to start",
};
const KEY_GAP = 2;

function keyWidth(name: string): number {
  return Math.max(measureText(name).width + 6, 11);
}

/** A key cap, centred on `x`. */
function drawKey(screen: Screen, name: string, x: number, y: number, width: number): void {
  const left = Math.floor(x - width / 2);
  screen.fillRect(left, y, width, 12, DIM);
  screen.fillRect(left, y, width, 10, LIGHT);
  screen.text(name, left + width / 2, y + 2, DARK, { align: "center" });
}

/** The viewer's keys. Names that are too long for key caps are written out in two lines. */
function drawKeys(screen: Screen, top: number, nameKeys: DrawContext["nameKeys"]): void {
  const names = ["{up}", "{left}", "{down}", "{right}", "{fire}"].map((text) => nameKeys(text));
  const [up, left, down, right, fire] = names;
  const cap = Math.max(...[up, left, down, right].map(keyWidth));
  const driveWidth = 3 * cap + 2 * KEY_GAP;
  const fireWidth = Math.max(keyWidth(fire), 46);
  const margin = Math.floor((WIDTH - driveWidth - fireWidth) / 3);
  if (margin < KEY_GAP) {
    headline(screen, `${up}, ${down},\n${left}, ${right}: drive`, top + 2, MINT);
    return headline(screen, `${fire}: fire`, top + 26, MINT);
  }

  const driveX = LEFT + margin + driveWidth / 2;
  const fireX = LEFT + WIDTH - margin - fireWidth / 2;
  drawKey(screen, up, driveX, top, cap);
  [left, down, right].forEach((name, place) =>
    drawKey(screen, name, driveX + (place - 1) * (cap + KEY_GAP), top + 14, cap),
  );
  drawKey(screen, fire, fireX, top + 14, fireWidth);
  screen.text("Drive", driveX, top + 29, DIM, { align: "center" });
  screen.text("Fire", fireX, top + 29, DIM, { align: "center" });
}

export function drawControls(screen: Screen, { tick, nameKeys, device }: DrawContext): void {
  const top = FIELD.y + 8;
  drawBox(screen, LEFT, top, WIDTH, 192);
  headline(screen, "TANKS", top + 9, GOLD, 3);
  screen.sprite(OWN_TANK_SPRITES[(tick >> 3) & 1][1], LEFT + 16, top + 12);
  screen.sprite(OTHER_TANK_SPRITES[(tick >> 3) & 1][3], LEFT + WIDTH - 32, top + 12);
  drawKeys(screen, top + 39, nameKeys);

  const rule = "Shoot a tank, or ram it from\nbehind, to take a point from it.";
  headline(screen, rule, top + 85, LIGHT);
  headline(screen, GOAL, top + 109, GOLD);
  PICKUP_KINDS.forEach((kind, index) => {
    screen.sprite(ICONS[kind], LEFT + 26, top + 126 + index * 14);
    screen.text(USES[kind], LEFT + 42, top + 128 + index * 14, DIM);
  });
  headline(screen, START_PROMPTS[device], top + 176, tick & 32 ? LIGHT : GOLD);
}

export function drawRoundStart(screen: Screen, round: Round, tick: number): void {
  if (tick - (round.endsAt - ROUND_TICKS) >= 1.5 * SECOND) return;
  const top = FIELD.y + 8;
  drawBox(screen, LEFT + 12, top, WIDTH - 24, 36);
  headline(screen, `ROUND ${round.number}`, top + 5, LIGHT, 2);
  headline(screen, GOAL, top + 24, GOLD);
}

export function drawResult(
  screen: Screen,
  { round, board, me }: View,
  { tick, nameKeys, device }: DrawContext,
): void {
  const top = FIELD.y + 22;
  const { winner } = round;
  drawBox(screen, LEFT, top, WIDTH, 164);
  if (winner) {
    const isOwn = winner.id === me?.id;
    screen.sprite(CROWN, MIDDLE - 10, top + 8, { scale: 3 });
    headline(screen, isOwn ? "YOU WIN!" : "WINNER", top + 25, GOLD, 2);
    const options = { align: "center", size: 16, maxWidth: WIDTH - 16 } as const;
    screen.label(winner.name, MIDDLE, top + 43, isOwn ? GOLD : MINT, options);
  } else {
    headline(screen, "DRAW", top + 24, LIGHT, 3);
  }

  screen.fillRect(LEFT + 10, top + 65, WIDTH - 20, 1, RIM);
  board.top.slice(0, 3).forEach(({ id, name, score, rank, wins }, index) => {
    const y = top + 72 + index * 13;
    const color = id === me?.id ? GOLD : LIGHT;
    screen.text(rank, LEFT + 14, y, DIM);
    screen.label(name, LEFT + 26, y - 2, color, { size: 10, maxWidth: 82 });
    if (wins > 0) screen.text(`★${wins}`, LEFT + 114, y, GOLD);
    screen.text(score, LEFT + WIDTH - 14, y, color, { align: "right" });
  });
  screen.fillRect(LEFT + 10, top + 111, WIDTH - 20, 1, RIM);
  if (me) headline(screen, `You are number ${me.rank} of ${board.players}`, top + 118, LIGHT);

  const age = tick - round.endsAt;
  if (me && isOfferedRematch(me, round, tick)) {
    const offer = device === "touch" ? "Tap for a rematch" : nameKeys("{fire}: rematch");
    const prompt = me.wantsRematch ? "✓ Waiting for the others" : offer;
    headline(screen, prompt, top + 135, me.wantsRematch ? MINT : GOLD);
  } else if (me && age >= QUIET_TICKS) {
    headline(screen, "Stop firing for a rematch", top + 135, DIM);
  }
  const seconds = Math.max(Math.ceil((BREAK_TICKS - age) / SECOND), 1);
  headline(screen, `Next round in ${seconds}`, top + 148, DIM);
}
