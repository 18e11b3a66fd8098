// One side of an edit: the tokens of the old source, or those of the new.
import { TOKEN, type Marks, type Part, type Span } from "../../protocol/instrumented";
import type { Script } from "../scope/script";
import { stemOf } from "../scope/variables";
import type { UseTest } from "./uses";

/** Stands for any name that only one of the versions has, so that a renamed line equals the old one. */
export const UNKNOWN = "?";

export const isName = (token: string): boolean =>
  token[0] === TOKEN.variable || token[0] === TOKEN.field;
const plain = (token: string): string =>
  token[0] === TOKEN.variable ? stemOf(token.slice(1)) : token;

const parsedMarks = new WeakMap<Part, Marks>();

/** Undefined for a library's part. */
export function marksOf(script: Script, part: Part): Marks | undefined {
  const outline = script.outlines[part.code.hash];
  if (outline && !parsedMarks.has(part)) parsedMarks.set(part, JSON.parse(outline.marks));
  return parsedMarks.get(part);
}

/** The parts of the game's own code that only one of two scripts has, as one list of tokens. */
export class Side {
  readonly tokens: string[] = [];
  /** Where each part's tokens begin. */
  readonly offsets = new Map<Part, number>();
  /** The tokens as they are compared. */
  masked: string[] = [];
  /** Where each name and each string is. */
  readonly uses = new Map<string, number[]>();

  constructor(
    readonly script: Script,
    other: Script,
  ) {
    for (const part of script.parts) {
      const { hash } = part.code;
      if (!script.outlines[hash] || other.outlines[hash]) continue;
      this.offsets.set(part, this.tokens.length);
      for (const token of script.outlines[hash].tokens.split("\0")) this.tokens.push(token);
    }
    this.tokens.forEach((token, at) => {
      if (isName(token) || token[0] === TOKEN.string)
        (this.uses.get(token) ?? this.uses.set(token, []).get(token)!).push(at);
    });
  }

  readonly usesOf = (token: string): number[] => this.uses.get(token) ?? [];

  mask(other: Side): void {
    const known = new Set(other.tokens.map(plain));
    this.masked = this.tokens.map((token) =>
      isName(token) && !known.has(plain(token)) ? UNKNOWN : plain(token),
    );
  }

  /** A span of a part, by its indices here. */
  place<Some extends Span>(part: Part, span: Some): Some {
    const offset = this.offsets.get(part)!;
    return { ...span, at: span.at + offset, from: span.from + offset, to: span.to + offset };
  }

  /** What `list` gives for each part. */
  collect<Item>(list: (marks: Marks, part: Part) => Item[]): Item[] {
    return [...this.offsets.keys()].flatMap((part) => list(marksOf(this.script, part)!, part));
  }

  /** Whether any of the script's own code has some tokens in a row, in a place that passes a test. */
  hasUse(tokens: string[], test: UseTest): boolean {
    return Object.values(this.script.outlines).some(({ tokens: text }) => {
      const all = text.includes(`\0${tokens.join("\0")}\0`) ? text.split("\0") : [];
      return all.some(
        (_, at) =>
          tokens.every((token, more) => all[at + more] === token) &&
          test(all, at, at + tokens.length),
      );
    });
  }

  /** Whether any of the script's own code has a token. */
  mentions(token: string): boolean {
    return Object.values(this.script.outlines).some(({ tokens }) =>
      tokens.includes(`\0${token}\0`),
    );
  }
}

/** The tokens of the variables and fields that one version mentions, and the other does not. */
export function namesOnlyIn(side: Side, other: Side): string[] {
  return [...side.uses.keys()].filter(
    (token) => isName(token) && !other.uses.has(token) && !other.mentions(token),
  );
}
