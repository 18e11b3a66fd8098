// Finds the literals that may have made a plain object. An object does not tell, so that goes by its keys, by those of its
// constants that never change, and by the list that it is in.
import type { Maker } from "../../protocol/instrumented";
import type { Script } from "../scope/script";
import { dataField } from "../state/contents";
import { marksOf } from "./side";

/** The keys of the objects that the engine's helpers make, which a game's own literals may look like. */
const ENGINE_SHAPES = ["x,y", "x,y,width,height"];

/** What a literal has become. A running object may have the old names or the new ones. */
export interface Successor {
  home?: string;
  renamed: ReadonlyMap<PropertyKey, PropertyKey | undefined>;
}

/** One with no maker belongs to the engine or to a package. */
export interface Literal extends Partial<Successor> {
  maker?: Maker;
  keys: string[];
}

export const keysOf = ({ fields }: Maker): string[] => fields.map(([key]) => key);

const isAt = (literal: Literal, home: string): boolean =>
  literal.maker?.home === home || literal.home === home;

/** The key under which an object with `keys` has one of a literal's fields. */
const keyIn = (keys: string[], { renamed }: Literal, key: string): string | undefined =>
  keys.includes(key) ? key : keys.find((each) => each === renamed?.get(key));

/** The object literals of a script, and of its packages. */
export class Literals {
  /** The fields that the code assigns to, as in `foe.stun = 3`. */
  readonly assigned = new Set<string>();
  /** The fields that its literals and classes have. */
  readonly declared = new Set<string>();
  /** Those that give just their own fields, in lists of literals with the same keys. */
  private readonly closed = new Map<string, Literal[]>();
  private readonly open: Literal[] = [];
  private readonly groups = new Map<string, Literal[][]>();

  /** `others` are the keys that saves have added to running objects, or left in them. */
  constructor(
    script: Script,
    packages: Script[],
    successors: Map<Maker, Successor>,
    private readonly others: ReadonlySet<string>,
  ) {
    const add = (literal: Literal): unknown => {
      if (literal.maker?.isOpen) return this.open.push(literal);
      const key = `${literal.keys} ${[...(literal.renamed?.values() ?? [])]}`;
      return (this.closed.get(key) ?? this.closed.set(key, []).get(key)!).push(literal);
    };
    for (const part of script.parts) {
      const { makers = [], assigned = [] } = marksOf(script, part) ?? {};
      for (const key of assigned) this.assigned.add(key);
      for (const maker of makers) {
        for (const key of keysOf(maker)) this.declared.add(key);
        if (maker.site === undefined) add({ ...successors.get(maker), maker, keys: keysOf(maker) });
      }
    }
    const shapes = packages.flatMap(({ parts }) => parts.flatMap(({ code }) => code.shapes ?? []));
    for (const shape of new Set([...ENGINE_SHAPES, ...shapes]))
      if (shape) add({ keys: shape.split(",") });
  }

  /**
   * An object may have fields from a literal with a spread, and others from the literal that was spread. Each has a group of
   * candidates. `home` is the name of the field or list that the object is in.
   */
  groupsFor(object: object, home: string): Literal[][] {
    const keys = Object.keys(object);
    const signature = `${home} ${keys}`;
    if (!this.groups.has(signature)) this.groups.set(signature, this.findGroups(keys, home));
    return this.groups.get(signature)!;
  }

  /** The literals of a group that fit one object best. */
  likeliest(group: Literal[], object: object, home: string): Literal[] {
    const fitting = narrow(group, (literal) => this.hasConstantsOf(literal, object));
    return narrow(fitting, (literal) => isAt(literal, home));
  }

  private findGroups(keys: string[], home: string): Literal[][] {
    const fitting = this.open.filter((literal) =>
      literal.keys.every((key) => keyIn(keys, literal, key)),
    );
    const open = longest(narrow(fitting, (literal) => isAt(literal, home)));
    const closed = this.closedFor(keys, home);
    const isExact = (literal: Literal): boolean =>
      isAt(literal, home) && literal.keys.length === keys.length;
    if (open.length === 0 || closed.some(isExact)) return [closed];
    const explained = closed[0]?.keys ?? [];
    const isNeeded = isAt(open[0], home) || open[0].keys.some((key) => !explained.includes(key));
    if (!isNeeded) return [closed, [...open, { keys: [] }]];
    const own = open[0].keys.map((key) => keyIn(keys, open[0], key));
    const spread = keys.filter((key) => !own.includes(key));
    return [own.includes(keys[0]) ? this.closedFor(spread, home) : closed, open];
  }

  /** The literals that give the most of some keys, and no others. Earlier saves may have put the keys in another order. */
  private closedFor(keys: string[], home: string): Literal[] {
    const isAdded = (key: string): boolean => this.assigned.has(key) || this.others.has(key);
    const fits = ([literal]: Literal[]): boolean => {
      if (!literal.keys.every((key) => keyIn(keys, literal, key))) return false;
      const own = literal.keys.map((key) => keyIn(keys, literal, key));
      // A spread puts the literal's own fields first.
      const isFirst = own.every((key, at) => key === keys[at]);
      return keys.every(
        (key) => own.includes(key) || isAdded(key) || (isFirst && this.declared.has(key)),
      );
    };
    const found = longest([...this.closed.values()].filter(fits).flat());
    if (keys.length > 0 && found[0]?.keys.length === 0)
      return found.filter((literal) => isAt(literal, home));
    const isInOrder = (literal: Literal): boolean =>
      literal.keys.every((key, at) => keyIn(keys, literal, key) === keys[at]);
    return narrow(found, (literal) => isInOrder(literal) || isAt(literal, home));
  }

  /** Whether an object has the numbers and strings that a literal gives, of the fields that nothing assigns to. */
  private hasConstantsOf(literal: Literal, object: object): boolean {
    const keys = Object.keys(object);
    return (literal.maker?.fields ?? []).every(([key, , constant]) => {
      const isPlain =
        typeof constant === "string" && /^(-?[\d.]+|"[^"\\]*"|true|false)$/.test(constant);
      if (!isPlain || this.assigned.has(key)) return true;
      return JSON.stringify(dataField(object, keyIn(keys, literal, key)!)) === constant;
    });
  }
}

/** Those that pass a test, unless none does. */
function narrow<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const passing = items.filter(test);
  return passing.length > 0 ? passing : items;
}

function longest(literals: Literal[]): Literal[] {
  const most = literals.reduce((count, { keys }) => Math.max(count, keys.length), 0);
  return literals.filter(({ keys }) => keys.length === most);
}
