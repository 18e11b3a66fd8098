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
