// The ring and the wrestlers. draw-news.ts has the words.
import { distance, mix, palette, vec, type DrawContext, type Screen } from "framepull";
import { COLORS, CROWN, SPRITES } from "./art";
import { drawNews, drawSeats } from "./draw-news";
import {
  BALES,
  championOf,
  MIDDLE,
  RADIUS,
  SIZE,
  standing,
  type State,
  type Wrestler,
} from "./state";
import { DASH_END, FULL_CHARGE, helpedAim } from "./wrestling";

const [WATER, SHALLOWS, WAVE] = [0x1d4f91, 0x2a6cb0, 0x5fa8dc];
const [CLAY, SAND, CLIFF, STRAW] = [0xd9a066, 0xe6b87f, 0x8a5634, 0xf7e3a1];

export function draw(state: State, screen: Screen, context: DrawContext): void {
  const { tick } = context;
  screen.clear(WATER);
  screen.setCamera(state.camera);
  screen.fillCircle(MIDDLE.x, MIDDLE.y + 5, state.ring + 12 + 2 * Math.sin(tick / 30), SHALLOWS);
  for (let n = 0; n < 50; n++) {
    const length = 4 + 3 * Math.sin(tick / 20 + n);
    screen.fillRect((n * 97 + tick / 10) % SIZE, (n * 53) % SIZE, length, 1, WAVE);
  }
  drawRing(state, screen);
  for (const wrestler of standing(state)) drawFooting(state, screen, wrestler);
  for (const wrestler of [...state.wrestlers].sort((a, b) => a.y - b.y))
    drawWrestler(state, screen, wrestler, context);
  for (const { x, y, speed } of state.squirts) {
    screen.fillCircle(x - 2 * speed.x, y - 2 * speed.y, 2, palette.cyan);
    screen.fillCircle(x, y, 3, palette.blue);
    screen.fillCircle(x - 1, y - 1, 1, palette.white);
  }
  screen.particles(state.sparks);
  screen.setCamera(0, 0);
  drawSeats(state, screen);
  drawNews(state, screen, context);
}

function drawRing({ ring, bales }: State, screen: Screen): void {
  const { x, y } = MIDDLE;
  screen.fillCircle(x, y + 7, ring + 1, WAVE);
  screen.fillCircle(x, y + 5, ring, CLIFF);
  screen.fillCircle(x, y, ring, CLAY);
  screen.fillCircle(x, y, ring - 14, SAND);
  screen.circle(x, y, ring / 2, CLAY);
  for (const side of [-14, 12]) screen.fillRect(x + side, y - 9, 2, Math.min(ring - 20, 18), STRAW);
  // A bale is a row of overlapping circles: first all their outlines, and then the straw.
  for (const [radius, drop, color] of [
    [4, 1, CLIFF],
    [3, -1, STRAW],
  ]) {
    for (let step = 0; step < 16 * BALES; step++) {
      const along = (step % 16) - 7.5;
      if (!bales[step >> 4] || Math.abs(along) > 6) continue;
      const at = vec.fromAngle((2 * Math.PI * ((step >> 4) + along / 16)) / BALES, ring - 1);
      const isTie = color === STRAW && Math.abs(along + 0.5) === 3;
      screen.fillCircle(x + at.x, y + at.y + drop, radius, isTie ? CLAY : color);
    }
  }
}

/** What lies on the ground: a shadow, the trail of a dash, and an arrow that grows while a dash is wound up. */
function drawFooting(state: State, screen: Screen, me: Wrestler): void {
  const { x, y, speed, charge } = me;
  screen.fillEllipse(x, y + 8, RADIUS, 4, mix(CLAY, CLIFF, 0.5));
  if (me.dashIn > DASH_END)
    for (const back of [3, 5, 7])
      screen.fillCircle(x - back * speed.x, y - back * speed.y, 9 - back, palette.white);
  if (!charge) return;
  const aim = helpedAim(state, me);
  const tip = 24 + (22 * Math.min(charge, FULL_CHARGE)) / FULL_CHARGE;
  const outline = [0, 2, tip - 8, 2, tip - 8, 6, tip, 0, tip - 8, -6, tip - 8, -2, 0, -2];
  const points = [0, 2, 4, 6, 8, 10, 12].map((at) =>
    vec.add(me, vec.rotate({ x: outline[at], y: outline[at + 1] }, vec.angle(aim))),
  );
  screen.fillPolygon(points, charge >= FULL_CHARGE ? palette.red : COLORS[me.corner]);
  screen.polygon(points, palette.night);
}

function drawWrestler(state: State, screen: Screen, me: Wrestler, context: DrawContext): void {
  const { tick, localPlayers } = context;
  const { aim, dizzy, charge, outFor } = me;
  const isChampion = me === championOf(state);
  const isCheering = isChampion || (me.id === state.winner && state.phase === "result");
  const stride = vec.length(me.speed) > 0.4 ? Math.abs(Math.sin(tick / 3)) * 2 : 0;
  const hop = isCheering ? Math.abs(Math.sin(tick / 7)) * 9 : stride;
  const x = Math.round(me.x) + (charge >= FULL_CHARGE ? (tick >> 1) % 2 : 0);
  const bob = outFor ? 5 + Math.sin(tick / 12 + me.corner) * 1.5 : 0;
  const crouch = charge ? 2 : 0;
  const top = Math.round(me.y - 12 - hop + bob + crouch);
  if (outFor) {
    screen.ellipse(x, me.y + 6, 13, 4, palette.white);
    if (outFor < 30) screen.ellipse(x, me.y + 6, 13 + outFor, 4 + outFor / 2, WAVE);
    screen.sprite(SPRITES[me.corner].slice(0, 0, 22, 13), x - 11, top);
  } else {
    screen.sprite(SPRITES[me.corner], x - 11, top, { scaleY: 1 - crouch / 21 });
  }

  for (const side of [-5, 3]) {
    const [left, eye] = [x + side + Math.round(aim.x), top + 5 + Math.round(aim.y / 1.5)];
    if (dizzy || isCheering || (outFor && outFor < 60)) {
      screen.fillRect(left - 1, eye + 1, 4, 1, palette.night);
    } else screen.fillRect(left, eye + (charge ? 1 : 0), 2, charge ? 2 : 3, palette.night);
  }
  if (dizzy) screen.text("★", x - 3 + 8 * Math.sin(tick / 2), top - 7, palette.white);
  const isNearEdge = !outFor && distance(me, MIDDLE) > state.ring - 12;
  if (isNearEdge) screen.fillCircle(x + 11, top + 1 + ((tick >> 2) % 4), 1, palette.cyan);

  if (isChampion) return screen.sprite(CROWN, x - 6, top - 4);
  const place = localPlayers.indexOf(me.id);
  if (place < 0) return;
  const isNew = state.phase === "lobby" || !me.hasMoved;
  const options = { align: "center", shadow: palette.night } as const;
  const who = localPlayers.length > 1 ? `P${place + 1}` : "YOU";
  screen.text(isNew ? `${who}\n↓` : "↓", x, top - (isNew ? 19 : 9), palette.white, options);
}
