// The language leaves the last bits of these functions to each engine, and engines differ. These
// versions use only arithmetic that is exact, so they give the same bits everywhere.
import acos from "@stdlib/math-base-special-acos";
import acosh from "@stdlib/math-base-special-acosh";
import asin from "@stdlib/math-base-special-asin";
import asinh from "@stdlib/math-base-special-asinh";
import atan from "@stdlib/math-base-special-atan";
import atan2 from "@stdlib/math-base-special-atan2";
import atanh from "@stdlib/math-base-special-atanh";
import cbrt from "@stdlib/math-base-special-cbrt";
import cos from "@stdlib/math-base-special-cos";
import cosh from "@stdlib/math-base-special-cosh";
import exp from "@stdlib/math-base-special-exp";
import expm1 from "@stdlib/math-base-special-expm1";
import ln from "@stdlib/math-base-special-ln";
import log10 from "@stdlib/math-base-special-log10";
import log1p from "@stdlib/math-base-special-log1p";
import log2 from "@stdlib/math-base-special-log2";
import pow from "@stdlib/math-base-special-pow";
import sin from "@stdlib/math-base-special-sin";
import sinh from "@stdlib/math-base-special-sinh";
import tan from "@stdlib/math-base-special-tan";
import tanh from "@stdlib/math-base-special-tanh";

const UNARY = {
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  exp,
  expm1,
  log2,
  log10,
  log1p,
  cbrt,
  log: ln,
};

/** `**` becomes a call of `Math.pow`, so that takes BigInts too. */
function power(base: number, exponent: number): number {
  if (typeof base === "bigint") return base ** exponent;
  [base, exponent] = [+base, +exponent];
  if (exponent === 2) return base * base;
  // The language says exactly what these give.
  const isSpecial =
    base === 0 || exponent === 0 || !Number.isFinite(base) || !Number.isFinite(exponent);
  // All numbers that are this large are even, which stdlib overlooks.
  return isSpecial
    ? base ** exponent
    : pow(Math.abs(exponent) > 2 ** 53 ? Math.abs(base) : base, exponent);
}

function hypot(...sides: number[]): number {
  let sum = 0;
  for (const side of sides) sum += side * side;
  if (sum > 1e-290 && sum < 1e290) return Math.sqrt(sum);
  // The squares are too large or too small for a number, or a side is not finite.
  const lengths = sides.map(Math.abs);
  const longest = Math.max(0, ...lengths);
  if (lengths.includes(Infinity)) return Infinity;
  return longest > 0 ? longest * hypot(...lengths.map((side) => side / longest)) : longest;
}

export const PORTABLE_MATH = {
  ...Object.fromEntries(Object.entries(UNARY).map(([name, of]) => [name, (x: number) => of(+x)])),
  // stdlib loses the sign where y / x is too small for a number.
  atan2: (y: number, x: number) => (y < 0 ? -atan2(-y, +x) : atan2(+y, +x)),
  pow: power,
  hypot,
};

export const NATIVE_MATH = Object.fromEntries(
  Object.keys(PORTABLE_MATH).map((name) => [name, Math[name as keyof Math]]),
);
