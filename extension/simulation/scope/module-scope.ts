import { HOOKS } from "../../protocol/instrumented";
import { isReference } from "../state/contents";
import { KINDS, kindOf } from "../state/kinds";
import { Baselines } from "./baselines";
import type { AssetSource } from "./bytes-baseline";
import { CONTENTS, type Change, type Changes } from "./change";
import { DrawCaches } from "./draw-caches";
import { isItemStep, itemStep, ListSteps, placeOf } from "./list-items";
import { lineage, nameAll, type Named } from "./names";
import { inputNamed, nameOfInput, outsideNames, prototypePatches } from "./outside";
import type { Package } from "./package";
import { boxOf, readRootStep, type Root } from "./roots";
import { Script, type Evaluate, type Site } from "./script";
import { indexOfName, Variables } from "./variables";

/** What an edit has done to the names of an older scope. */
export interface Renames {
  /** The scope that gave the names. */
  from: ModuleScope;
  /** The steps that the last step of a name may have become, besides itself. */
  stepsFor(named: Named): string[];
  /** A quick test, which is false for most names that have stayed as they were. */
  mayHaveRenamed(named: Named): boolean;
}

/**
 * All that one run of a script has made: its variables, and the objects, classes and functions that
 * they lead to. A snapshot refers to these by name, and holds only how they differ from when they were made.
 */
export class ModuleScope {
  readonly caches: DrawCaches;
  /** By their steps. */
  readonly roots = new Map<string, Root>();
  /** What a snapshot of older code referred to, and this code lacks. It keeps its name, in case that comes back. */
  readonly orphans = new Map<unknown, Named>();
  /** Why closures of an older script keep its code: by their site, or for a generator by the variables of its `yield`. */
  readonly oldCode = new Map<object, string>();
  /** All versions of a game's code share objects, so only one simulation can use them at a time. */
  readonly turn: { holder?: object };
  /** What this script has made, and what its top level has changed in its packages. */
  readonly own: Baselines;
  /** Those of its packages. Other versions of the code have the same. */
  readonly shared: Baselines[];
  /** The objects of its packages that its top level has changed. */
  readonly changedAtLoad: object[];
  private readonly all: Baselines[];
  private readonly named = new Map<unknown, Named>();
  private readonly children = new Map<Named, { values: Map<string, unknown>; list?: ListSteps }>();
  /** By the key of their file, and by their id. */
  private readonly sites = new Map<string, Map<string, Site>>();
  private readonly tops = new Map<Script, Evaluate>();
  private readonly restorePatches = prototypePatches();

  /** Call it within a call of the game, once its script has run. `previous` is the scope of the code that it replaces. */
  constructor(
    readonly script: Script = new Script(),
    readonly packages: Package[] = [],
    sourceOf?: (data: object) => AssetSource | undefined,
    previous?: ModuleScope,
  ) {
    const outside = outsideNames();
    this.turn = previous?.turn ?? {};
    this.caches = new DrawCaches(this, previous?.caches);
    this.own = new Baselines(sourceOf);
    this.shared = packages.map(({ baselines }) => baselines);
    this.all = [this.own, ...this.shared, outside.baselines];
    for (const { roots } of [outside, ...packages, script])
      for (const root of roots) this.roots.set(root.step, root);
    this.changedAtLoad = this.shared.flatMap((each) => [...each.findChanges(new Map()).keys()]);
    nameAll(this.own, script.roots, { others: this.all.slice(1), changed: this.changedAtLoad });
  }

  get scripts(): Script[] {
    return [this.script, ...this.packages.map(({ script }) => script)];
  }

  /** The variables that have names, and can change. */
  get variables(): Variables[] {
    return [this.own, ...this.shared].flatMap(({ variables }) => variables);
  }

  baselinesOf(value: unknown): Baselines | undefined {
    for (const each of this.all) if (each.has(value)) return each;
    return undefined;
  }

