import { clamp, random, type Point } from "framepull";
import { BALL_RADIUS, CENTER_X, CENTER_Y, HEIGHT, TOP, WIDTH } from "./court";
import { LEFT, PADDLE_REACH, PADDLE_X, RIGHT } from "./court";

// Change one of these and save, even in mid-rally. Speeds are in pixels a tick.
const SERVE_SPEED = 2.4;
const MAX_SPEED = 7;
const SPEED_UP = 1.07; // Each return is this much faster.
const STEEPEST = 1.1; // A paddle's very end sends the ball off at this slope.
export const SERVE_TICKS = 60;
const TRAIL_LENGTH = 8;
/** A paddle counts as this thick, so that even the fastest ball cannot jump over it. */
const PADDLE_DEPTH = 10;

export interface Ball extends Point {
  /** How far it moves in a tick. */
  dx: number;
  dy: number;
  /** The ticks for which it still rests. */
  wait: number;
  /** Where it has just been, oldest first. */
  trail: Point[];
}

/** A ball in the middle of the court, about to be served to a side. */
export function newBall(towards: number): Ball {
  return {
    x: CENTER_X,
    y: CENTER_Y,
    dx: towards === LEFT ? -SERVE_SPEED : SERVE_SPEED,
    dy: random.range(-SERVE_SPEED / 2, SERVE_SPEED / 2),
    wait: SERVE_TICKS,
    trail: [],
  };
}

/** The side that the ball is flying towards. */
export function receiverOf(ball: Ball): number {
  return ball.dx < 0 ? LEFT : RIGHT;
}

export function moveBall(ball: Ball): void {
  ball.trail.push({ x: ball.x, y: ball.y });
  if (ball.trail.length > TRAIL_LENGTH) ball.trail.shift();
  ball.x += ball.dx;
  ball.y += ball.dy;
}

/** Returns whether the ball has bounced. */
export function bounceOffWalls(ball: Ball): boolean {
  const hitsTop = ball.dy < 0 && ball.y <= TOP + BALL_RADIUS;
  const hitsBottom = ball.dy > 0 && ball.y >= HEIGHT - BALL_RADIUS - 1;
  if (!hitsTop && !hitsBottom) return false;
  ball.dy = -ball.dy;
  return true;
}

/** Returns whether the receiver's paddle, whose middle is at `paddleY`, has sent the ball back. */
export function bounceOffPaddle(ball: Ball, paddleY: number): boolean {
  const isAtPaddle = Math.abs(ball.x - PADDLE_X[receiverOf(ball)]) <= PADDLE_DEPTH / 2;
  // From -1 at the paddle's upper end to 1 at its lower end.
  const offCenter = (ball.y - paddleY) / (PADDLE_REACH + BALL_RADIUS);
  if (!isAtPaddle || Math.abs(offCenter) > 1) return false;
  ball.dx = clamp(-ball.dx * SPEED_UP, -MAX_SPEED, MAX_SPEED);
  ball.dy = offCenter * STEEPEST * Math.abs(ball.dx);
  return true;
}

/** Whether the ball has left the screen, and its trail with it. */
export function isOut(ball: Ball): boolean {
  return ball.x < -12 || ball.x > WIDTH + 12;
}
