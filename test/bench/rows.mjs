// A figure and its target, as a row of the table.
export const atMost = (name, value, unit, limit, rest) => ({
  name,
  value,
  unit,
  target: `≤ ${limit}`,
  pass: value <= limit,
  ...rest,
});
export const atLeast = (name, value, unit, limit, rest) => ({
  name,
  value,
  unit,
  target: `≥ ${limit}`,
  pass: value >= limit,
  ...rest,
});
export const atMostTimes = (name, value, unit, factor, baseline) => ({
  name,
  value,
  unit,
  baseline,
  target: `≤ ${factor}× baseline`,
  pass: value <= factor * baseline,
});

const MAX_GROWTH_MB = 30;

/** A row for each process in two results of `readMemory`. `when` follows its name. */
export const growthRows = (before, after, when) =>
  Object.keys(before).map((part) => ({
    name: `${part} ${when}`,
    value: after[part],
    unit: "MB",
    baseline: before[part],
    target: `≤ baseline + ${MAX_GROWTH_MB}`,
    pass: after[part] <= before[part] + MAX_GROWTH_MB,
  }));
