// One run of an instrumented script: its variables, and the sites at which it makes closures.
import { INDEX, type Outline, type Part, type SiteInfo } from "../../protocol/instrumented";
import { boxOf, type Root } from "./roots";
import { Variables, type Access } from "./variables";

export type Evaluate = (code: string) => unknown;

/** What goes before and after a piece of a script that is compiled by itself, so that stacks and a debugger show its place. */
export type Locate = (start: number, end: number) => [before: string, after: string];

export class Script {
  readonly parts: Part[];
  /** Its module-level variables. They are known once it has run. */
  readonly roots: Root[] = [];
  /** Runs code at its top level. */
  evaluate: Evaluate = () => undefined;
  /** For each top-level statement that has drawn random numbers, where in their stream it began, and how many draws its text has. It goes by its variable or its text. */
  readonly draws = new Map<string, string>();
  /** What it knows as `__fp`. */
  hooks: object | undefined;
  /** The way to each file's variables, and which of its part's those are. */
  readonly files: [hash: string, from: number, to: number, access: Access][] = [];
  private readonly sites = new Map<string, Site[]>();

  /** A text with no index is that of a game that was not built from files. */
  constructor(
    readonly text: string = "",
    readonly locate: Locate = () => ["", ""],
    readonly outlines: Record<string, Outline> = {},
  ) {
    const at = text.lastIndexOf(INDEX);
    this.parts = at < 0 ? [] : JSON.parse(text.slice(at + INDEX.length));
    for (const part of this.parts)
      part.sourceNames = Object.assign(Object.create(null), part.sourceNames);
  }

  /** A part's sites, in their order. */
  sitesOf(hash: string): Site[] {
    if (!this.sites.has(hash)) {
      const part = this.parts.find(({ code }) => code.hash === hash);
      this.sites.set(hash, part?.code.sites.map((_, index) => new Site(this, part, index)) ?? []);
    }
    return this.sites.get(hash)!;
  }

  site(hash: string, index: number): Site {
    return this.sitesOf(hash)[index];
  }

  /** The sites of one file, which may have several parts. */
  sitesIn(key: string): Site[] {
    return this.parts.flatMap((part) => (part.key === key ? this.sitesOf(part.code.hash) : []));
  }

  /** Call it once the script has run. A file that is first required later has no roots, and its variables are those of closures. */
  settle(): void {
    const byHash = new Map(this.parts.map((part) => [part.code.hash, part]));
    const steps = new Set<string>();
    for (const [hash, from, to, access] of this.files) {
      const { key, library, sourceNames, code } = byHash.get(hash)!;
      const owner = library === undefined ? "game" : "library";
      const file = `@${owner === "game" ? "" : "~"}${key}`;
      const all = new Variables([], () => true, access);
      for (let at = from; at < to; at++) {
        const { name, isAlias, isAssigned } = code.variables[at];
        const read: Access = (_, value) =>
          value ? all.set(at - from, value[0]) : all.get(at - from);
        // A package's source map may give several of its variables one name.
        let label = sourceNames[name] ?? name;
        while (steps.has(label + file)) label += "'";
        const step = label + file;
        steps.add(step);
        this.roots.push({ step, value: read(0), owner, isAlias, isAssigned, name, library, read });
        if (isAssigned) this.roots.push(boxOf(this.roots.at(-1)!));
      }
    }
  }
}

/** Where a script makes a closure, a class or a generator. */
export class Site {
  readonly info: SiteInfo;
  private knownId: string | undefined;
  private readonly isMutable = (at: number): boolean => at < this.info.mutable;

  constructor(
    readonly script: Script,
    readonly part: Part,
    readonly index: number,
  ) {
    this.info = part.code.sites[index];
  }

  /** What a snapshot calls it, such as `boss:2@file`. Every build of the same source agrees on that. */
  get id(): string {
    if (this.knownId) return this.knownId;
    const counts = new Map<string, number>();
    for (const site of this.script.sitesIn(this.part.key)) {
      const { ownerName } = site;
      const count = counts.get(ownerName) ?? 0;
      counts.set(ownerName, count + 1);
      site.knownId = `${ownerName}:${count}@${this.part.key}`;
    }
    return this.knownId!;
  }

  /** The name that the source has for the variable in whose declaration it stands. */
  get ownerName(): string {
    return this.part.sourceNames[this.info.owner] ?? this.info.owner;
  }

  get text(): string {
    const [start, end] = this.info.range;
    return this.script.text.slice(this.part.start + start, this.part.start + end);
  }

  variables(access: Access): Variables {
    return new Variables(this.info.captures, this.isMutable, access);
  }
}
