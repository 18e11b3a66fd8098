import type { Range } from "./syntax";

interface Edit extends Range {
  text: string;
  /** Edits at the same offset apply in this order: closing text, insertions, opening text, replacements. */
  phase: number;
  /** Within a phase, what is inside closes first and opens last. */
  depth: number;
  order: number;
  /** The range to tell where this edit has come to be. */
  placed?: Range;
}

const [CLOSE, INSERT, OPEN, REPLACE] = [0, 1, 2, 3];

/** Changes to a text, given by offsets in the original. None may add or remove a line break. */
export class Edits {
  private readonly list: Edit[] = [];

  /**
   * Puts text around a range. Of two wraps of the same range, the later one is outside. Once the edits are applied, the
   * result says where the inside is.
   */
  wrap({ start, end }: Range, before: string, after: string): Range {
    const [placed, depth, order] = [{ start, end }, end - start, this.list.length];
    this.list.push(
      { start, end: start, text: before, phase: OPEN, depth: -depth, order: -order, placed },
      { start: end, end, text: after, phase: CLOSE, depth, order, placed },
    );
    return placed;
  }

  insert(at: number, text: string): void {
    this.list.push({ start: at, end: at, text, phase: INSERT, depth: 0, order: this.list.length });
  }

  replace({ start, end }: Range, text: string): void {
    this.list.push({ start, end, text, phase: REPLACE, depth: 0, order: 0 });
  }

  /** `shifts` has two numbers for each edit: where it ends in `code`, and how many characters it has added. */
  apply(original: string): { code: string; shifts: number[] } {
    this.list.sort(
      (a, b) => a.start - b.start || a.phase - b.phase || a.depth - b.depth || a.order - b.order,
    );
    const shifts: number[] = [];
    let [code, done] = ["", 0];
    for (const { start, end, text, phase, placed } of this.list) {
      code += original.slice(done, start);
      if (phase === CLOSE) placed!.end = code.length;
      code += text;
      if (phase === OPEN) placed!.start = code.length;
      if (text.length !== end - start) shifts.push(code.length, text.length - (end - start));
      done = end;
    }
    return { code: code + original.slice(done), shifts };
  }
}
