// Finds the class or the literal that has made an object, and what an edit has done to its fields. An object does not tell which
// literal made it, so that goes by its keys, by those of its constants that never change, and by the list that it is in.
import type { Constant, Maker, Part } from "../../protocol/instrumented";
import { classesOf, privateKey } from "../scope/classes";
import type { Script, Site } from "../scope/script";
import { dataField } from "../state/contents";
import type { Edit } from "./edit";
import { marksOf } from "./source-edit";

/** The keys of the objects that the engine's helpers make, which a game's own literals may look like. */
const ENGINE_SHAPES = ["x,y", "x,y,width,height"];

/** A constant of the new code. */
export interface NewValue {
  constant: Constant;
  part: Part;
}

/** What the objects of one maker, or of several that cannot be told apart, are to get. */
export interface FieldEdits {
  /** A field with no value is one that cannot be given: the text says why. */
  added: Map<PropertyKey, NewValue | string>;
  /** A field with no new name is one that only some of the makers have renamed. */
  renamed: Map<PropertyKey, PropertyKey | undefined>;
}

type Literal = Pick<Maker, "fields" | "isOpen" | "home"> & { keys: string[]; edits?: FieldEdits };
type Placed = Maker & { part: Part; own: Maker };

const NOT_CONSTANT = "its value depends on how each was made";
const LOOK_ALIKE = "other code makes objects that look the same";

const keysOf = ({ fields }: Pick<Maker, "fields">): string[] => fields.map(([key]) => key);

export class MakerEdits {
  /** By the new site of each class that has other fields than it had. */
  private readonly classes = new Map<Site, FieldEdits>();
  private readonly literals = new Map<Maker, FieldEdits>();
  /** The old code's literals. Those that give just their own fields are listed by their keys. */
  private readonly closed = new Map<string, Literal[]>();
  private readonly open: Literal[] = [];
  private readonly assigned = new Set<string>();
  private readonly declared = new Set<string>();
  private readonly groups = new Map<string, Literal[][]>();
  private readonly merged = new Map<Literal[], FieldEdits>();

  constructor(
    private readonly edit: Edit,
    private readonly since: Script,
  ) {
    const source = edit.sourceSince(since);
    const [olds, news] = [source.old, source.fresh].map((side) =>
      side.collect((marks, part) =>
        marks.makers.map((own): Placed => ({ ...side.place(part, own), part, own })),
      ),
    );
    const [oldLiterals, newLiterals] = [olds, news].map((all) =>
      all.filter(({ site }) => site === undefined),
    );
    const matches = source.match(oldLiterals, newLiterals);
    const taken = new Set(matches.values());
    const spare = newLiterals.filter((each) => !taken.has(each));
    const rewritten = new Map<string, FieldEdits | undefined>();
    const note = <Key>(
      all: Map<Key, FieldEdits>,
      key: Key,
      edits: FieldEdits | undefined,
    ): unknown => edits && edits.added.size + edits.renamed.size > 0 && all.set(key, edits);
    for (const before of oldLiterals) {
      const [after, keys] = [matches.get(before), keysOf(before)];
      if (!after && !rewritten.has(`${keys}`)) {
        // Of a literal that has been written anew, nothing is left but its keys.
        const heirs = spare.filter(
          (each) => keys.length > 0 && keys.every((key) => keysOf(each).includes(key)),
        );
        rewritten.set(
          `${keys}`,
          heirs.length > 0 ? merge(heirs.map((each) => this.compare(before, each))) : undefined,
        );
      }
      note(
        this.literals,
        before.own,
        after ? this.compare(before, after) : rewritten.get(`${keys}`),
      );
    }
    for (const before of olds.filter(({ site }) => site !== undefined)) {
      const next = edit.sitesSince(since).after(since.site(before.part.code.hash, before.site!));
      const after =
        next && news.find(({ part, site }) => part === next.part && site === next.index);
      if (after) note(this.classes, next, this.compare(before, after, next));
    }
  }

  get isEmpty(): boolean {
    return this.classes.size + this.literals.size === 0;
  }

  /** Whether a field comes only from assignments, as in `foe.stun = 3`, so that no maker can speak for it. */
  isOnlyAssigned(key: PropertyKey): boolean {
    return this.gives(key) && !this.declared.has(key as string);
  }

  /** Whether the old code gave objects a field, and did not only read it. */
  gives(key: PropertyKey): boolean {
    this.listLiterals();
    return this.assigned.has(key as string) || this.declared.has(key as string);
  }

  /** `home` is the name of the field or list that the object is in. */
  editsFor(object: object, home: string): FieldEdits[] {
    const prototype = Object.getPrototypeOf(object);
    if (prototype !== Object.prototype)
      return classesOf(prototype).flatMap(({ recipe }) => this.classes.get(recipe.site!) ?? []);
    if (this.literals.size === 0) return [];
    const keys = Object.keys(object);
    const signature = `${home} ${keys}`;
    if (!this.groups.has(signature)) this.groups.set(signature, this.findGroups(keys, home));
    return this.groups.get(signature)!.flatMap((group) => {
      if (!this.merged.has(group)) this.merged.set(group, merge(group.map(({ edits }) => edits)));
      const edits = this.merged.get(group)!;
      const isUnsure =
        [...edits.added.values()].includes(LOOK_ALIKE) ||
        [...edits.renamed.values()].includes(undefined);
      if (!isUnsure) return edits;
      const fitting = narrow(group, (literal) => this.hasConstantsOf(literal, object));
      return merge(narrow(fitting, (literal) => literal.home === home).map(({ edits }) => edits));
    });
  }

