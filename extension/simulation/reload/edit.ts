// What a save means for the snapshots of the code before it.
import { TOKEN } from "../../protocol/instrumented";
import { stepTo } from "../scope/baselines";
import { privateKey } from "../scope/classes";
import { recipeOf } from "../scope/closures";
import { Frame } from "../scope/generators";
import type { ModuleScope } from "../scope/module-scope";
import type { Named } from "../scope/names";
import { boxOf, readRootStep, type Root } from "../scope/roots";
import type { Script, Site } from "../scope/script";
import { Variables } from "../scope/variables";
import type { Shape } from "../state/packed-format";
import { namesAt, plainPlan, type Plan } from "../state/remake";
import type { Translation } from "../state/unpack";
import { followRenames } from "./chains";
import { SiteEdits } from "./sites";
import { SourceEdit } from "./source-edit";

export class Edit implements Translation {
  readonly source: SourceEdit;
  /** The keys that each field may have now. Those of a renamed class's #private fields change too. */
  readonly keys: Map<PropertyKey, PropertyKey[]>;
  /** By the step of a module-level variable that has been renamed or moved, its new one. */
  readonly roots: Map<string, Root>;
  /** By script. A closure that has kept its old code is tried again at each save. */
  private readonly edits = new Map<Script, SiteEdits>();
  private readonly sources = new Map<Script, SourceEdit>();

  constructor(
    readonly from: ModuleScope,
    readonly to: ModuleScope,
  ) {
    this.source = this.sourceSince(from.script);
    this.keys = this.findKeys();
    this.roots = this.findRoots();
  }

  sourceSince(script: Script): SourceEdit {
    return (
      this.sources.get(script) ??
      this.sources.set(script, new SourceEdit(script, this.to.script)).get(script)!
    );
  }

  sitesSince(script: Script): SiteEdits {
    return (
      this.edits.get(script) ??
      this.edits.set(script, new SiteEdits(this.sourceSince(script))).get(script)!
    );
  }

  stepsFor(named: Named): string[] {
    const { parent, step } = named;
    if (!parent) {
      const root = this.roots.get(step.replace("=@", "@"));
      return root ? [step.includes("=@") ? boxOf(root).step : root.step] : [];
    }
    const [, prefix = "", rest] = /^([gs]?)([.@].*)$/.exec(step) ?? [];
    const keys = this.from.baselinesOf(parent.value)?.keys(parent.value) ?? [];
    const key = keys.find((each) => stepTo(each) === rest);
    const after = key !== undefined && this.to.counterpart(parent, this);
    return after ? [prefix + stepTo(this.keyAfter(parent, key, after))] : [];
  }

  mayHaveRenamed({ parent, step }: Named): boolean {
    return !parent || this.keys.has(step.slice(1));
  }

  /** The key that a field of the module scope has now. `before` and `after` are its object in the two versions. */
  keyAfter(before: Named, key: PropertyKey, after: Named): PropertyKey {
    if (before.value instanceof Variables)
      return key === "" ? key : this.variableName(before, key as string);
    if (this.keysFor(key).length === 0) return key;
    const [olds, news] = [
      this.from.baselinesOf(before.value)?.keys(before.value),
      this.to.baselinesOf(after.value)?.keys(after.value),
    ];
    return (
      this.source
        .renamesAmong([...new Set([...(olds ?? []), key])], news ?? [], (each) =>
          this.keysFor(each),
        )
        .get(key) ?? key
    );
  }

  /** The other keys that a field may have now. */
  keysFor(key: PropertyKey): PropertyKey[] {
    if (typeof key === "symbol" && Symbol.keyFor(key) === undefined) {
      const named = this.from.nameOf(key);
      return [(named && (this.to.counterpart(named, this)?.value as never)) ?? key];
    }
    return this.keys.get(key) ?? [];
  }

  variableName({ parent }: Named, name: string): string {
    const frame = parent?.value instanceof Frame ? parent.value : undefined;
    const site = frame?.site ?? (parent && recipeOf(parent.value)?.site);
    const next = site && this.siteAfter(site);
    return (
      (next &&
        this.sitesSince(site.script).variableAfter(site, name, namesAt(next, frame?.place))) ??
      name
    );
  }

