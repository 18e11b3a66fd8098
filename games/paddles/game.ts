import { clamp, defineGame, mix, palette, random, type Player, type Point } from "framepull";

const [WIDTH, HEIGHT, TOP] = [320, 200, 32];
const PADDLE_X = [14, WIDTH - 14];
const REACH = 18;
const POINTS_TO_WIN = 7;
const COLORS = [palette.cyan, palette.pink];
const COURT = 0x10142a;

/** `id` is that of the side's player, or 0 while it has none. */
type Side = { id: number; name: string; y: number; score: number };
type Ball = Point & { dx: number; dy: number; wait: number; trail: Point[] };

const newSide = (): Side => ({ id: 0, name: "", y: (TOP + HEIGHT) / 2, score: 0 });

function serve(towards: number): Ball {
  const [x, y, trail] = [WIDTH / 2, (TOP + HEIGHT) / 2, []];
  return { x, y, dx: towards === 0 ? -2.4 : 2.4, dy: random.range(-1.2, 1.2), wait: 60, trail };
}

/** -1 for up and 1 for down. One person alone has W and S on the left, and the arrows on the right. */
function steering(side: number, owner: Player | undefined, players: readonly Player[]): number {
  if (players.length !== 1) return owner?.input.axis("up", "down") ?? 0;
  const { input } = players[0];
  return side === 0 ? input.axis("KeyW", "KeyS") : input.axis("ArrowUp", "ArrowDown");
}

export default defineGame({
  title: "Paddles",
  description: "Bat a ball past a friend, on one keyboard or in a match.",
  controls: "W S: left paddle · ↑ ↓: right paddle · in a match, either moves yours",
  width: WIDTH,
  height: HEIGHT,
  players: 2,
  init: () => ({ sides: [newSide(), newSide()], ball: serve(0), winner: -1 }),

  join(state, { id, name }) {
    const free = state.sides.find((side) => side.id === 0)!;
    Object.assign(free, { id, name });
    // A new opponent means a new game.
    for (const side of state.sides) side.score = 0;
    Object.assign(state, { ball: serve(0), winner: -1 });
  },

  leave({ sides }, { id }) {
    for (const side of sides) if (side.id === id) Object.assign(side, { id: 0, name: "" });
  },

  // A bot holds keys like anyone else. It wakes up late, so a fast, steep ball beats it.
  bot({ sides, ball }, { id }) {
    const index = sides.findIndex((side) => side.id === id);
    const isNear = Math.abs(ball.x + ball.dx - PADDLE_X[index]) < WIDTH * 0.4;
    const offset = (isNear ? ball.y : (TOP + HEIGHT) / 2) - sides[index].y;
    return Math.abs(offset) < 10 ? [] : [offset < 0 ? "up" : "down"];
  },

  update(state, { players, sound }) {
    const { sides, ball } = state;
    sides.forEach((side, index) => {
      const owner = players.find(({ id }) => id === side.id);
      side.y = clamp(side.y + 3 * steering(index, owner, players), TOP + REACH, HEIGHT - REACH);
    });
    if (players.length === 0 || players.some(({ connected }) => !connected)) return;
    if (ball.wait > 0 && --ball.wait > 0) return;
    if (state.winner >= 0) [state.winner, sides[0].score, sides[1].score] = [-1, 0, 0];

    ball.trail = [...ball.trail.slice(-7), { x: ball.x, y: ball.y }];
    ball.x += ball.dx;
    ball.y += ball.dy;
    if (ball.dy < 0 ? ball.y < TOP + 3 : ball.y > HEIGHT - 4) {
      ball.dy = -ball.dy;
      sound.tone({ pitch: "C4", duration: 0.04, volume: 0.2 });
    }

    const index = ball.dx < 0 ? 0 : 1;
    const past = (ball.x - PADDLE_X[index]) * Math.sign(ball.dx) + 5;
    const offCentre = (ball.y - sides[index].y) / (REACH + 3);
    if (past >= 0 && past < 10 && Math.abs(offCentre) <= 1) {
      // Each return is faster, and the paddle's ends send the ball off steeply.
      ball.dx = clamp(ball.dx * -1.07, -7, 7);
      ball.dy = offCentre * Math.abs(ball.dx) * 1.1;
      sound.tone({ pitch: 160 * Math.abs(ball.dx), duration: 0.06, volume: 0.3 });
    } else if (past > 30) {
      const scorer = sides[1 - index];
      state.ball = serve(index);
      if (++scorer.score === POINTS_TO_WIN) [state.winner, state.ball.wait] = [1 - index, 240];
      for (const { id } of players) {
        const isGlad = id === scorer.id || players.length === 1;
        const [glad, sad] =
          state.winner < 0 ? (["coin", "hit"] as const) : (["win", "lose"] as const);
        sound.to(id).play(isGlad ? glad : sad);
      }
    }
  },

  draw({ sides, ball, winner }, screen, { viewer }) {
    const isMatch = sides.every(({ id }) => id !== 0);
    screen.fillRect(0, TOP, WIDTH, HEIGHT, COURT);
    screen.rect(-1, TOP - 1, WIDTH + 2, HEIGHT - TOP + 1, palette.slate);
    screen.circle(WIDTH / 2, (TOP + HEIGHT) / 2, 28, palette.navy);
    for (let y = TOP + 3; y < HEIGHT; y += 12) screen.fillRect(WIDTH / 2, y, 1, 6, palette.slate);

    sides.forEach(({ id, name, y, score }, index) => {
      const [x, color, align] = [PADDLE_X[index], COLORS[index], index ? "right" : "left"] as const;
      screen.fillRect(x - 3, y - REACH + 1, 6, 2 * REACH - 2, mix(color, COURT, 0.5));
      screen.fillRect(x - 2, y - REACH, 4, 2 * REACH, color);
      if (isMatch && id === viewer) screen.fillRect(x - 1, y - 6, 2, 12, palette.white);
      screen.text(score, WIDTH / 2 + (index ? 22 : -20), 5, color, { align: "center", scale: 3 });
      // Names may be in any script, so they are labels, not pixels.
      if (isMatch) screen.label(name, x, 10, color, { align, size: 12, maxWidth: 105 });
      else screen.text(index ? "↑ ↓" : "W S", x, 12, color, { align });
    });

    const glow = COLORS[ball.dx < 0 ? 1 : 0];
    ball.trail.forEach(({ x, y }, age) =>
      screen.fillCircle(x, y, age / 3, mix(COURT, glow, age / 9)),
    );
    screen.fillCircle(ball.x, ball.y, 3, palette.white);
    if (winner < 0) return;
    const isYou = isMatch && sides[winner].id === viewer;
    const text = isYou ? "YOU WIN!" : `${winner ? "RIGHT" : "LEFT"} WINS!`;
    screen.text(text, WIDTH / 2, 56, COLORS[winner], { align: "center", scale: 3, shadow: 0 });
  },
});
