import type { Screen } from "framepull";
import { DARK, DIM, drawBox, FIELD, GOLD, headline, LIGHT, MIDDLE, MINT, RIM } from "./look";
import { PICKUP_KINDS } from "./pickups";
import { BREAK_TICKS, QUIET_TICKS, ROUND_TICKS, type Round } from "./rounds";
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

function drawKey(screen: Screen, name: string, x: number, y: number, width: number): void {
  screen.fillRect(x, y, width, 12, DIM);
  screen.fillRect(x, y, width, 10, LIGHT);
  screen.text(name, x + width / 2, y + 2, DARK, { align: "center" });
}

export function drawControls(screen: Screen, tick: number): void {
  const top = FIELD.y + 12;
  drawBox(screen, LEFT, top, WIDTH, 184);
  headline(screen, "TANKS", top + 9, GOLD, 3);
  screen.sprite(OWN_TANK_SPRITES[(tick >> 3) & 1][1], LEFT + 16, top + 12);
  screen.sprite(OTHER_TANK_SPRITES[(tick >> 3) & 1][3], LEFT + WIDTH - 32, top + 12);

  ["↑←↓→", "WASD"].forEach(([up, ...rest], index) => {
    const x = LEFT + 14 + index * 48;
    drawKey(screen, up, x + 13, top + 40, 11);
    rest.forEach((name, place) => drawKey(screen, name, x + place * 13, top + 54, 11));
  });
  drawKey(screen, "Space", LEFT + 116, top + 54, 46);
  screen.text("Drive", LEFT + 57, top + 70, DIM, { align: "center" });
  screen.text("Fire", LEFT + 139, top + 70, DIM, { align: "center" });

  headline(
    screen,
    "Shoot a tank, or ram it from\nbehind, to take a point from it.",
    top + 87,
    LIGHT,
  );
  PICKUP_KINDS.forEach((kind, index) => {
    screen.sprite(ICONS[kind], LEFT + 26, top + 115 + index * 14);
    screen.text(USES[kind], LEFT + 42, top + 117 + index * 14, DIM);
  });
  headline(screen, "Press any key", top + 167, tick & 32 ? LIGHT : GOLD);
}

export function drawRoundStart(screen: Screen, round: Round, tick: number): void {
  if (round.number === 1 || tick - (round.endsAt - ROUND_TICKS) >= 1.5 * SECOND) return;
  headline(screen, `ROUND ${round.number}`, FIELD.y + 40, LIGHT, 3);
}

export function drawResult(screen: Screen, { round, board, me }: View, tick: number): void {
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
  if (me && age >= QUIET_TICKS) {
    const prompt = me.wantsRematch ? "✓ Waiting for the others" : "Space: rematch";
    headline(screen, prompt, top + 135, me.wantsRematch ? MINT : GOLD);
  }
  const seconds = Math.max(Math.ceil((BREAK_TICKS - age) / SECOND), 1);
  headline(screen, `Next round in ${seconds}`, top + 148, DIM);
}
