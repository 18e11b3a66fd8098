import { COLLECTIONS, isReference, sameItems } from "../state/contents";
import { VariablesBaseline, type Change } from "./baseline";
import type { AssetSource } from "./bytes-baseline";
import { DrawCaches } from "./draw-caches";
import { Box, type SourceFile } from "./hooks";
import { nameAll, type Named, type NameTable, type Root } from "./names";
import { inputNamed, nameOfInput, outsideNames } from "./outside";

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
  private readonly roots = new Map(outsideNames().roots);
  private readonly firstValues: unknown[][];
  private readonly steps = new Map<Named, Map<string, unknown>>();

  /** `classes` are those that the game lists. Call it within a call of the game, once its script has run. */
  constructor(
    private readonly files: SourceFile[] = [],
    readonly classes: ReadonlyMap<string, object> = new Map(),
    sourceOf: (data: object) => AssetSource | undefined = () => undefined,
  ) {
    this.firstValues = files.map(({ variables }) => variables.read());
    const roots = files.flatMap(({ key, isLibrary, variables }, file) =>
      variables.names.map((label, index): Root => ({
        step: `${label.replace("?", "")}@${isLibrary ? "~" : ""}${key}`,
        value: this.firstValues[file][index],
        owner: isLibrary ? "library" : "game",
        isAlias: label.endsWith("?"),
      })),
    );
    for (const [name, value] of classes)
      roots.push({ step: `${name}@classes`, value, owner: "game" });
    for (const { step, value } of roots) this.roots.set(step, value);
    this.members = nameAll(this.table, roots, sourceOf);
    this.bytes = this.members.reduce((sum, { baseline }) => sum + (baseline?.bytes ?? 0), 0);
  }

  nameOf(value: unknown): Named | undefined {
    return this.table.get(value) ?? nameOfInput(value);
  }

  /** Follows one step of a name. `from` is the scope that the name was given in, where that is known. */
  find(parent: Named | undefined, step: string, from?: ModuleScope): Named | undefined {
    return parent ? this.nameOf(this.findChild(parent, step)) : this.findRoot(step, from);
  }

  /** What another scope's name stands for in this one. */
  counterpart(named: Named, from: ModuleScope): Named | undefined {
    const path: Named[] = [];
    for (let at: Named | undefined = named; at; at = at.parent) path.push(at);
    let found: Named | undefined;
    for (const { step } of path.reverse())
      if (!(found = this.find(found, step, from))) return undefined;
    return isAlike(found!.value, named.value) ? found : undefined;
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
    // A closure that has outlived this code may have been given the next version's values.
    this.firstValues.forEach((values, file) => {
      const { variables } = this.files[file];
      if (!sameItems(values, variables.read())) variables.write(values);
    });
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

  private findRoot(step: string, from: ModuleScope | undefined): Named | undefined {
    if (this.roots.has(step)) return this.table.get(this.roots.get(step));
    const [, name, isBox, file] = /^(.*?)(=?)@([^@]*)$/.exec(step) ?? [];
    if (isBox && this.roots.has(`${name}@${file}`)) return this.addBox(name, file);
    // The variable may have moved to another file, or its file may have been renamed.
    const moved = [...this.roots.keys()].filter(
      (other) =>
        other.startsWith(`${name}${isBox}@`) &&
        other.includes("@~") === step.includes("@~") &&
        !from?.roots.has(other),
    );
    return moved.length === 1 ? this.table.get(this.roots.get(moved[0])) : inputNamed(step);
  }

  /** A variable keeps its value even while the lines that assign to it are commented out. */
  private addBox(name: string, fileKey: string): Named {
    const { variables, isLibrary } = this.files.find(
      ({ key, variables }) =>
        fileKey.endsWith(key) && variables.names.some((label) => label.replace("?", "") === name),
    )!;
    const at = variables.names.findIndex((label) => label.replace("?", "") === name);
    const box = new Box(
      () => variables.read()[at],
      (value) => variables.write(variables.read().with(at, value)),
    );
    const [step, owner] = [`${name}=@${fileKey}`, isLibrary ? "library" : "game"] as const;
    const named = {
      value: box,
      parent: undefined,
      step,
      owner,
      baseline: new VariablesBaseline(box),
    };
    this.roots.set(step, box);
    this.table.set(box, named);
    this.members.push(named);
    return named;
  }

  private findChild(parent: Named, step: string): unknown {
    let steps = this.steps.get(parent);
    if (!steps) {
      this.steps.set(parent, (steps = new Map()));
      for (const [own, value] of parent.baseline?.children() ?? []) {
        steps.set(own, value);
        if (!own.startsWith("[")) continue;
        const [index, label] = splitItemStep(own);
        steps.set(index, value).set(label, steps.has(label) ? undefined : value);
      }
    }
    if (steps.has(step) || !step.startsWith("[")) return steps.get(step);
    const [index, label] = splitItemStep(step);
    return (label && steps.get(label)) || steps.get(index);
  }
}

function splitItemStep(step: string): [index: string, label: string] {
  const end = step.indexOf("]") + 1;
  return [step.slice(0, end), step.slice(end)];
}

/** Whether one value can stand for the other: an edit may have put something of another kind under a name. */
export function isAlike(a: unknown, b: unknown): boolean {
  if (typeof a !== typeof b || !isReference(a)) return typeof a === typeof b;
  if (ArrayBuffer.isView(a) || ArrayBuffer.isView(b))
    return a.constructor === (b as object).constructor;
  if (a instanceof ArrayBuffer) return a.byteLength === (b as ArrayBuffer).byteLength;
  return Object.values(COLLECTIONS).every((type) => a instanceof type === b instanceof type);
}
