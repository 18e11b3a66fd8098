import { clamp } from "./geometry";

/**
 * The shape of a movement. "in" starts gently, "out" ends gently, and "inOut" does both.
 *
 * @example
 * ```ts
 * const landing: Easing = "outBounce";
 * const fall = tween(hero, { y: 200 }, 40, landing);
 * ```
 */
export type Easing =
  | "linear"
  | `${"in" | "out" | "inOut"}${"Quad" | "Cubic" | "Sine" | "Back" | "Elastic" | "Bounce"}`;

type Curve = (t: number) => number;

/** A ball that is dropped: each hop is a parabola that is half as long as the last. */
function bounce(t: number): number {
  const time = 2.75 * t;
  const [middle, half] =
    time < 1 ? [0, 1] : time < 2 ? [1.5, 0.5] : time < 2.5 ? [2.25, 0.25] : [2.625, 0.125];
  return 1 + (time - middle) * (time - middle) - half * half;
}

const EASE_IN: Record<string, Curve> = {
  Quad: (t) => t * t,
  Cubic: (t) => t * t * t,
  Sine: (t) => 1 - Math.cos((t * Math.PI) / 2),
  Back: (t) => t * t * (t + 1.70158 * (t - 1)),
  Elastic: (t) => Math.pow(2, 10 * (t - 1)) * Math.cos(((t - 1) * 20 * Math.PI) / 3),
  Bounce: (t) => 1 - bounce(1 - t),
};

const CURVES = new Map<string, Curve>([["linear", (t) => t]]);
for (const [name, curve] of Object.entries(EASE_IN)) {
  CURVES.set(`in${name}`, curve);
  CURVES.set(`out${name}`, (t) => 1 - curve(1 - t));
  CURVES.set(`inOut${name}`, (t) => (t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2));
}

/**
 * Bends an amount from 0 to 1 by a curve.
 *
 * @example
 * ```ts
 * const drop = new Timer(45);
 * screen.text("GAME OVER", 100, lerp(-10, 120, ease("outBounce", drop.progress)));
 * ```
 */
export function ease(easing: Easing, amount: number): number {
  const curve = CURVES.get(easing);
  if (!curve)
    throw new Error(`An easing is one of "${[...CURVES.keys()].join('", "')}", not "${easing}".`);
  return amount > 0 && amount < 1 ? curve(amount) : clamp(amount, 0, 1);
}
