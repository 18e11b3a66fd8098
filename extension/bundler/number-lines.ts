// A game gets the saved code with the unsaved numbers, since the rest of what is unsaved may be half typed. A line is
// known by its shape, which is its code without its numbers: `const JUMP = 5.8;` and `const JUMP = -6; // up` have one shape.
import { tokensOf, type Token } from "./definition";
import { findLiterals, LITERAL, replacementFor, type Literal } from "./number-literals";

/** By shape, the literals of each line that has this shape, from the top down. */
export type NumberLines = Map<string, Literal[][]>;

/** By shape, the numbers that each of those lines has in an unsaved text. */
export type NumberDraft = Record<string, string[][]>;

/** A longer line is data or a bundle, and is not tuned. */
const MAX_LINE_LENGTH = 2000;

export function findNumberLines(source: string): NumberLines {
  const tokens = tokensOf(source);
  const literals = findLiterals(source, tokens);
  const lines: NumberLines = new Map();
  for (let [at, token] = [0, 0]; at < literals.length;) {
    const start = source.lastIndexOf("\n", literals[at].start) + 1;
    const end = (source.indexOf("\n", start) + 1 || source.length + 1) - 1;
    const own: Literal[] = [];
    while (literals[at]?.start < end) own.push(literals[at++]);
    if (end - start > MAX_LINE_LENGTH) continue;
    while (tokens[token + 1]?.start < end) token++;
    const starts = [start, ...own.map((literal) => literal.end)];
    const ends = [...own.map((literal) => literal.start), Math.min(end, tokens[token].end)];
    const shape = starts.map((from, index) => source.slice(from, ends[index]).trim()).join("\n");
    (lines.get(shape) ?? lines.set(shape, []).get(shape)!).push(own);
  }
  return lines;
}

/**
 * Where the numbers of the saved lines of a shape are in an unsaved text. Undefined unless that has as many such lines,
 * since it could then not be told which is which. Each line is matched by itself, so no open quote or bracket hides it.
 */
export function matchLines(saved: NumberLines, shape: string, text: string): Token[][] | undefined {
  const SPACE = "[^\\S\\r\\n]*";
  const code = shape
    .split("\n")
    .map((piece) => piece.replace(/[^\w\s]/g, "\\$&").replace(/\s+/g, SPACE))
    .map((piece) => piece && piece + SPACE)
    .join(`(${LITERAL})${SPACE}`);
  const pattern = new RegExp(`^${SPACE}${code}(?:$|/[/*])`, "gmd");
  const found = Array.from(text.matchAll(pattern), ({ indices }) =>
    indices!.slice(1).map(([start, end]) => ({ start, end, value: text.slice(start, end) })),
  );
  return found.length === saved.get(shape)?.length ? found : undefined;
}

/** The numbers of an unsaved text that differ from the saved ones, in the lines of these shapes. */
export function draftNumbers(
  saved: NumberLines,
  shapes: Iterable<string>,
  text: string,
): NumberDraft | undefined {
  const valuesOf = (lines: Token[][]): string[][] =>
    lines.map((line) => line.map(({ value }) => value));
  const changed = [...shapes].flatMap((shape) => {
    const lines = matchLines(saved, shape, text);
    const values = lines && valuesOf(lines);
    return values && `${values}` !== `${valuesOf(saved.get(shape)!)}` ? [[shape, values]] : [];
  });
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

export function withNumbers({ text: source, lines }: SavedNumbers, draft: NumberDraft): string {
  const edits = Object.entries(draft).flatMap(([shape, values]) =>
    lines.get(shape)?.length === values.length
      ? lines
          .get(shape)!
          .flatMap((line, row) => line.map((literal, at) => ({ literal, to: values[row][at] })))
      : [],
  );
  return edits
    .filter(({ literal, to }) => to !== literal.value && (literal.maySign || to[0] !== "-"))
    .sort((a, b) => b.literal.start - a.literal.start)
    .reduce(
      (text, { literal, to }) =>
        text.slice(0, literal.start) + replacementFor(text, literal, to) + text.slice(literal.end),
      source,
    );
}

/** A saved text, and the numbers in it. */
export class SavedNumbers {
  readonly lines: NumberLines;
  /** The top-level constants, each with its place among the lines. */
  readonly constants: { name: string; value: string; shape: string; row: number; at: number }[];

  constructor(readonly text: string) {
    this.lines = findNumberLines(text);
    this.constants = [...this.lines]
      .flatMap(([shape, rows]) =>
        rows.flatMap((line, row) =>
          line.flatMap(({ constant: name, value, start }, at) =>
            name ? [{ name, value, shape, row, at, start }] : [],
          ),
        ),
      )
      .sort((a, b) => a.start - b.start);
  }
}
