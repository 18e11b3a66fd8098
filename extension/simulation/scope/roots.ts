import { isReference, sameItems } from "../state/contents";
import { Box, type ScriptParts } from "./hooks";
import { readRootStep, type NameTable, type Root } from "./names";

/** A script's roots live as long as any of its closures does, through the hooks that those keep alive. */
const rootsOf = new WeakMap<ScriptParts, Roots>();

/** Takes a version off its list once it is gone. Looking through the list for those would keep all of them alive meanwhile. */
const collected = new FinalizationRegistry<[Set<WeakRef<Roots>>, WeakRef<Roots>]>(
  ([versions, version]) => versions.delete(version),
);

/** The module-level variables of one run of a script. Each has a step such as `score@file`, and its box `score=@file`. */
export class Roots {
  readonly list: Root[];
  private readonly values: Map<string, unknown>;
  /** By file, the steps of its variables and the values that the script left in them. */
  private readonly files: { steps: string[]; values: unknown[] }[];
  /** All versions of this game's code that may still be alive. */
  private readonly versions: Set<WeakRef<Roots>>;
  private readonly renames = new WeakMap<Roots, Map<string, string>>();

  /** `table` is the one in which these are about to be named. `previous` are the roots of the code that this replaces. */
  constructor(
    private readonly parts: ScriptParts,
    classes: ReadonlyMap<string, object>,
    private readonly table: NameTable,
    previous?: Roots,
  ) {
    this.list = [];
    this.files = parts.files.map(({ key, isLibrary, variables }) => {
      const values = variables.read();
      const steps = variables.names.map((label, at) => {
        const step = `${label.replace("?", "")}@${isLibrary ? "~" : ""}${key}`;
        this.list.push({
          step,
          value: values[at],
          owner: isLibrary ? "library" : "game",
          isAlias: label.endsWith("?"),
        });
        return step;
      });
      return { steps, values };
    });
    for (const [name, value] of classes)
      this.list.push({ step: `${name}@classes`, value, owner: "game" });
    this.values = new Map(this.list.map(({ step, value }) => [step, value]));
    const own = new WeakRef<Roots>(this);
    this.versions = (previous?.versions ?? new Set()).add(own);
    collected.register(this, [this.versions, own]);
    rootsOf.set(parts, this);
  }

  /** What a step of the code `from` is called here, if it is still here. With no `from`, only a move to another file is found. */
  locate(step: string, from?: Roots): string | undefined {
    const variable = step.replace("=@", "@");
    const here = (): string[] =>
      [...this.values.keys()].filter(
        (other) => !other.includes("=@") && stemOf(other) === stemOf(variable),
      );
    const [found, second] = this.values.has(variable)
      ? [variable]
      : from
        ? [this.renamesFrom(from).get(variable)]
        : here();
    return second || !found
      ? undefined
      : variable === step
        ? found
        : found.replace(/@(?=[^@]*$)/, "=@");
  }

  /** A variable keeps its value even while the lines that assign to it are commented out, so any can be given a box. */
  valueOf(step: string): unknown {
    const variable = step.replace("=@", "@");
    const file = this.values.has(step)
      ? -1
      : this.files.findIndex(({ steps }) => steps.includes(variable));
    if (file >= 0) {
      const [{ variables }, at] = [
        this.parts.files[file],
        this.files[file].steps.indexOf(variable),
      ];
      const write = (value: unknown): void => variables.write(variables.read().with(at, value));
      this.values.set(step, new Box(() => variables.read()[at], write));
    }
    return this.values.get(step);
  }

  /** The variables that have other steps than they had in `from`. */
  renamesFrom(from: Roots): Map<string, string> {
    if (this.renames.has(from)) return this.renames.get(from)!;
    const only = (one: Roots, other: Roots): string[] =>
      one.list
        .map(({ step }) => step)
        .filter((step) => !step.includes("=@") && !other.values.has(step));
    let [gone, added] = [only(from, this), only(this, from)];
    const renames = new Map<string, string>();
    // One that has moved to another file keeps its name, and one that has been renamed keeps its first value.
    for (const markOf of [
      (_: Roots, step: string) => stemOf(step),
      (roots: Roots, step: string) => roots.summarize(step),
    ]) {
      const [before, after] = [
        byMark(gone, (step) => markOf(from, step)),
        byMark(added, (step) => markOf(this, step)),
      ];
      for (const [mark, step] of before)
        if (step && after.get(mark)) renames.set(step, after.get(mark)!);
      const taken = new Set(renames.values());
      [gone, added] = [
        gone.filter((step) => !renames.has(step)),
        added.filter((step) => !taken.has(step)),
      ];
    }
    this.renames.set(from, renames);
    return renames;
  }

  /** Gives the variables the values that the script left in them. */
  reset(): void {
    this.files.forEach(({ values }, file) => this.write(file, values));
  }

  /** Gives the variables of the other versions the values of these, so that the closures which those have made use this code. */
  takeOver(valueOf: (step: string) => unknown): void {
    for (const version of this.versions) {
      const other = version.deref();
      if (!other || other === this) continue;
      other.files.forEach(({ steps, values }, file) => {
        const located = steps.map((step) => this.locate(step, other));
        other.write(
          file,
          located.map((step, at) => (step ? valueOf(step) : values[at])),
        );
      });
    }
  }

  private write(file: number, values: unknown[]): void {
    const { variables } = this.parts.files[file];
    if (!sameItems(values, variables.read())) variables.write(values);
  }

  /** A variable's first value, with no trace of its name. */
  private summarize(step: string): string {
    const value = this.values.get(step);
    const { name, isLibrary } = readRootStep(step);
    const owner = isLibrary ? "~" : "";
    if (typeof value === "function")
      return owner + Function.prototype.toString.call(value).replaceAll(name, "");
    if (!isReference(value)) return `${owner}${typeof value} ${String(value)}`;
    const children = this.table.get(value)?.baseline?.children() ?? [];
    return `${owner}${children.map(([to, child]) => to + (isReference(child) ? "" : String(child)))}`;
  }
}

/** A step without its file, but for whether that is a library's. */
function stemOf(step: string): string {
  const { name, isLibrary } = readRootStep(step);
  return isLibrary ? `~${name}` : name;
}

/** A mark that several have leads to undefined. */
function byMark(
  steps: string[],
  markOf: (step: string) => string,
): Map<string, string | undefined> {
  const marks = new Map<string, string | undefined>();
  for (const step of steps) {
    const mark = markOf(step);
    marks.set(mark, marks.has(mark) ? undefined : step);
  }
  return marks;
}
