import type { Slider } from "../../extension/protocol/tools/tuning";

/** The ends of a slider, and the decimals of its steps. */
export interface SliderRange {
  min: number;
  max: number;
  decimals: number;
}

/** A slider has at least this many steps, and for a fraction at least ten times as many. */
const LEAST_STEPS = 10;

/**
 * A range from zero to a round number that is at least twice the value: 0 to 20 for `5.8`. A whole number stays whole.
 * The `last` range is kept while the value is inside it, so a slider that is let go at one end grows past that end.
 */
export function rangeFor(
  { amount, decimals }: Pick<Slider, "amount" | "decimals">,
  last?: SliderRange,
): SliderRange {
  const isAlike = last && decimals <= last.decimals && decimals > 0 === last.decimals > 0;
  if (isAlike && last.min < amount && amount < last.max) return last;
  const kept = amount === 0 && isAlike ? Math.max(last.max, -last.min) : 0;
  const least = Math.max(2 * Math.abs(amount), LEAST_STEPS / 10 ** decimals, kept);
  const exponent = Math.floor(Math.log10(least));
  const size = [1, 2, 5, 10]
    .map((first) => Number(`${first}e${exponent}`))
    .find((each) => each >= least)!;
  const isCoarse = decimals > 0 && Math.round(size * 10 ** decimals) < 10 * LEAST_STEPS;
  return {
    min: amount > 0 ? 0 : -size,
    max: amount < 0 ? 0 : size,
    decimals: decimals + Number(isCoarse),
  };
}