  /** An object may have fields from a literal with a spread, and others from the literal that was spread. Each has a group of candidates. */
  private findGroups(keys: string[], home: string): Literal[][] {
    this.listLiterals();
    // Play may have added fields, which come last.
    const closedFor = (own: string[]): Literal[] => {
      for (
        let count = own.length;
        count >= 0 && (count === own.length || this.gives(own[count]));
        count--
      ) {
        const found = this.closed.get(`${own.slice(0, count)}`) ?? [];
        if (found.length > 0)
          return count > 0 || own.length === 0 ? found : found.filter((each) => each.home === home);
      }
      return [];
    };
    const fitting = this.open.filter((literal) => literal.keys.every((key) => keys.includes(key)));
    const atHome = narrow(fitting, (literal) => literal.home === home);
    const most = Math.max(...atHome.map((literal) => literal.keys.length));
    const open = atHome.filter((literal) => literal.keys.length === most);
    const closed = closedFor(keys);
    if (
      open.length === 0 ||
      closed.some((literal) => literal.home === home && literal.keys.length === keys.length)
    )
      return [closed];
    const explained = closed[0]?.keys ?? [];
    const isNeeded = open[0].home === home || open[0].keys.some((key) => !explained.includes(key));
    if (!isNeeded) return [closed, [...open, { keys: [], fields: [] }]];
    const spreadsFirst = !open[0].keys.includes(keys[0]);
    return [
      spreadsFirst ? closed : closedFor(keys.filter((key) => !open[0].keys.includes(key))),
      open,
    ];
  }

  /** Whether an object has the numbers and strings that a literal gives, of the fields that nothing assigns to. */
  private hasConstantsOf({ fields }: Literal, object: object): boolean {
    return fields.every(([key, , constant]) => {
      const isPlain =
        typeof constant === "string" && /^(-?[\d.]+|"[^"\\]*"|true|false)$/.test(constant);
      return (
        !isPlain || this.assigned.has(key) || JSON.stringify(dataField(object, key)) === constant
      );
    });
  }

  /** Most saves need none of this, which takes the outlines of all files. */
  private listLiterals(): void {
    if (this.closed.size > 0) return;
    const { since: script } = this;
    const add = (literal: Literal): void => {
      const key = `${literal.keys}`;
      (literal.isOpen
        ? this.open
        : (this.closed.get(key) ?? this.closed.set(key, []).get(key)!)
      ).push(literal);
    };
    for (const part of script.parts) {
      const { makers = [], assigned = [] } = marksOf(script, part) ?? {};
      for (const key of assigned) this.assigned.add(key);
      for (const maker of makers) {
        for (const key of keysOf(maker)) this.declared.add(key);
        if (maker.site === undefined)
          add({ ...maker, keys: keysOf(maker), edits: this.literals.get(maker) });
      }
    }
    const others = this.edit.from.scripts.flatMap(({ parts }) =>
      parts.flatMap(({ code }) => code.shapes ?? []),
    );
    for (const shape of new Set([...ENGINE_SHAPES, ...others]))
      if (shape) add({ keys: shape.split(","), fields: [] });
  }

  /** `type` is the new site of a class. */
  private compare(before: Maker, after: Placed, type?: Site): FieldEdits {
    const [olds, news] = [keysOf(before), keysOf(after)];
    const edits: FieldEdits = { added: new Map(), renamed: new Map() };
    for (const key of olds.filter((each) => !news.includes(each))) {
      const name = this.edit.keys
        .get(key)
        ?.find((each) => news.includes(each as string) && !olds.includes(each as string));
      if (name) edits.renamed.set(key, name);
    }
    const known = new Set([...olds, ...edits.renamed.values()]);
    for (const [key, , constant] of after.fields) {
      const own = type && key.startsWith("#") ? privateKey(key, type.info) : key;
      if (!known.has(key))
        edits.added.set(
          own,
          constant === undefined ? NOT_CONSTANT : { constant, part: after.part },
        );
    }
    return edits;
  }
}

/** Those that pass a test, unless none does. */
function narrow<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const passing = items.filter(test);
  return passing.length > 0 ? passing : items;
}

/** What is sure of an object that any one of several makers may have made. */
function merge(all: (FieldEdits | undefined)[]): FieldEdits {
  const merged: FieldEdits = { added: new Map(), renamed: new Map() };
  const textOf = (value: NewValue | string | undefined): unknown =>
    typeof value === "object" ? value.constant : value;
  for (const edits of all) {
    for (const [key, value] of edits?.added ?? []) {
      if (!merged.added.has(key))
        merged.added.set(
          key,
          all.every((other) => textOf(other?.added.get(key)) === textOf(value))
            ? value
            : LOOK_ALIKE,
        );
    }
    for (const [key, name] of edits?.renamed ?? []) {
      if (!merged.renamed.has(key))
        merged.renamed.set(
          key,
          all.every((other) => other?.renamed.get(key) === name) ? name : undefined,
        );
    }
  }
  return merged;
}
