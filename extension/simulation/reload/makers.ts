// Finds what an edit has done to the fields of the class or the literal that has made an object.
import {
  TOKEN,
  type Constant,
  type Maker,
  type Part,
  type ValueType,
} from "../../protocol/instrumented";
import { classesOf, privateKey } from "../scope/classes";
import type { Script, Site } from "../scope/script";
import { dataField, isObject, isReference } from "../state/contents";
import type { Edit } from "./edit";
import { keysOf, Literals, type Literal, type Successor } from "./literals";
import { marksOf } from "./side";
import type { SourceEdit } from "./source-edit";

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
  /** The names of the fields that the maker no longer has. */
  removed: string[];
  /** The fields whose first value has another type than it had. The old type is null if the source did not tell it. */
  retyped: Map<PropertyKey, [before: ValueType | null, after: ValueType]>;
  /** For a literal that has given way to a `new`, the name of the class. */
  replacedBy?: string;
}

type Placed = Maker & { part: Part; own: Maker };

const NOT_CONSTANT = "its value depends on how each was made";
const GETTER = "a getter of a literal cannot be added later";
const LOOK_ALIKE = "other code makes objects that look the same";

const noEdits = (): FieldEdits => ({
  added: new Map(),
  renamed: new Map(),
  removed: [],
  retyped: new Map(),
});

export class MakerEdits {
  /** The keys that running objects may have from earlier code, though their literals lack them. */
  readonly retired: Set<string>;
  /** By the new site of each class that has other fields than it had. */
  private readonly classes = new Map<Site, FieldEdits>();
  /** The new sites of the classes that extend another class than they did. */
  private readonly rebased = new Set<Site>();
  private readonly literals = new Map<Maker, FieldEdits>();
  private readonly successors = new Map<Maker, Successor>();
  private readonly merged = new Map<Literal[], FieldEdits>();
  private readonly source: SourceEdit;
  private listed: Literals | undefined;

  /** `since` is the last script whose fields all objects have. */
  constructor(
    private readonly edit: Edit,
    private readonly since: Script,
    retired: Iterable<string> = [],
  ) {
    const { old, fresh } = (this.source = edit.sourceSince(since));
    const [olds, news] = [old, fresh].map((side) =>
      side.collect((marks, part) =>
        marks.makers.map((own): Placed => ({ ...side.place(part, own), part, own })),
      ),
    );
    const isLiteral = ({ site }: Maker): boolean => site === undefined;
    this.compareLiterals(olds.filter(isLiteral), news.filter(isLiteral));
    for (const before of olds.filter((each) => !isLiteral(each))) {
      const next = edit.sitesSince(since).after(since.site(before.part.code.hash, before.site!));
      const after =
        next && news.find(({ part, site }) => part === next.part && site === next.index);
      if (!after) continue;
      note(this.classes, next, this.compare(before, after, next));
      if (this.hasOtherBase(before, after)) this.rebased.add(next);
    }
    const removed = [...this.literals.values()].flatMap((edits) => edits.removed);
    this.retired = new Set([...retired, ...removed, ...edit.source.goneFields]);
  }

  get isEmpty(): boolean {
    return this.classes.size + this.literals.size + this.rebased.size === 0;
  }

  get addsFields(): boolean {
    const all = [...this.classes.values(), ...this.literals.values()];
    return all.some(({ added }) => added.size > 0);
  }

  /** Most saves need none of this, which takes the outlines of all files. */
  private get old(): Literals {
    const given = (): string[] =>
      [...this.literals.values()].flatMap(({ added }) => [...added.keys()] as string[]);
    return (this.listed ??= new Literals(
      this.since,
      this.edit.from.scripts,
      this.successors,
      new Set([...this.retired, ...given(), ...[...this.source.fieldRenames.values()].flat()]),
    ));
  }

  /** Whether an object has a field only from an assignment such as `foe.stun = 3`, so that no maker can speak for it. */
  isOnlyAssigned(key: PropertyKey, object: object, home: string | undefined): boolean {
    const { assigned, declared } = this.old;
    if (!assigned.has(key as string) || !declared.has(key as string))
      return assigned.has(key as string);
    const prototype = Object.getPrototypeOf(object);
    const makers =
      prototype !== Object.prototype
        ? classesOf(prototype).map(({ recipe }) => makerOf(recipe.site!))
        : home === undefined
          ? []
          : this.old.groupsFor(object, home).flatMap((group) => group.map(({ maker }) => maker));
    return (
      makers.length > 0 && makers.every((maker) => maker && !keysOf(maker).includes(key as string))
    );
  }