  planFor(site: Site, shape: Shape): Plan {
    const plan =
      site.part.library === undefined
        ? this.sitesSince(site.script).plan(site, shape)
        : (plainPlan(this.siteAfter(site), shape) ??
          `is a function of ${site.part.library}, which that package no longer has`);
    if (typeof plan !== "string") return plan;
    this.to.oldCode.set(site.info.yields?.[shape.place! - 1] ?? site, plan);
    return plainPlan(site, shape)!;
  }

  private siteAfter(site: Site): Site | undefined {
    return site.part.library === undefined
      ? this.sitesSince(site.script).after(site)
      : this.to.site(site.id);
  }

  /** A #private field goes by its class's name, and may have moved to a base class, or have become public. */
  private findKeys(): Edit["keys"] {
    const { old, fresh, fieldRenames } = this.source;
    const [olds, news] = [old, fresh].map(({ offsets, script }) =>
      [...offsets.keys()].flatMap(({ code }) => script.sitesOf(code.hash)),
    );
    const namesOf = (site: Site | undefined): string[] => [
      ...(site?.info.privates?.fields ?? []),
      ...(site?.info.privates?.statics ?? []),
    ];
    const keysNamed = (name: string, sites: Site[]): PropertyKey[] =>
      name.startsWith("#")
        ? sites.flatMap((site) => (namesOf(site).includes(name) ? privateKey(name, site.info) : []))
        : [name];
    const keys: Edit["keys"] = new Map();
    for (const [name, choices] of fieldRenames)
      keys.set(
        name,
        choices.flatMap((each) => keysNamed(each, news)),
      );
    for (const site of olds) {
      const next = namesOf(site).length > 0 ? this.siteAfter(site) : undefined;
      const renames = this.source.renamesAmong(namesOf(site), namesOf(next), (name) =>
        fieldRenames.get(name),
      );
      for (const name of namesOf(site)) {
        const [before, own] = [privateKey(name, site.info), next ? [next] : []];
        const madePublic = fieldRenames.get(name)?.filter((each) => !each.startsWith("#")) ?? [];
        const gained = (): Site[] =>
          news.filter(
            (each) =>
              !olds.some((was) => namesOf(was).includes(name) && this.siteAfter(was) === each),
          );
        const now = renames.get(name) ?? name;
        const after = namesOf(next).includes(now)
          ? keysNamed(now, own)
          : [...madePublic, ...keysNamed(name, gained())];
        if (after.length > 0 && after[0] !== before)
          keys.set(before, [...(keys.get(before) ?? []), ...after]);
      }
    }
    return keys;
  }

  /** A variable that has moved to another file keeps its name. One that has been renamed is told by its uses. */
  private findRoots(): Edit["roots"] {
    const only = (one: ModuleScope, other: ModuleScope): Root[] =>
      [...one.roots.values()].filter(({ step, name }) => name && !other.roots.has(step));
    const [gone, added] = [only(this.from, this.to), only(this.to, this.from)];
    const byName = (roots: Root[]): Map<string, Root | undefined> => {
      const found = new Map<string, Root | undefined>();
      for (const root of roots)
        found.set(labelOf(root), found.has(labelOf(root)) ? undefined : root);
      return found;
    };
    const labelOf = ({ step, owner }: Root): string => `${owner} ${readRootStep(step).name}`;
    const [olds, news] = [byName(gone), byName(added)];
    const roots = new Map<string, Root>();
    for (const root of gone) {
      const next = olds.get(labelOf(root)) && news.get(labelOf(root));
      if (next) roots.set(root.step, next);
    }
    const moved = new Set(roots.values());
    const renames = followRenames(
      gone.filter(({ step }) => !roots.has(step)),
      (root) => {
        const next = this.inPlaceOf(root);
        return next && !moved.has(next) ? [next] : [];
      },
      ({ step }) => this.from.roots.get(step),
    );
    for (const [{ step }, next] of renames) roots.set(step, next);
    for (const root of this.source.swapped.size > 0 ? this.from.roots.values() : []) {
      const next = this.source.swapped.has(TOKEN.variable + root.name) && this.inPlaceOf(root);
      if (next) roots.set(root.step, next);
    }
    return roots;
  }

  /** The other variable that stands wherever the old code used one. */
  inPlaceOf(root: Root): Root | undefined {
    const name = root.owner === "game" && this.source.variableAfter(root.name!);
    if (!name || name === this.to.roots.get(root.step)?.name) return undefined;
    return this.to.script.roots.find((each) => each.name === name);
  }
}
