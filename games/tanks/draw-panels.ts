import type { Point, Screen } from "framepull";
import { DARK, DIM, drawBox, FIELD, GOLD, headline, HEIGHT, LIGHT, MIDDLE } from "./look";
import { MINT, PANEL, RED, RIM } from "./look";
import { BOOST_TICKS, GRENADES, SHIELD_TICKS } from "./pickups";
import { BOARD_ROWS, type Board } from "./standings";
import { ICONS, TINTS } from "./sprites";
import { gap, SECOND, SIGHT, TANK, type Tank } from "./tank";
import { TILE } from "./terrain";
import type { View } from "./view";

const MINIMAP = { x: 219, y: 4, side: 80 };
const BOARD = { x: 217, y: 103, width: 84, row: 13 };
const CROWDS = [0x2f8a3c, 0x45b04a, 0x7fdc6a, 0xc4f9a8];
const NEWS_TICKS = 3 * SECOND;

/** All that lies around the field. */
export function drawPanels(screen: Screen, view: View, tick: number): void {
  screen.clear(PANEL);
  screen.rect(FIELD.x - 1, FIELD.y - 1, SIGHT + 2, SIGHT + 2, RIM);
  drawTopBar(screen, view, tick);
  drawMinimap(screen, view);
  drawBoard(screen, view);
  if (view.me) drawBottomBar(screen, view.me);
  else headline(screen, "Watching the leader", HEIGHT - 15, DIM);
}

function drawTopBar(screen: Screen, { round, board, me }: View, tick: number): void {
  const seconds = round.isOver ? 0 : Math.max(Math.ceil((round.endsAt - tick) / SECOND), 0);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  screen.text(`Round ${round.number}`, FIELD.x + 1, 9, DIM);
  let reason = me ? "Waiting for\nan opponent" : "Waiting for\nplayers";
  if (me?.isNew && board.players > 1) reason = "Ready when\nyou are";
  if (round.isWaiting && !round.isOver) headline(screen, reason, 3, LIGHT);
  else screen.text(time, MIDDLE, 5, seconds <= 10 ? RED : LIGHT, { align: "center", scale: 2 });
  if (me) screen.text(`Score ${me.score}`, FIELD.x + SIGHT - 1, 9, GOLD, { align: "right" });
}

/** What is left of each pick-up, and the latest hit. */
function drawBottomBar(screen: Screen, me: Tank): void {
  const y = HEIGHT - 19;
  const gauges = [
    ["grenade", me.grenades / GRENADES],
    ["shield", (me.shieldUntil - me.clock) / SHIELD_TICKS],
    ["speed", (me.boostUntil - me.clock) / BOOST_TICKS],
  ] as const;
  gauges.forEach(([kind, left], index) => {
    const x = FIELD.x + index * 22;
    const isOn = left > 0 && !me.wreckedAt;
    screen.sprite(ICONS[kind], x + 4, y, isOn ? undefined : { silhouette: RIM });
    screen.fillRect(x, y + 12, 18, 3, DARK);
    if (isOn) screen.fillRect(x, y + 12, Math.ceil(18 * Math.min(left, 1)), 3, TINTS[kind]);
  });
  const at = Math.max(me.scoredAt, me.wreckedAt);
  if (at === 0 || me.clock - at >= NEWS_TICKS) return;
  const options = { align: "right", size: 10, maxWidth: 140 } as const;
  screen.label(me.news, FIELD.x + SIGHT, y + 2, at === me.wreckedAt ? RED : GOLD, options);
}

function drawMinimap(screen: Screen, { radar, terrain, tanks, me, spotlight }: View): void {
  const { x, y, side } = MINIMAP;
  drawBox(screen, x, y, side, side);
  screen.setClip(x, y, side, side);
  screen.setCamera(-x, -y);
  for (let line = side / 4; line < side; line += side / 4) {
    screen.fillRect(line, 0, 1, side, PANEL);
    screen.fillRect(0, line, side, 1, PANEL);
  }
  const scale = side / (terrain.size * TILE);
  const toMap = (position: number): number => Math.floor((position + TANK / 2) * scale);
  const focus = me ?? spotlight ?? { x: 0, y: 0 };
  const middle = { x: toMap(focus.x), y: toMap(focus.y) };
  const half = Math.max(Math.round((SIGHT * scale) / 2), 5);
  const across = Math.sqrt(radar.length);
  const step = side / across;

  // The radar is up to a second old, so within sight the tanks themselves are shown.
  for (let square = 0; square < radar.length; square++) {
    if (radar[square] === 0) continue;
    const blip = {
      x: ((square % across) + 0.5) * step,
      y: (Math.floor(square / across) + 0.5) * step,
    };
    const crowd = Math.min(radar[square], CROWDS.length);
    const size = Math.min(half > 10 ? 3 + crowd : 1 + crowd, 4);
    if (gap(blip, middle) > half) drawDot(screen, blip, size, CROWDS[crowd - 1]);
  }
  screen.rect(middle.x - half, middle.y - half, 2 * half, 2 * half, DIM);
  for (const tank of tanks) {
    if (tank.look === "wreck") continue;
    drawDot(screen, { x: toMap(tank.x), y: toMap(tank.y) }, half > 10 ? 4 : 2, CROWDS[1]);
  }
  drawDot(screen, middle, 4, me ? GOLD : LIGHT);
  screen.setCamera(0, 0);
  screen.resetClip();
}

function drawDot(screen: Screen, { x, y }: Point, size: number, color: number): void {
  screen.fillRect(x - size / 2, y - size / 2, size, size, color);
}

/** The top players, and below them the viewer if they are not among those. */
function drawBoard(screen: Screen, { board, me }: View): void {
  const { x, y, width, row } = BOARD;
  const count = `${board.players} ${board.players === 1 ? "player" : "players"}`;
  screen.text(count, x + width / 2, y - 12, DIM, { align: "center" });
  drawBox(screen, x, y, width, HEIGHT - 4 - y);
  const top = board.top.slice(0, BOARD_ROWS);
  top.forEach((entry, index) => {
    const isOwn = entry.id === me?.id;
    drawRow(screen, isOwn ? { ...entry, score: me.score } : entry, y + 1 + index * row, isOwn);
  });
  if (me && !top.some(({ id }) => id === me.id)) {
    screen.fillRect(x + 2, y + 2 + BOARD_ROWS * row, width - 4, 1, RIM);
    drawRow(screen, me, y + 5 + BOARD_ROWS * row, true);
  }
}

function drawRow(screen: Screen, entry: Board["top"][number], y: number, isOwn: boolean): void {
  const { x, width, row } = BOARD;
  const indent = 5 + 6 * Math.max(String(entry.rank).length, 2);
  const maxWidth = width - indent - 4 - 6 * String(entry.score).length;
  if (isOwn) screen.fillRect(x + 1, y, width - 2, row, 0x3a3420);
  screen.text(entry.rank, x + indent - 3, y + 3, isOwn ? GOLD : DIM, { align: "right" });
  screen.label(entry.name, x + indent, y + 2, isOwn ? GOLD : MINT, { maxWidth });
  screen.text(entry.score, x + width - 2, y + 3, isOwn ? GOLD : LIGHT, { align: "right" });
}