  /**
   * Whether an object's value for a new field cannot be that of `init`'s object, which was `first`. That is so if the value is
   * no constant, and the game has filled the object anew, as with `Object.assign(state, loadLevel(2))`.
   */
  isOutdated(object: object, home: string | undefined, key: unknown, first: object): boolean {
    const isRefilled = ([own, value]: [string, unknown]): boolean =>
      !isReference(value) &&
      !this.old.assigned.has(own) &&
      !Object.is(value, dataField(object, own));
    return (
      this.editsFor(object, home).some(
        ({ added }) => added.get(key as PropertyKey) === NOT_CONSTANT,
      ) &&
      this.source.old.mentions(`${TOKEN.field}assign`) &&
      Object.entries(first).some(isRefilled)
    );
  }

  /** Whether the old code gave objects a field, and did not only read it. */
  gives(key: PropertyKey): boolean {
    return this.old.assigned.has(key as string) || this.old.declared.has(key as string);
  }

  /** `home` is the name of the field or list that the object is in. It is undefined for an object that the engine has made. */
  editsFor(object: object, home: string | undefined): FieldEdits[] {
    const prototype = Object.getPrototypeOf(object);
    if (prototype !== Object.prototype)
      return this.editsOfClasses(classesOf(prototype).map(({ recipe }) => recipe.site!));
    if (this.literals.size === 0 || home === undefined) return [];
    const mergeAll = (group: Literal[]): FieldEdits =>
      merge(group.map(({ maker }) => this.literals.get(maker!)));
    return this.old.groupsFor(object, home).map((group) => {
      if (!this.merged.has(group)) this.merged.set(group, mergeAll(group));
      const edits = this.merged.get(group)!;
      return isUnsure.has(edits) ? mergeAll(this.old.likeliest(group, object, home)) : edits;
    });
  }

  /** `sites` are an object's classes, base first. A subclass has the last word on a field, so its edits come first. */
  private editsOfClasses(sites: Site[]): FieldEdits[] {
    const isKept = (key: string): boolean =>
      key[0] !== "#" && sites.some((site) => makerOf(site)?.fields.some(([own]) => own === key));
    const firstOld = sites.findLastIndex((site) => this.rebased.has(site));
    const all = sites.flatMap((site, at): FieldEdits | [] => {
      const [edits, maker] = [this.classes.get(site), at < firstOld && makerOf(site)];
      // All the fields of a new base class are new.
      if (maker) return { ...(edits ?? noEdits()), added: valuesOf(maker, site.part, [], site) };
      return edits ? { ...edits, removed: edits.removed.filter((key) => !isKept(key)) } : [];
    });
    return all.reverse();
  }

  private compareLiterals(olds: Placed[], news: Placed[]): void {
    const { source } = this;
    const matches = source.match(olds, news);
    const taken = new Set(matches.values());
    const spare = news.filter((each) => !taken.has(each));
    /** Of a literal that has been written anew, nothing is left but its keys. */
    const rewritten = new Map<string, FieldEdits>();
    for (const before of olds) {
      const [after, keys] = [matches.get(before), keysOf(before)];
      if (!after && !rewritten.has(`${keys}`)) {
        const namesOf = (key: string): string[] => [key, ...(source.fieldRenames.get(key) ?? [])];
        const isHeir = (each: Maker): boolean =>
          keys.every((key) => namesOf(key).some((name) => keysOf(each).includes(name)));
        const heirs = keys.length > 0 ? spare.filter(isHeir) : [];
        rewritten.set(`${keys}`, merge(heirs.map((each) => this.compare(before, each))));
      }
      const edits = after ? this.compare(before, after) : { ...rewritten.get(`${keys}`)! };
      const [word, type] = after ? [] : source.tokensInPlaceOf(before);
      if (word === "new") edits.replacedBy = type.slice(1);
      note(this.literals, before.own, edits);
      this.successors.set(before.own, { home: after?.home, renamed: edits.renamed });
    }
  }

  /** `type` is the new site of a class. */
  private compare(before: Maker, after: Placed, type?: Site): FieldEdits {
    const [olds, news] = [keysOf(before), keysOf(after)];
    const renames = this.source.renamesAmong(olds, news, (key) =>
      this.source.fieldRenames.get(key),
    );
    const types = new Map(before.fields.map(([key, , , was]) => [renames.get(key) ?? key, was]));
    // A field that a class has only declared, as with `hp: number`, counts as new once it has a first value.
    const isBare = ({ fields }: Maker, key: string): boolean =>
      !!type && fields.some(([own, , constant]) => own === key && constant === "void 0");
    const known = [
      ...olds.filter((key) => !isBare(before, key) || isBare(after, key)),
      ...renames.values(),
    ];
    const spread = type ? [] : this.newSpreads(before, after);
    /** A field may have moved into a spread, into a method such as `reset`, or into an assignment after its literal. */
    const isGivenElsewhere = (key: string): boolean =>
      type
        ? this.source.fresh.tokens
            .slice(after.from, after.to)
            .join(" ")
            .includes(`this . ${TOKEN.field}${key} = `)
        : (!!after.isOpen && !before.isOpen) || this.source.isAssignedMore(key);
    return {
      added: new Map([...spread, ...valuesOf(after, after.part, known, type)]),
      renamed: new Map([...renames].map(([key, name]) => [key, ownKey(name, type)])),
      removed: olds.filter(
        (key) => !news.includes(key) && !renames.has(key) && !isGivenElsewhere(key),
      ),
      // An object may also still have a field of this name that earlier code gave it.
      retyped: new Map(
        after.fields.flatMap(([key, , , now]) =>
          now && now !== types.get(key) ? [[ownKey(key, type), [types.get(key) ?? null, now]]] : [],
        ),
      ),
    };
  }

