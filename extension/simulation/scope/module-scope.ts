import { COLLECTIONS, isReference } from "../state/contents";
import { VariablesBaseline, type Change } from "./baseline";
import type { AssetSource } from "./bytes-baseline";
import { DrawCaches } from "./draw-caches";
import { Box, type ScriptParts } from "./hooks";
import { isItemStep, ListSteps } from "./list-items";
import { lineage, nameAll, readRootStep, type Named, type NameTable } from "./names";
import { inputNamed, nameOfInput, outsideNames, prototypePatches } from "./outside";
import { Roots } from "./roots";

/** What play has changed in the module scope, by the object that it has changed. */
export type Changes = Map<object, Change>;

/**
 * All that one run of a script has made: its variables, and the objects, classes and functions that
 * they lead to. A snapshot refers to these by name, and holds only how they differ from when they were made.
 */
export class ModuleScope {
  readonly caches = new DrawCaches();
  /** Roughly the memory that it takes, without its assets. */
  readonly bytes: number;
  /** All that it names, besides what is outside. */
  readonly members: Named[];
  /** What a snapshot of older code referred to, and this code lacks. It keeps its name, in case that comes back. */
  readonly orphans = new Set<Named>();
  private readonly table: NameTable = new Map(outsideNames().table);
  private readonly roots: Roots;
  private readonly children = new Map<Named, { values: Map<string, unknown>; list: ListSteps }>();
  private readonly restorePatches = prototypePatches();

  /**
   * Call it within a call of the game, once its script has run. `classes` are those that the game lists,
   * and `previous` is the scope of the code that it replaces.
   */
  constructor(
    readonly parts: ScriptParts,
    readonly classes: ReadonlyMap<string, object>,
    sourceOf: (data: object) => AssetSource | undefined,
    previous?: ModuleScope,
  ) {
    this.roots = new Roots(parts, classes, this.table, previous?.roots);
    this.members = nameAll(this.table, this.roots.list, {
      sourceOf,
      usesPrototypes: parts.usesPrototypes,
    });
    this.bytes = this.members.reduce((sum, { baseline }) => sum + (baseline?.bytes ?? 0), 0);
  }

  nameOf(value: unknown): Named | undefined {
    return this.table.get(value) ?? nameOfInput(value);
  }

  /** The steps of a value's name, which `at` follows. */
  pathOf(value: unknown): string[] | undefined {
    const named = this.table.get(value);
    return (
      named &&
      lineage(named)
        .reverse()
        .map(({ step }) => step)
    );
  }

  at(path: string[]): Named | undefined {
    let found: Named | undefined;
    for (const step of path) if (!(found = this.find(found, step))) break;
    return found;
  }

  /** Follows one step of a name. Where they are known, `from` is the scope that gave the name, and `before` what it stood for there. */
  find(
    parent: Named | undefined,
    step: string,
    from?: ModuleScope,
    before?: Named,
  ): Named | undefined {
    if (parent) {
      const { values, list } = this.childrenOf(parent);
      const own = isItemStep(step)
        ? list.find(step, before?.parent && from?.childrenOf(before.parent).list)
        : step;
      return this.nameOf(values.get(own!));
    }
    const own = this.roots.locate(step, from?.roots);
    return own
      ? this.table.get(this.valueOf(own))
      : (this.table.get(outsideNames().roots.get(step)) ?? inputNamed(step));
  }

  /** What another scope's name stands for in this one. */
  counterpart(named: Named, from: ModuleScope): Named | undefined {
    let found: Named | undefined;
    for (const at of lineage(named).reverse())
      if (!(found = this.find(found, at.step, from, at))) return undefined;
    return isAlike(found!.value, named.value) ? found : undefined;
  }

  /** The new names of the variables that had others in `from`, by their old ones. */
  renamesFrom(from: ModuleScope): Map<string, string> {
    const steps = [...this.roots.renamesFrom(from.roots)];
    return new Map(
      steps.map((pair) => pair.map((step) => readRootStep(step).name) as [string, string]),
    );
  }

  /** Whether one of the game's own files has a variable of this name. */
  declares(name: string): boolean {
    return this.roots.list.some(
      ({ step, owner }) => owner === "game" && step.startsWith(`${name}@`),
    );
  }

  /** Whether the two scripts declare the same variables. */
  declaresSameAs(other: ModuleScope): boolean {
    const [own, others] = [this, other].map(({ roots }) =>
      roots.list.map(({ step }) => step).join(),
    );
    return own === others;
  }

  /** Makes the closures of the game's other versions use this one's variables, functions and classes. */
  takeOver(): void {
    this.roots.takeOver((step) => this.valueOf(step));
  }

  adopt(orphan: Named): void {
    this.orphans.add(orphan);
    this.table.set(orphan.value, orphan);
  }

  /** What differs from how the script left it. What only `draw` has changed is left out, unless it is asked for. */
  changes(withCaches: boolean = false): Changes {
    const changes: Changes = new Map();
    for (const named of this.members) {
      const found = named.baseline?.diff();
      const change = found && (withCaches ? found : this.caches.leaveOut(named, found));
      if (change) changes.set(named.value as object, change);
    }
    return changes;
  }

  /** Makes all as the script left it. */
  reset(): void {
    this.roots.reset();
    this.restorePatches();
    for (const { baseline } of this.members) baseline?.reset();
  }

  /** Makes changes to a scope that has been reset. */
  apply(changes: Changes): void {
    for (const [target, change] of changes) {
      const named = this.table.get(target);
      if (named && named.owner !== "outside" && !this.orphans.has(named))
        named.baseline?.apply(change);
    }
  }

  /** The changed fields that are known neither as state nor as a cache. */
  unsorted(changes: Changes): [Named, PropertyKey[]][] {
    return [...changes].flatMap(([target, change]): [Named, PropertyKey[]][] => {
      const named = this.table.get(target)!;
      const keys = this.caches.unsorted(named, change);
      return keys.length > 0 ? [[named, keys]] : [];
    });
  }

  /** Notes that ticks have made these changes, so that none of them is taken for a cache. */
  noteState(changes: Changes): void {
    for (const [target, change] of changes) {
      const named = this.table.get(target);
      if (named) this.caches.noteState(named, Reflect.ownKeys(change));
    }
  }

  private valueOf(step: string): unknown {
    const value = this.roots.valueOf(step);
    if (value instanceof Box && !this.table.has(value)) {
      const owner = readRootStep(step).isLibrary ? "library" : "game";
      const named = {
        value,
        parent: undefined,
        step,
        owner,
        baseline: new VariablesBaseline(value),
      } as const;
      this.table.set(value, named);
      this.members.push(named);
    }
    return value;
  }

  private childrenOf(parent: Named): { values: Map<string, unknown>; list: ListSteps } {
    if (!this.children.has(parent)) {
      const values = new Map(parent.baseline?.children());
      this.children.set(parent, { values, list: new ListSteps(values.keys()) });
    }
    return this.children.get(parent)!;
  }
}

/** Whether one value can stand for the other: an edit may have put something of another kind under a name. */
export function isAlike(a: unknown, b: unknown): boolean {
  if (typeof a !== typeof b || !isReference(a)) return typeof a === typeof b;
  if (ArrayBuffer.isView(a) || ArrayBuffer.isView(b))
    return a.constructor === (b as object).constructor;
  if (a instanceof ArrayBuffer) return a.byteLength === (b as ArrayBuffer).byteLength;
  return Object.values(COLLECTIONS).every((type) => a instanceof type === b instanceof type);
}
