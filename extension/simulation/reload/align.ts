// Lines up the tokens of two versions of some code, much as a diff does, but also where lines have been moved.
import { diffArrays } from "diff";
import { TOKEN } from "../../protocol/instrumented";

/** Two stretches that differ in more tokens than this are compared only line by line. */
const MAX_EDIT_LENGTH = 600;

/** Which item of one list stands for which of another. -1 is an item that has no partner. */
class Pairing {
  readonly forth: Int32Array;
  readonly back: Int32Array;

  constructor(
    private readonly before: string[],
    private readonly after: string[],
  ) {
    this.forth = new Int32Array(before.length).fill(-1);
    this.back = new Int32Array(after.length).fill(-1);
  }

  link(from: number, to: number, count: number = 1): void {
    for (let at = 0; at < count; at++)
      [this.forth[from + at], this.back[to + at]] = [to + at, from + at];
  }

  /** Links equal items from a pair of places on, in one direction. */
  grow(from: number, to: number, step: 1 | -1): void {
    const { before, after, forth, back } = this;
    for (; forth[from] < 0 && back[to] < 0 && before[from] === after[to]; from += step, to += step)
      this.link(from, to);
  }

  /** Links what two stretches have in common, and with `substitutes` what has been replaced by as many items. False if they differ too much. */
  diff([from, fromEnd]: number[], [to, toEnd]: number[], substitutes: boolean): boolean {
    const options = { maxEditLength: MAX_EDIT_LENGTH };
    const changes = diffArrays(
      this.before.slice(from, fromEnd),
      this.after.slice(to, toEnd),
      options,
    );
    changes?.forEach(({ added, removed, count }, at) => {
      const next = changes[at + 1];
      if ((!added && !removed) || (substitutes && removed && next?.added && next.count === count))
        this.link(from, to, count);
      if (!added) from += count;
      if (!removed) to += count;
    });
    return !!changes;
  }

  /** Each stretch with no partners, with the one that stands in its place in the other list. */
  *gaps(): Generator<[number[], number[]]> {
    const { forth, back } = this;
    for (let from = 0, end; from < forth.length; from = end + 1) {
      for (end = from; forth[end] < 0;) end++;
      let to = from > 0 ? forth[from - 1] + 1 : 0;
      // If nothing new follows the item before it, then the new may come before the item after it.
      if (!(back[to] < 0)) for (to = forth[end] ?? back.length; back[to - 1] < 0;) to--;
      let toEnd = to;
      while (back[toEnd] < 0) toEnd++;
      if (end > from && toEnd > to)
        yield [
          [from, end],
          [to, toEnd],
        ];
    }
  }
}

/** For each token of `before`, the index of the one that stands for it in `after`, or -1. */
export function align(before: string[], after: string[]): Int32Array {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const lines = new Pairing(old.texts, fresh.texts);
  lines.grow(0, 0, 1);
  // A line that each side has once is the same line, wherever it is now. So are equal lines after it, and then those before it.
  const [once, onceNow] = [
    uniqueLines(old.texts, lines.forth),
    uniqueLines(fresh.texts, lines.back),
  ];
  const anchors = [...once].flatMap(([text, from]) =>
    from >= 0 && onceNow.get(text)! >= 0 ? [[from, onceNow.get(text)!]] : [],
  );
  for (const [from, to] of anchors) lines.link(from, to);
  for (const [from, to] of anchors) lines.grow(from + 1, to + 1, 1);
  for (const [from, to] of [[old.texts.length, fresh.texts.length], ...anchors])
    lines.grow(from - 1, to - 1, -1);
  for (const [gone, added] of [...lines.gaps()]) lines.diff(gone, added, false);

  const tokens = new Pairing(before, after);
  lines.forth.forEach(
    (to, from) =>
      to >= 0 &&
      tokens.link(old.starts[from], fresh.starts[to], old.starts[from + 1] - old.starts[from]),
  );
  const diffLines = (gone: number[], added: number[]): boolean =>
    tokens.diff(
      gone.map((line) => old.starts[line]),
      added.map((line) => fresh.starts[line]),
      true,
    );
  for (const [[from, fromEnd], [to, toEnd]] of lines.gaps()) {
    lines.back.fill(0, to, toEnd);
    if (diffLines([from, fromEnd], [to, toEnd]) || fromEnd - from !== toEnd - to) continue;
    for (let at = 0; at < toEnd - to; at++)
      diffLines([from + at, from + at + 1], [to + at, to + at + 1]);
  }
  return tokens.forth;
}

/** `starts` has one more entry, for the end of the last line. */
function linesOf(tokens: string[]): { texts: string[]; starts: number[] } {
  const starts: number[] = [];
  tokens.forEach((token, at) => token === TOKEN.end && starts.push(at));
  const texts = starts.map((start, line) => tokens.slice(start, starts[line + 1]).join(" "));
  return { texts, starts: [...starts, tokens.length] };
}

/** Of the lines with no partner, the index of each by its text. It is -1 for a text that several have. */
function uniqueLines(texts: string[], partners: Int32Array): Map<string, number> {
  const found = new Map<string, number>();
  texts.forEach((text, at) => partners[at] < 0 && found.set(text, found.has(text) ? -1 : at));
  return found;
}