  nameOf(value: unknown): Named | undefined {
    const baselines = this.baselinesOf(value);
    if (!baselines) return this.orphans.get(value) ?? nameOfInput(value);
    if (!this.named.has(value)) {
      // A chain may be longer than the call stack, so the parents are named from the root down.
      const unnamed: unknown[] = [];
      for (let at = value; at && !this.named.has(at); at = this.baselinesOf(at)!.placeOf(at).parent)
        unnamed.push(at);
      for (const each of unnamed.reverse()) {
        const { parent, step, owner } = this.baselinesOf(each)!.placeOf(each);
        const text = typeof step === "string" ? step : this.itemStep(parent as object, step);
        this.named.set(each, {
          value: each as object,
          parent: this.named.get(parent),
          step: text,
          owner,
        });
      }
    }
    return this.named.get(value);
  }

  /** The value that the script left under a key of a change. */
  first(value: object, key: PropertyKey): unknown {
    return this.baselinesOf(value)?.first(value, key);
  }

  /** An object's fields, or a list's items, as the script left them. */
  readonly firstFields = (object: object): [PropertyKey, unknown][] => {
    const items = this.first(object, CONTENTS);
    if (Array.isArray(object)) return Array.isArray(items) ? [...items.entries()] : [];
    return (this.baselinesOf(object)?.keys(object) ?? []).map((key) => [
      key,
      this.first(object, key),
    ]);
  };

