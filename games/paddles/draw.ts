import { mix, palette, type DrawContext, type Screen } from "framepull";
import { receiverOf, type Ball } from "./ball";
import { BALL_RADIUS, CENTER_X, CENTER_Y, HEIGHT, TOP, WIDTH } from "./court";
import { LEFT, otherSide, PADDLE_REACH, PADDLE_X, RIGHT } from "./court";
import { hasPoints, isMatch, POINTS_TO_WIN, type State } from "./state";

const SIDE_COLORS = [palette.cyan, palette.pink];
const COURT_COLOR = 0x10142a;
const CARD = { x: CENTER_X - 100, y: CENTER_Y - 44, width: 200, height: 88 };

export function draw(state: State, screen: Screen, context: DrawContext): void {
  drawCourt(screen);
  for (const index of [LEFT, RIGHT]) {
    drawPaddle(state, screen, index, context);
    drawScore(state, screen, index);
    drawName(state, screen, index, context);
  }
  if (state.phase !== "playing") return drawCard(state, screen, context);

  drawBall(state.ball, screen);
  if (context.players.some(({ connected }) => !connected)) {
    centered(screen, "Waiting for a player to come back", TOP + 24, palette.white);
  }
}

function drawCourt(screen: Screen): void {
  screen.fillRect(0, TOP, WIDTH, HEIGHT, COURT_COLOR);
  screen.rect(-1, TOP - 1, WIDTH + 2, HEIGHT - TOP + 1, palette.slate);
  screen.circle(CENTER_X, CENTER_Y, 28, palette.navy);
  for (let y = TOP + 3; y < HEIGHT; y += 12) screen.fillRect(CENTER_X, y, 1, 6, palette.slate);
}

function drawPaddle(
  state: State,
  screen: Screen,
  index: number,
  { localPlayers, nameKeys }: DrawContext,
): void {
  const { id, y, isReady } = state.sides[index];
  const x = PADDLE_X[index];
  const color = SIDE_COLORS[index];
  const glow = mix(color, COURT_COLOR, 0.5);
  screen.fillRect(x - 3, y - PADDLE_REACH + 1, 6, 2 * PADDLE_REACH - 2, glow);
  screen.fillRect(x - 2, y - PADDLE_REACH, 4, 2 * PADDLE_REACH, color);
  if (!isMatch(state)) return;

  // Each player gets a picture of their own, in which their paddle is marked.
  const isYours = localPlayers.includes(id);
  if (isYours) screen.fillRect(x - 1, y - 6, 2, 12, palette.white);
  if (state.phase === "playing") return;
  const tagX = index === LEFT ? x + 25 : x - 25;
  if (isReady) screen.text("READY", tagX, y - 3, color, { align: "center" });
  else if (localPlayers.length > 1 && isYours)
    screen.text(nameKeys("{up}\n{down}", id), tagX, y - 8, color, { align: "center" });
  else if (isYours) screen.text("YOU", tagX, y - 3, palette.white, { align: "center" });
}

/** The score, and under it a light for each point that it takes to win. */
function drawScore(state: State, screen: Screen, index: number): void {
  const { score } = state.sides[index];
  const color = SIDE_COLORS[index];
  const x = index === LEFT ? CENTER_X - 20 : CENTER_X + 22;
  screen.text(score, x, 3, color, { align: "center", scale: 3 });
  const firstLightX = x - 2 * POINTS_TO_WIN + 1;
  for (let point = 0; point < POINTS_TO_WIN; point++) {
    screen.fillRect(firstLightX + 4 * point, 26, 3, 2, point < score ? color : palette.slate);
  }
}

/** The player's name in a match, or else the side's keys. */
function drawName(
  state: State,
  screen: Screen,
  index: number,
  { device, nameKeys }: DrawContext,
): void {
  const x = PADDLE_X[index];
  const color = SIDE_COLORS[index];
  const align = index === LEFT ? "left" : "right";
  if (isMatch(state)) {
    // Names may be in any script, so they are labels, not pixels.
    screen.label(state.sides[index].name, x, 10, color, { align, size: 12, maxWidth: 105 });
  } else if (device === "keyboard") {
    screen.text(index === LEFT ? nameKeys("{up} {down}") : "↑ ↓", x, 12, color, { align });
  }
}

/** The ball, with a trail in the colour of the side that it comes from. */
function drawBall(ball: Ball, screen: Screen): void {
  const color = SIDE_COLORS[otherSide(receiverOf(ball))];
  ball.trail.forEach(({ x, y }, place) => {
    const nearness = place / ball.trail.length;
    screen.fillCircle(x, y, nearness * BALL_RADIUS, mix(COURT_COLOR, color, nearness));
  });
  screen.fillCircle(ball.x, ball.y, BALL_RADIUS, palette.white);
}

/** The card before a game and after it. */
function drawCard(state: State, screen: Screen, context: DrawContext): void {
  const [left, right] = state.sides;
  const winner = left.score > right.score ? LEFT : RIGHT;
  const isOver = state.phase === "over";
  const color = isOver ? SIDE_COLORS[winner] : palette.white;
  screen.fillRect(CARD.x, CARD.y, CARD.width, CARD.height, palette.black);
  screen.rect(CARD.x, CARD.y, CARD.width, CARD.height, isOver ? color : palette.slate);

  const title = isOver ? cheer(state, winner, context) : "PADDLES";
  const isBlinkOn = state.phaseTicks % 60 < 40;
  centered(screen, title, CARD.y + 12, color, 3);
  centered(screen, detail(state), CARD.y + 44, palette.silver);
  centered(screen, prompt(state, context), CARD.y + 66, isBlinkOn ? palette.yellow : palette.gray);
}

function detail(state: State): string {
  const [left, right] = state.sides;
  const score = `${left.score} to ${right.score}`;
  if (state.phase === "over") return score;
  if (!hasPoints(state)) return `First to ${POINTS_TO_WIN} wins`;
  return isMatch(state) ? `Going on at ${score}` : `${score} is kept for their return`;
}

function cheer(state: State, winner: number, { viewer, localPlayers }: DrawContext): string {
  const isYours = localPlayers.length === 1 && state.sides[winner].id === viewer;
  if (isMatch(state) && isYours) return "YOU WIN!";
  return winner === LEFT ? "LEFT WINS!" : "RIGHT WINS!";
}

/** What the people at this screen have to do next. `nameKeys` puts in the key of each, who may have remapped it. */
function prompt(state: State, { localPlayers, nameKeys, device }: DrawContext): string {
  const yours = state.sides.filter(({ id }) => localPlayers.includes(id));
  if (yours.length === 0) return "Waiting for the players";
  const keys = yours.filter(({ isReady }) => !isReady).map(({ id }) => nameKeys("{serve}", id));
  if (keys.length === 0) return "Waiting for your opponent";
  const act = device === "touch" ? "Tap" : `Press ${keys.join(" and ")}`;
  if (keys.length > 1) return act;
  if (state.phase === "over") return `${act} to play again`;
  if (isMatch(state)) return `${act} when ready`;
  return hasPoints(state) ? `${act} to practise` : `${act} to serve`;
}

function centered(screen: Screen, text: string, y: number, color: number, scale: number = 1): void {
  screen.text(text, CENTER_X, y, color, { align: "center", scale });
}
