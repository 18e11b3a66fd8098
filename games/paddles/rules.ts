import { clamp, type Player, type Sound, type UpdateContext } from "framepull";
import { bounceOffPaddle, bounceOffWalls, isOut, moveBall } from "./ball";
import { newBall, receiverOf, SERVE_TICKS } from "./ball";
import { HEIGHT, LEFT, otherSide, PADDLE_REACH, RIGHT, TOP } from "./court";
import { hasPoints, isMatch, NOBODY, POINTS_TO_WIN, type Side, type State } from "./state";

const PADDLE_SPEED = 3;
const MAX_KEPT_SCORES = 100;

export function join(state: State, { id, name }: Player): void {
  const { sides } = state;
  // The game takes two players, so a side is always free for one who comes in.
  Object.assign(
    sides.find((side) => side.id === NOBODY)!,
    { id, name },
  );
  newGame(state, "waiting");

  const kept = state.kept.find((score) => sides.every((side) => side.id in score));
  if (!kept) return;
  state.kept = state.kept.filter((score) => score !== kept);
  for (const side of sides) side.score = kept[side.id];
  if (sides.some(({ score }) => score >= POINTS_TO_WIN)) enter(state, "over");
}

export function leave(state: State, player: Player): void {
  const [left, right] = state.sides;
  if (isMatch(state) && hasPoints(state)) {
    state.kept.push({ [left.id]: left.score, [right.id]: right.score });
    if (state.kept.length > MAX_KEPT_SCORES) state.kept.shift();
  }
  Object.assign(left.id === player.id ? left : right, { id: NOBODY, name: "" });
  state.ball = newBall(LEFT);
  // A result stays on the screen for the one who is left.
  enter(state, state.phase === "over" ? "over" : "waiting");
}

export function update(state: State, { players, sound }: UpdateContext): void {
  state.phaseTicks++;
  for (const index of [LEFT, RIGHT]) {
    const side = state.sides[index];
    // Someone who is alone plays the free side too.
    const player = players.find(({ id }) => id === side.id) ?? players[0];
    if (!player) return;
    movePaddle(side, isMatch(state) ? ownKeys(player) : bothSides(player, index));
    if (state.phase !== "playing") askIfReady(side, player);
  }

  if (state.phase === "playing") {
    // While someone's connection is down the ball rests, and it gives them a moment when they are back.
    if (players.some(({ connected }) => !connected)) state.ball.wait = SERVE_TICKS;
    playBall(state, sound);
  } else if (state.sides.every(({ isReady }) => isReady)) {
    // Two who have met again go on at their score. Someone who plays alone starts from nothing.
    if (state.phase === "waiting" && isMatch(state)) enter(state, "playing");
    else newGame(state, "playing");
    sound.play("powerUp");
  }
}

function enter(state: State, phase: State["phase"]): void {
  state.phase = phase;
  state.phaseTicks = 0;
  for (const side of state.sides) side.isReady = false;
}

function newGame(state: State, phase: "waiting" | "playing"): void {
  for (const side of state.sides) side.score = 0;
  state.ball = newBall(LEFT);
  enter(state, phase);
}

function ownKeys({ input }: Player): number {
  return input.axis("up", "down") || input.axis("ArrowUp", "ArrowDown");
}

/** Someone who is alone moves the left paddle with their own keys, and the right one with the arrows. On a gamepad, each thumb has a paddle. */
function bothSides({ input }: Player, index: number): number {
  if (index === LEFT) return input.pad.leftY || input.axis("up", "down");
  return input.axis("ArrowUp", "ArrowDown") || input.axis("PadY", "PadA") || input.pad.rightY;
}

/** `direction` runs from -1 for up to 1 for down. */
function movePaddle(side: Side, direction: number): void {
  side.y = clamp(side.y + direction * PADDLE_SPEED, TOP + PADDLE_REACH, HEIGHT - PADDLE_REACH);
}

function askIfReady(side: Side, { input }: Player): void {
  const keys = ["serve", "start", "PadA", "MouseLeft"] as const;
  if (keys.some((key) => input.pressed(key))) side.isReady = true;
}

function playBall(state: State, sound: Sound): void {
  const { ball, sides } = state;
  if (ball.wait > 0) {
    ball.wait--;
    return;
  }
  moveBall(ball);
  if (bounceOffWalls(ball)) sound.tone({ pitch: "C4", duration: 0.04, volume: 0.2 });

  const receiver = receiverOf(ball);
  if (bounceOffPaddle(ball, sides[receiver].y)) {
    // A faster ball makes a higher note.
    sound.tone({ pitch: 160 * Math.abs(ball.dx), duration: 0.06, volume: 0.3 });
  } else if (isOut(ball)) {
    scorePoint(state, sides[otherSide(receiver)], sound);
    state.ball = newBall(receiver);
  }
}

function scorePoint(state: State, scorer: Side, sound: Sound): void {
  scorer.score++;
  const hasWon = scorer.score >= POINTS_TO_WIN;
  if (hasWon) enter(state, "over");

  // In a match, each player hears a sound of their own.
  for (const side of state.sides) {
    if (side.id === NOBODY) continue;
    if (side === scorer || !isMatch(state)) sound.to(side.id).play(hasWon ? "win" : "coin");
    else sound.to(side.id).play(hasWon ? "lose" : "hit");
  }
}