  /** The steps of a value's name, which `at` follows. */
  pathOf(value: unknown): string[] | undefined {
    const named = this.nameOf(value);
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

  /** The site with an id, as `Site` gives it. */
  site(id: string): Site | undefined {
    const key = id.slice(id.lastIndexOf("@") + 1);
    if (!this.sites.has(key)) {
      const all = this.scripts.flatMap((script) => script.sitesIn(key));
      this.sites.set(key, new Map(all.map((site) => [site.id, site])));
    }
    return this.sites.get(key)!.get(id);
  }

  /**
   * Gives a way to run code of an older script as if it stood in this one, so that a closure which has to keep its old code
   * still uses the running game's variables. A variable that this script lacks is the old script's.
   */
  topFor(script: Script): Evaluate {
    if (this.scripts.includes(script) || script.parts.every(({ library }) => library !== undefined))
      return script.evaluate;
    if (!this.tops.has(script)) {
      const others = new Map<string, unknown>([[HOOKS, script.hooks]]);
      for (const { step, name, read } of script.roots) {
        const own = this.roots.get(step);
        if (name && own?.name !== name) others.set(name, (own?.read ?? read!)(0));
      }
      const wrap = (code: string): unknown =>
        this.script.evaluate(`(${[...others.keys()]})=>${code}`);
      this.tops.set(script, (code) =>
        (wrap(code) as (...values: unknown[]) => unknown)(...others.values()),
      );
    }
    return this.tops.get(script)!;
  }

  /** Follows one step of a name. After an edit, `before` is what the name stood for in the scope that gave it. */
  find(
    parent: Named | undefined,
    step: string,
    renames?: Renames,
    before?: Named,
  ): Named | undefined {
    if (parent && isItemStep(step)) {
      const items = this.first(parent.value, CONTENTS);
      if (!Array.isArray(items)) return undefined;
      const isInPlace =
        placeOf(step) in items && this.itemStep(parent.value, placeOf(step)) === step;
      const older = (): ListSteps | undefined =>
        before?.parent && renames?.from.listOf(before.parent);
      const found = isInPlace ? step : this.listOf(parent).find(step, older());
      return found === undefined ? undefined : this.nameOf(items[placeOf(found)]);
    }
    const valueAt = (each: string): unknown =>
      parent ? this.childrenOf(parent).values.get(each) : this.rootValue(each);
    // Another variable or field may have taken the name of one that has been renamed.
    let value = valueAt(
      (before && renames?.mayHaveRenamed(before) && renames.stepsFor(before)[0]) || step,
    );
    if (value !== undefined) return this.nameOf(value);
    for (const other of renames && before ? renames.stepsFor(before) : this.namesakes(parent, step))
      value ??= valueAt(other);
    return this.nameOf(value) ?? (parent ? undefined : inputNamed(step));
  }

  /** What another scope's name stands for in this one. */
  counterpart(named: Named, renames: Renames): Named | undefined {
    let found: Named | undefined;
    for (const at of lineage(named).reverse())
      if (!(found = this.find(found, at.step, renames, at))) return undefined;
    return isAlike(found!.value, named.value) ? found : undefined;
  }

  /** What differs from how the script left it, with what only `draw` has changed. */
  changes(): Changes {
    const changes: Changes = new Map();
    for (const each of this.shared) each.findChanges(changes, this.own);
    return this.own.findChanges(changes);
  }

  /** The same for some of the script's own objects. */
  changesOf(objects: object[]): Changes {
    const changes: Changes = new Map();
    for (const object of objects) {
      const change = this.own.diff(object);
      if (change) changes.set(object, change);
    }
    return changes;
  }

  /** Makes all as the script left it. */
  reset(): void {
    this.restorePatches();
    for (const each of this.shared) each.reset(this.own);
    this.own.reset();
  }

  /** Makes changes to a scope that has been reset. Those of an orphan are dropped. */
  apply(changes: Changes): void {
    for (const [target, change] of changes) {
      const baselines = this.baselinesOf(target);
      if (baselines && baselines !== this.all.at(-1)) baselines.apply(target, change as Change);
    }
  }

  /** A variable keeps its value even while the lines that assign to it are commented out, so any can be given a box. */
  private rootValue(step: string): unknown {
    const variable = this.roots.get(step.replace("=@", "@"));
    if (!variable?.read) return variable?.value;
    if (!this.roots.has(step)) {
      this.roots.set(step, boxOf(variable));
      this.own.add(this.roots.get(step)!.value as object, undefined, step, variable.owner, false);
    }
    // The game's top level may have changed a package's variable.
    const box = this.roots.get(boxOf(variable).step)?.value as object | undefined;
    return step === variable.step && box ? this.first(box, "") : this.roots.get(step)!.value;
  }

  /** With no edit to go by, as for a replay, a variable is still found in another file, or with other digits. */
  private namesakes(parent: Named | undefined, step: string): string[] {
    if (parent) {
      const { names } = parent.value instanceof Variables ? parent.value : { names: [] };
      return [`.${names[indexOfName(names, step.slice(1))]}`];
    }
    const wanted = readRootStep(step);
    const found = [...this.roots.values()].filter(({ name, step: other }) => {
      const own = readRootStep(other);
      return name && own.name === wanted.name && own.isLibrary === wanted.isLibrary;
    });
    return found.length === 1 ? [step.includes("=@") ? boxOf(found[0]).step : found[0].step] : [];
  }

  /** A Map's value goes by its key, if that is a string or a number. */
  private itemStep(parent: object, at: number): string {
    const items = this.first(parent, CONTENTS) as unknown[];
    const key = parent instanceof Map && at % 2 === 1 ? items[at - 1] : undefined;
    const hasPlainKey = typeof key === "string" || typeof key === "number";
    return hasPlainKey ? `=${JSON.stringify(key)}` : itemStep(at, items[at], this.firstFields);
  }

  private childrenOf(parent: Named): { values: Map<string, unknown>; list?: ListSteps } {
    if (!this.children.has(parent)) {
      const values = new Map<string, unknown>();
      const isMap = kindOf(parent.value) === KINDS.Map;
      this.baselinesOf(parent.value)?.forEachChild(parent.value, (child, step) => {
        if (typeof step === "string") values.set(step, child);
        else if (isMap && isReference(child)) values.set(this.itemStep(parent.value, step), child);
      });
      this.children.set(parent, { values });
    }
    return this.children.get(parent)!;
  }

  private listOf(parent: Named): ListSteps {
    const stepsOf = (items: unknown[]): string[] =>
      items
        .flatMap((item, at) => (this.baselinesOf(item) ? this.itemStep(parent.value, at) : []))
        .filter(isItemStep);
    return (this.childrenOf(parent).list ??= new ListSteps(
      stepsOf((this.first(parent.value, CONTENTS) ?? []) as unknown[]),
    ));
  }
}

/** Whether one value can stand for the other: an edit may have put something of another kind under a name. */
export function isAlike(a: unknown, b: unknown): boolean {
  if (typeof a !== typeof b || typeof a !== "object" || !a || !b) return typeof a === typeof b;
  if (a instanceof ArrayBuffer) return a.byteLength === (b as ArrayBuffer).byteLength;
  const kinds = [kindOf(a), kindOf(b)];
  return kinds[0] === kinds[1] || kinds.every(({ holds }) => holds === "nothing");
}
