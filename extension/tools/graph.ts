import type { Graph } from "../protocol/tools/values";
import { rounded } from "../simulation/state/show";
import { ABSENT, type Sample } from "./samples";

/** About as many as a time bar has pixels. */
const MAX_BARS = 600;

/** The heights go from 0 to 1. Values that are not all numbers get a height each, in the order in which they first appear. */
export function graphOf(
  sampleAt: (tick: number) => Sample | undefined,
  first: number,
  end: number,
): Graph {
  const samples = Array.from({ length: end - first + 1 }, (_, at) => sampleAt(first + at));
  const distinct = new Set(samples);
  for (const missing of [undefined, ABSENT]) distinct.delete(missing);
  const isNumeric = [...distinct].every((sample) => typeof sample === "number");
  const order = distinct.has(false) ? new Set([false, ...distinct]) : distinct;
  const levels = new Map(Array.from(order, (sample, at) => [sample, isNumeric ? sample : at]));

  const count = Math.min(samples.length, MAX_BARS);
  const bars: Graph["bars"] = new Array(count).fill(null);
  let [low, high] = [Infinity, -Infinity];
  samples.forEach((sample, at) => {
    const level = levels.get(sample) as number;
    if (!Number.isFinite(level)) return;
    const index = Math.round((at * (count - 1)) / Math.max(samples.length - 1, 1));
    const [least, most] = bars[index] ?? [level, level];
    bars[index] = [Math.min(least, level), Math.max(most, level)];
    [low, high] = [Math.min(low, level), Math.max(high, level)];
  });
  const height = (level: number): number => (high > low ? (level - low) / (high - low) : 0.5);
  return {
    first,
    end,
    bars: bars.map((bar) => bar && [height(bar[0]), height(bar[1])]),
    range: isNumeric && high > low ? [rounded(low), rounded(high)] : undefined,
  };
}
