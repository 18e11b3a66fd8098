// What a save has done to the source: which names it has changed, and which of its functions and literals are the old ones.
import { TOKEN, type Span } from "../../protocol/instrumented";
import type { Script } from "../scope/script";
import { align } from "./align";
import { followRenames } from "./chains";
import { isName, namesOnlyIn, Side, UNKNOWN } from "./side";
import { isTested } from "./uses";

/** A use of a name lines up if this many tokens on either side of it do. For the only use of a variable, its whole line must. */
const CONTEXT = 2;

const isWord = (token: string): boolean => isName(token) || /^["\d]/.test(token);

export class SourceEdit {
  readonly old: Side;
  readonly fresh: Side;
  /** The tokens of the names that have been renamed, and that something else has been renamed to. */
  readonly swapped: Set<string>;
  /** For each old token, the index of the new one that stands for it, or -1. */
  readonly partners: Int32Array;
  private known: {
    declarations?: Set<number>;
    renames?: Map<string, string[]>;
    gone?: Set<string>;
  } = {};

  constructor(before: Script, after: Script) {
    const [old, fresh] = ([this.old, this.fresh] = [
      new Side(before, after),
      new Side(after, before),
    ]);
    old.mask(fresh);
    fresh.mask(old);
    this.swapped = this.findSwapped();
    if (this.swapped.size > 0) fresh.masked = old.masked;
    this.partners = align(old.masked, fresh.masked);
  }

  /** The fields that the old code mentions, and the new code does not. */
  get goneFields(): Set<string> {
    const gone = (): string[] => namesOnlyIn(this.old, this.fresh);
    return (this.known.gone ??= new Set(
      gone().flatMap((token) => (token[0] === TOKEN.field ? token.slice(1) : [])),
    ));
  }

  get hasNewNames(): boolean {
    return namesOnlyIn(this.fresh, this.old).length > 0;
  }

  /** Whether the edit has added an assignment to a field. */
  isAssignedMore(key: string): boolean {
    const [before, after] = [this.old, this.fresh].map(
      ({ tokens, usesOf }) =>
        usesOf(TOKEN.field + key).filter((at) => tokens[at - 1] === "." && tokens[at + 1] === "=")
          .length,
    );
    return after > before;
  }

  /** The new tokens that begin where an old span began. */
  tokensInPlaceOf({ from }: Span): string[] {
    const before = this.partners[from - 1];
    return before < 0 ? [] : this.fresh.tokens.slice(before + 1, before + 3);
  }

  /** The new token that stands for an old one. */
  tokenFor(at: number): string | undefined {
    return this.fresh.tokens[this.partners[at]];
  }

  /**
   * What a variable is called now, if every use of it lines up with one name. That is what renaming a symbol does, and
   * anything less is no rename. `within` limits it to one function, for a local variable.
   */
  variableAfter(name: string, within?: Span): string | undefined {
    const all = this.old
      .usesOf(TOKEN.variable + name)
      .filter((at) => !within || (at >= within.from && at < within.to));
    const uses = this.witnesses(all);
    const token = this.tokenFor(uses[0]);
    const isRenamed =
      token?.[0] === TOKEN.variable &&
      uses.every(
        (at) =>
          this.tokenFor(at) === token && this.linesUp(at, uses.length > 1 ? CONTEXT : Infinity),
      ) &&
      // A variable that nothing used has only its declaration to go by, and that says nothing if the new one has uses.
      (!this.isDeclaration(uses[0]) || within || this.addedUses(token) <= 1);
    return isRenamed ? token.slice(1) : undefined;
  }

  /** The names that each field may have now. Other objects may have a field of the old name still, so uses may also stay as they are. */
  get fieldRenames(): Map<string, string[]> {
    if (this.known.renames) return this.known.renames;
    const renames = (this.known.renames = new Map<string, string[]>());
    const isRenamed = (at: number): boolean =>
      this.tokenFor(at)?.[0] === TOKEN.field && this.linesUp(at);
    for (const [token, uses] of this.old.uses) {
      const changed =
        token[0] === TOKEN.field ? uses.filter((at) => this.tokenFor(at) !== token) : [];
      if (!this.witnesses(changed).every(isRenamed)) continue;
      const now = changed.filter(isRenamed).map((at) => this.tokenFor(at)!);
      // One use alone says nothing if the new name has come with uses of its own.
      const names = [...new Set(now)].filter(
        (name) =>
          now.indexOf(name) !== now.lastIndexOf(name) || this.addedUses(name) === changed.length,
      );
      if (names.length > 0)
        renames.set(
          token.slice(1),
          names.map((name) => name.slice(1)),
        );
    }
    return renames;
  }

  /** Pairs each of an object's old keys that has been renamed with its new key. */
  renamesAmong<Key extends PropertyKey>(
    olds: readonly Key[],
    news: readonly Key[],
    choicesFor: (key: Key) => Key[] | undefined,
  ): Map<Key, Key> {
    const isSwapped = (key: Key): boolean => this.swapped.has(TOKEN.field + String(key));
    const [had, has] = [new Set(olds), new Set(news)];
    return followRenames(
      olds.filter((key) => !has.has(key) || isSwapped(key)),
      (key) => choicesFor(key)?.filter((name) => has.has(name)) ?? [],
      (name) => (had.has(name) && !isSwapped(name) ? name : undefined),
    );
  }

  /** The strings that have served as names, as of a mode or an item, each with the string or the number that the code has in its place now. */
  stringRenames(): Map<string, string | number> {
    const { old, fresh } = this;
    const renames = new Map<string, string | number>();
    for (const [token, uses] of old.uses) {
      if (token[0] !== TOKEN.string || uses.every((at) => this.tokenFor(at) === token)) continue;
      const tests = uses.filter((at) => isTested(old.tokens, at, at + 1));
      const isName = tests.length > 0 || uses.length > 1 || this.goneFields.has(token.slice(1));
      const isStillUsed =
        tests.length > 0 ? fresh.hasUse([token], isTested) : fresh.mentions(token);
      const [now, other] = new Set(
        (tests.length > 0 ? tests : uses).map((at) => this.tokenFor(at) ?? ""),
      );
      if (isName && other === undefined && /^["\d]/.test(now) && !isStillUsed)
        renames.set(token.slice(1), now[0] === TOKEN.string ? now.slice(1) : Number(now));
    }
    return renames;
  }

  /**
   * Finds the new span that each old one has become: the one in its place, or else one with the same text elsewhere, or
   * else the only one that `nameOf` calls the same.
   */
  match<Some extends Span>(
    olds: Some[],
    news: Some[],
    nameOf: (span: Some) => string | undefined = () => undefined,
  ): Map<Some, Some> {
    const { partners, old, fresh } = this;
    const [matches, free] = [new Map<Some, Some>(), new Set(news)];
    const link = (before: Some, after: Some): unknown =>
      free.delete(after) && matches.set(before, after);
    const [byKey, byStart] = (["at", "from"] as const).map(
      (key) => new Map(news.map((span) => [span[key], span])),
    );
    for (const before of olds) {
      const after = byKey.get(partners[before.at]) ?? byStart.get(partners[before.from - 1] + 1);
      if (after && this.isSame(before, after)) link(before, after);
    }
    const textOf = (span: Some, side: Side): string =>
      side.masked.slice(span.from, span.to).join(" ").replaceAll(`${TOKEN.end} `, "");
    for (const markOf of [textOf, nameOf]) {
      const group = (spans: Iterable<Some>, side: Side): Map<string | undefined, Some[]> => {
        const groups = new Map<string | undefined, Some[]>();
        for (const span of spans) {
          const mark = markOf(span, side);
          (groups.get(mark) ?? groups.set(mark, []).get(mark)!).push(span);
        }
        return groups;
      };
      const added = group(free, fresh);
      for (const [mark, gone] of group(
        olds.filter((span) => !matches.has(span)),
        old,
      ))
        if (mark && gone.length === 1 && added.get(mark)?.length === 1)
          link(gone[0], added.get(mark)![0]);
    }
    return matches;
  }

  /**
   * No name is gone when `left` and `right` are swapped, so a diff cannot tell that from an edit of the logic. It counts as a
   * rename only in a save that does nothing but rename, and for names that the code both declares and uses.
   */
  private findSwapped(): Set<string> {
    const { old, fresh } = this;
    const namesAfter = new Map<string, string>();
    const isRenamed = (token: string, at: number): boolean => {
      const now = fresh.tokens[at];
      if (!isName(token) || now[0] !== token[0]) return now === token;
      return (namesAfter.get(token) ?? namesAfter.set(token, now).get(token)) === now;
    };
    if (old.tokens.length !== fresh.tokens.length || !old.tokens.every(isRenamed)) return new Set();
    const taken = new Set(namesAfter.values());
    if (taken.size < namesAfter.size) return new Set();
    const swapped = [...taken].filter((token) => (namesAfter.get(token) ?? token) !== token);
    const isWhole = (token: string): boolean =>
      new Set(old.usesOf(token).map((at) => this.isDeclaration(at))).size === 2;
    return new Set(swapped.every(isWhole) ? swapped : []);
  }

  /** The uses of a name that tell whether it has been renamed. A declaration may have gained a neighbour or another value. */
  private witnesses(uses: number[]): number[] {
    const others = uses.filter((at) => !this.isDeclaration(at));
    return others.length > 0 ? others : uses;
  }

  /** Whether an old token declares a variable, or a field of a class or a literal. */
  private isDeclaration(at: number): boolean {
    const { old } = this;
    this.known.declarations ??= new Set(
      old.collect(({ declarations, makers }, part) =>
        [...declarations, ...makers.flatMap(({ fields }) => fields.map(([, token]) => token))].map(
          (index) => index + old.offsets.get(part)!,
        ),
      ),
    );
    return this.known.declarations.has(at);
  }

  private addedUses(token: string): number {
    return this.fresh.usesOf(token).length - this.old.usesOf(token).length;
  }

  /** Whether a new span has at least half of an old one's words, or stands between the same tokens. */
  private isSame(before: Span, after: Span): boolean {
    const { partners, old } = this;
    if (partners[before.from - 1] === after.from - 1 && partners[before.to] === after.to)
      return true;
    let balance = 0;
    for (let at = before.from; at < before.to; at++) {
      const isKept =
        partners[at] >= after.from &&
        partners[at] < after.to &&
        old.masked[at] === this.fresh.masked[partners[at]];
      if (isWord(old.tokens[at])) balance += isKept ? 1 : -1;
    }
    return balance >= 0;
  }

  /** Whether the tokens around one, on its line, are as they were but for other renames. */
  private linesUp(at: number, context: number = CONTEXT): boolean {
    const { partners, old, fresh } = this;
    return [-1, 1].every((step) => {
      for (let distance = step; Math.abs(distance) <= context; distance += step) {
        const [from, to] = [at + distance, partners[at] + distance];
        const [before, after] = [old.masked[from], fresh.masked[to]];
        if (before === after && (before === TOKEN.end || before === undefined)) break;
        const areNames = isName(old.tokens[from] ?? " ") && isName(fresh.tokens[to] ?? " ");
        if (before !== after && !(areNames && [before, after].includes(UNKNOWN))) return false;
      }
      return true;
    });
  }
}