  /** The fields that a literal has gained by spreading a module-level object, as in `{ ...DEFAULTS, x }`. */
  private newSpreads(before: Maker, after: Placed): [string, NewValue][] {
    const { old, fresh } = this.source;
    const had = spreadsIn(old.tokens, before).flatMap((name) => [
      name,
      this.source.variableAfter(name),
    ]);
    return spreadsIn(fresh.tokens, after).flatMap((name) => {
      const root = !had.includes(name) && fresh.script.roots.find((each) => each.name === name);
      const keys = root && !root.isAssigned && isObject(root.value) ? Object.keys(root.value) : [];
      return keys.map((key): [string, NewValue] => [
        key,
        { constant: `${name}[${JSON.stringify(key)}]`, part: after.part },
      ]);
    });
  }

  private hasOtherBase(before: Maker, after: Maker): boolean {
    const { old, fresh } = this.source;
    const [was, now] = [
      old.tokens.slice(before.from, before.at),
      fresh.tokens.slice(after.from, after.at),
    ].map((head) => (head.includes("extends") ? head.slice(head.indexOf("extends") + 1) : []));
    const renamed = was.map((token) => TOKEN.variable + this.source.variableAfter(token.slice(1)));
    return now.some((token, at) => token !== was[at] && token !== renamed[at]);
  }
}

/** Undefined for a class of a package. */
function makerOf({ script, part, index }: Site): Maker | undefined {
  return marksOf(script, part)?.makers.find(({ site }) => site === index);
}

function note<Key>(all: Map<Key, FieldEdits>, key: Key, edits: FieldEdits): void {
  const { added, renamed, removed, retyped, replacedBy } = edits;
  if (added.size + renamed.size + removed.length + retyped.size > 0 || replacedBy)
    all.set(key, edits);
}

function ownKey(name: string, type: Site | undefined): PropertyKey {
  return type && name.startsWith("#") ? privateKey(name, type.info) : name;
}

/** The values of a maker's fields, but for those that are `known`. */
function valuesOf(maker: Maker, part: Part, known: string[], type?: Site): FieldEdits["added"] {
  return new Map(
    maker.fields
      .filter(([key]) => !known.includes(key))
      .map(([key, , constant, valueType]) => [
        ownKey(key, type),
        constant !== null ? { constant, part } : valueType === "getter" ? GETTER : NOT_CONSTANT,
      ]),
  );
}

/** The variables that a literal spreads. */
function spreadsIn(tokens: string[], { from, to, isOpen }: Maker): string[] {
  const own = isOpen ? tokens.slice(from, to).filter((token) => token !== TOKEN.end) : [];
  let depth = 0;
  return own.flatMap((token, at) => {
    depth += /^(\$?\{|[[(])$/.test(token) ? 1 : /^[}\])]$/.test(token) ? -1 : 0;
    return depth === 1 && token === "..." && /^[,}]$/.test(own[at + 2]) ? own[at + 1].slice(1) : [];
  });
}

/** The results of `merge` for makers that differ. */
const isUnsure = new WeakSet<FieldEdits>();

/** What is sure of an object that any one of several makers may have made. */
function merge(makers: (FieldEdits | undefined)[]): FieldEdits {
  const [all, merged] = [makers.map((edits) => edits ?? noEdits()), noEdits()];
  const agree = (read: (edits: FieldEdits) => unknown): boolean => {
    const first = read(all[0]);
    return all.every((edits) => read(edits) === first) || !isUnsure.add(merged);
  };
  const textOf = (value: NewValue | string | undefined): unknown =>
    typeof value === "object" ? value.constant : value;
  for (const [key, value] of new Map(all.flatMap(({ added }) => [...added])))
    merged.added.set(key, agree(({ added }) => textOf(added.get(key))) ? value : LOOK_ALIKE);
  for (const [key, name] of new Map(all.flatMap(({ renamed }) => [...renamed])))
    merged.renamed.set(key, agree(({ renamed }) => renamed.get(key)) ? name : undefined);
  for (const key of new Set(all.flatMap(({ removed }) => removed)))
    if (agree(({ removed }) => removed.includes(key))) merged.removed.push(key);
  for (const [key, types] of new Map(all.flatMap(({ retyped }) => [...retyped])))
    if (agree(({ retyped }) => retyped.get(key)?.[1])) merged.retyped.set(key, types);
  if (all.length > 0 && agree(({ replacedBy }) => replacedBy))
    merged.replacedBy = all[0].replacedBy;
  return merged;
}
