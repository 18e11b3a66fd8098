// Finds the number literals in a source text, and writes other values in their own style. Nothing is run to do so.
import { tokensOf, type Token } from "./definition";

/** A number as it is written, with its minus sign if that is no subtraction. */
export interface Literal extends Token {
  /** False where a minus sign would be a syntax error, as in `2 ** x` and `{ 2: x }`. */
  maySign: boolean;
  /** Set if it is the whole value of a top-level constant. */
  constant?: string;
}

const digits = (set: string): string => `[${set}](?:_?[${set}])*`;
const [DIGITS, WHOLE] = [digits("\\d"), `(?:0|[1-9](?:_?\\d)*)`];
/** The source of a regular expression for a literal that strict code allows. */
export const LITERAL =
  `-?(?:0[xX]${digits("\\da-fA-F")}n?|0[oO]${digits("0-7")}n?|0[bB]${digits("01")}n?|${WHOLE}n|` +
  `(?:${WHOLE}(?:\\.(?:${DIGITS})?)?|\\.${DIGITS})(?:[eE][+-]?${DIGITS})?)`;
const IS_LITERAL = new RegExp(`^${LITERAL}$`);

const BEFORE_OPERAND = /^(return|case|yield|typeof|void|in|of|else|default|throw|await)$|\$\{$/;
const ENDS_OPERAND = /([\p{ID_Continue}$)\]}"'`]|\d\.|\+\+|--)$/u;

export function findLiterals(source: string, tokens: Token[] = tokensOf(source)): Literal[] {
  const literals: Literal[] = [];
  let depth = 0;
  /** Whether a top-level `const` statement is going on, and the name that it declares now. */
  let [isConst, name] = [false, ""];
  tokens.forEach(({ value, start, end }, at) => {
    const wordAt = (offset: number): string => tokens[at + offset]?.value ?? "";
    if (/^[{[(]$|\$\{$/.test(value)) depth++;
    if (/^[}\])]/.test(value)) depth--;
    if (depth === 0 && /^(const|let|var|;)$/.test(value)) isConst = value === "const";
    if (depth === 0 && /^(const|,|;)$/.test(value)) name = isConst ? wordAt(1) : "";
    if (!IS_LITERAL.test(value)) return;

    const subtracts = ENDS_OPERAND.test(wordAt(-2)) && !BEFORE_OPERAND.test(wordAt(-2));
    const sign = wordAt(-1) === "-" && tokens[at - 1].end === start && !subtracts ? "-" : "";
    const [before, next] = [wordAt(-1 - sign.length), wordAt(1)];
    const isKey = /^[{,]$/.test(before) && /^[:(]$/.test(next);
    const [first, colon] = [wordAt(-2 - sign.length), wordAt(-3 - sign.length)];
    const isDeclared = first === name || (colon === ":" && wordAt(-4 - sign.length) === name);
    // Whatever else could follow a whole value begins with a letter: `as`, `satisfies` or the next statement.
    const isWhole = before === "=" && /^([;,]?$|[\p{ID_Start}_$])/u.test(next);
    literals.push({
      value: sign + value,
      start: start - sign.length,
      end,
      maySign: !isKey && !/^(\*\*|\??\.)$/.test(next),
      constant: depth === 0 && isDeclared && isWhole ? name : undefined,
    });
  });
  return literals;
}

/** A literal as a whole number of its last digit: `-1.50` is -150 units, with 2 decimals. */
interface Parts {
  units: bigint;
  decimals: number;
  /** Such as `0x`, and such as `e-3` or `n`. */
  prefix: string;
  suffix: string;
  /** The digits before the point, as they are written. */
  whole: string;
}

function partsOf(literal: string): Parts {
  const [, sign, prefix = "", whole, fraction = "", suffix] =
    /^(-?)(0[xob])([\da-f_]+)()(n?)$/i.exec(literal) ??
    /^(-?)()([\d_]*)(?:\.([\d_]*))?(.*)$/.exec(literal)!;
  const size = BigInt(prefix + (whole + fraction).replaceAll("_", ""));
  const decimals = fraction.replaceAll("_", "").length;
  return { units: sign ? -size : size, decimals, prefix, suffix, whole };
}

function write({ units, decimals, prefix, suffix, whole }: Parts): string {
  const radix = { x: 16, o: 8, b: 2 }[prefix.slice(1).toLowerCase()] ?? 10;
  const width = prefix ? whole.replaceAll("_", "").length : decimals + 1;
  const all = (units < 0 ? -units : units).toString(radix).padStart(width, "0");
  let front = all.slice(0, all.length - decimals);
  if (/[A-F]/.test(whole)) front = front.toUpperCase();
  const group = /_([^_]+)$/.exec(whole)?.[1].length;
  if (group) front = front.replace(new RegExp(`\\B(?=(.{${group}})+$)`, "g"), "_");
  const fraction = decimals > 0 ? `.${all.slice(-decimals)}` : "";
  return (units < 0 ? "-" : "") + prefix + front + fraction + suffix;
}

/** Adds to the last digit, and keeps the style: one step up from `0.9`, `0x0F` and `1e-3` is `1.0`, `0x10` and `2e-3`. */
export function stepLiteral(literal: string, steps: number): string {
  const parts = partsOf(literal);
  return write({ ...parts, units: parts.units + BigInt(steps) });
}

/** The number that its digits spell, which leaves out an exponent, and how many of the digits follow the point. */
export function readDigits(literal: string): { amount: number; decimals: number } {
  const { units, decimals } = partsOf(literal);
  return { amount: Number(units) / 10 ** decimals, decimals };
}

/** The reverse of `readDigits`, in the style of `literal`. */
export function writeDigits(literal: string, amount: number, decimals: number): string {
  const units = BigInt(Math.round(amount * 10 ** decimals));
  return write({ ...partsOf(literal), units, decimals });
}

/** The text that takes the place of a literal. It keeps `x-0` from becoming `x--1`, and `case-1` from becoming `case0`. */
export function replacementFor(source: string, { start }: Token, value: string): string {
  return /^(--|\w[\d.])/.test(source[start - 1] + value) ? ` ${value}` : value;
}
