import { palette, type DrawContext, type Screen } from "framepull";
import {
  COUNTDOWN_TICKS,
  DASH_TICKS,
  DASH_WAIT,
  goesOn,
  isInterrupted,
  MIDDLE,
  RADIUS,
  SIZE,
  WINS_NEEDED,
  type State,
  type Wrestler,
} from "./rules";

const COLORS = [palette.red, palette.sky, palette.green, palette.yellow];
const [WATER, WAVE, CLAY, EDGE, ROPE] = [0x141a3a, 0x1f2a55, 0xc8935a, 0x7a4f2b, 0xf2dfae];
const NO_WIN = 0x4a5890;
const CENTERED = { align: "center", shadow: palette.black } as const;

export function draw(state: State, screen: Screen, context: DrawContext): void {
  const { ring, wrestlers, hits } = state;
  screen.clear(WATER);
  for (let n = 0; n < 40; n++)
    screen.fillRect((n * 97 + context.tick / 8) % SIZE, 30 + ((n * 53) % 226), 7, 1, WAVE);

  // A hard hit shakes the ring.
  screen.setCamera(0, hits.some(({ age }) => age < 4) ? (context.tick % 2) * 2 - 1 : 0);
  for (const wrestler of wrestlers) if (wrestler.outFor > 0) drawSplash(screen, wrestler);
  screen.fillCircle(MIDDLE.x, MIDDLE.y + 5, ring, EDGE);
  screen.fillCircle(MIDDLE.x, MIDDLE.y, ring, ROPE);
  screen.fillCircle(MIDDLE.x, MIDDLE.y, Math.max(0, ring - 3), CLAY);
  for (const wrestler of wrestlers)
    if (wrestler.outFor === 0) drawWrestler(screen, wrestler, wrestler.id === context.viewer);
  for (const { x, y, age } of hits) screen.circle(x, y, 3 + age, palette.white);
  screen.setCamera(0, 0);

  for (const wrestler of wrestlers) drawSeat(screen, wrestler, state);
  drawNews(state, screen, context);
}

function drawWrestler(
  screen: Screen,
  { x, y, dx, dy, aim, corner, dashIn }: Wrestler,
  isOwn: boolean,
): void {
  if (dashIn > DASH_WAIT - DASH_TICKS)
    screen.fillCircle(x - 2 * dx, y - 2 * dy, RADIUS - 2, palette.white);
  screen.fillCircle(x, y + 3, RADIUS, EDGE);
  // The rim is white while they can dash.
  screen.fillCircle(x, y, RADIUS, dashIn === 0 ? palette.white : palette.black);
  screen.fillCircle(x, y, RADIUS - 1, COLORS[corner]);
  for (const side of [-3, 3])
    screen.fillRect(
      x + 4 * aim.x - side * aim.y - 1,
      y + 4 * aim.y + side * aim.x - 1,
      2,
      3,
      palette.black,
    );
  if (isOwn) screen.text("↓", x, y - RADIUS - 11, palette.white, CENTERED);
}

function drawSplash(screen: Screen, { x, y, outFor, corner }: Wrestler): void {
  if (outFor < 18) screen.fillCircle(x, y, RADIUS - outFor / 2, COLORS[corner]);
  else if (outFor < 40) screen.circle(x, y, (outFor - 16) / 2, palette.sky);
}

/** A player's name and wins, and whether they are away or, in the lobby, ready. */
function drawSeat(
  screen: Screen,
  { name, corner, wins, isReady, isAway }: Wrestler,
  state: State,
): void {
  const x = (SIZE / 4) * (corner + 0.5);
  // Names may be in any script, so they are labels, not pixels.
  screen.label(name, x, 4, COLORS[corner], { align: "center", size: 11, maxWidth: 54 });
  const showsWins = state.phase !== "lobby" || isInterrupted(state);
  if (showsWins)
    for (let n = 0; n < WINS_NEEDED; n++)
      screen.text("★", x + 9 * (n - 1), 18, n < wins ? palette.yellow : NO_WIN, CENTERED);
  const y = showsWins ? 29 : 18;
  if (isAway) screen.text("Away", x, y, palette.gray, CENTERED);
  else if (state.phase === "lobby")
    screen.text(
      isReady ? "✓ Ready" : "Not ready",
      x,
      y,
      isReady ? palette.white : palette.gray,
      CENTERED,
    );
}

function drawNews(state: State, screen: Screen, { viewer, nameKeys }: DrawContext): void {
  const { phase, ticks, wrestlers, departed, winner } = state;
  const shout = (text: string | number): void =>
    screen.text(text, MIDDLE.x, MIDDLE.y - 24, palette.white, { ...CENTERED, scale: 3 });
  const say = (text: string, y: number): void =>
    screen.text(text, MIDDLE.x, y, palette.white, CENTERED);
  if (phase === "lobby") {
    shout("SUMO");
    const isAlone = wrestlers.filter(({ isAway }) => !isAway).length < 2;
    let heading = `First to ${WINS_NEEDED} wins`;
    if (goesOn(state)) heading = "The series goes on";
    else if (isInterrupted(state)) heading = isAlone ? "The stars are kept" : "A new series begins";
    say(heading, MIDDLE.y + 6);
    const isAsked = wrestlers.some(({ id, isReady }) => id === viewer && !isReady);
    const waiting = isAlone ? "Waiting for a second player" : "Waiting for the others";
    say(isAsked ? nameKeys("{fire} when you are ready") : waiting, MIDDLE.y + 20);
  } else if (phase === "countdown") shout(Math.max(1, Math.ceil((COUNTDOWN_TICKS - ticks) / 40)));
  else if (phase === "bout" && ticks < 30) shout("GO!");
  else if (phase === "result") {
    const victor = [...wrestlers, ...departed].find(({ id }) => id === winner);
    shout(!victor ? "DRAW" : victor.wins === WINS_NEEDED ? "CHAMPION" : "WINNER");
    if (victor)
      screen.label(victor.name, MIDDLE.x, MIDDLE.y + 4, COLORS[victor.corner], {
        align: "center",
        size: 16,
        maxWidth: 180,
      });
  }
}
