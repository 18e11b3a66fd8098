// Makes a snapshot's closures, classes and generators again, from their sites.
import { isNeededAtOnce, makeAt } from "../scope/compile-site";
import { Frame, GameGenerator } from "../scope/generators";
import type { ModuleScope } from "../scope/module-scope";
import type { Site } from "../scope/script";
import { indexOfName, SharedVariable, Variables } from "../scope/variables";
import type { NodeReader } from "./node-stream";
import type { Cell, Shape } from "./packed-format";

/** Where one of a closure's variables gets its value. */
export interface Source {
  /** The index of the variable in the snapshot. */
  from?: number;
  /** Otherwise an expression, or a function or a generator that the closure's own variables are enough to make. */
  constant?: string | Plan;
  /** Set for a function that a generator declares. A new run of the generator makes that by itself. */
  isHoisted?: true;
  /** Set if it must be shared, and was not before. The closures that share the variable with this index share this one too. */
  beside?: number;
}

/** How the closures of one shape are made. A frame's sources go on with the variables that it has at its `yield`. */
export interface Plan {
  site: Site;
  place?: number;
  sources: Source[];
  /** Set if the closure has become a module-level function. That stands for it, and nothing is made. */
  named?: object;
  /** The indices of those variables in the snapshot whose loss the author must be told of. */
  dropped?: number[];
}

/** An error that says why a snapshot cannot be restored here. */
export class CannotRestore extends Error {}

/** The names of the variables that a site's closures have, or that its frames have at a `yield`. */
export function namesAt({ info }: Site, place: number = 0): string[] {
  return [...info.captures, ...(info.yields?.[place - 1] ?? [])];
}

/** The plan for a site whose variables go by the same names. Undefined if it has one that the shape lacks. */
export function plainPlan(site: Site | undefined, { names, place }: Shape): Plan | undefined {
  if (
    !site ||
    !site.info.yields !== (place === undefined) ||
    (place && !site.info.yields![place - 1])
  )
    return undefined;
  const sources = namesAt(site, place).map((name) => ({ from: indexOfName(names!, name) }));
  return sources.every(({ from }) => from >= 0) ? { site, place, sources } : undefined;
}

export class Remaker {
  /** By node, how many closures have each variable. */
  private readonly users = new Map<number, number>();
  /** The shared variables that an edit has added, by their name and the node that they stand beside. */
  private readonly added = new Map<string, SharedVariable>();

  constructor(
    private readonly nodes: NodeReader,
    private readonly scope: ModuleScope,
    private readonly read: (cell: Cell) => unknown,
  ) {
    for (let id = 0; id < nodes.count; id++) {
      const [shape, ...cells] = nodes.peek(id);
      for (const cell of nodes.shapes[shape].site ? cells : []) {
        const variable = this.variableAt(cell);
        if (variable !== undefined) this.users.set(variable, (this.users.get(variable) ?? 0) + 1);
      }
    }
  }

  /** `cells` are the node's variables. `fill` gives it those values that may lead back to it. */
  make(
    plan: Plan,
    cells: Cell[],
    base?: unknown,
    sharesAll = false,
  ): { made: object; fill(): void } {
    const { site, place, sources, named } = plan;
    if (named) return { made: named, fill() {} };
    const names = namesAt(site, place);
    const { length: captured } = site.info.captures;
    const [values, shared, later]: [unknown[], number[], (() => void)[]] = [[], [], []];
    sharesAll ||= sources.some(({ constant }) => typeof constant === "object");

    sources.forEach(({ from, constant, beside, isHoisted }, at) => {
      const id = from === undefined ? undefined : this.variableAt(cells[from]);
      const cell = id === undefined ? cells[from!] : this.nodes.peek(id)[1];
      const valueOf = (): unknown => {
        if (from !== undefined) return this.read(cell);
        if (typeof constant !== "object") return site.script.evaluate(`(${constant})`);
        const helper = this.make(constant, cells, undefined, true);
        helper.fill();
        const { made } = helper;
        return made instanceof Frame ? GameGenerator.withFrame(new GameGenerator(), made) : made;
      };
      const box = (): SharedVariable => {
        const variable = new SharedVariable();
        later.push(() => (variable.value = valueOf()));
        return variable;
      };
      const standIn = Array.isArray(cell) && cell[0] === "kept" && this.read(cell);
      const isShared =
        id !== undefined &&
        (sharesAll || this.users.get(id)! > 1 || this.nodes.peek(id).length > 2);
      if (standIn instanceof SharedVariable) {
        values[at] = standIn;
        if (at < captured) shared.push(at);
      } else if (at >= captured)
        values[at] = isHoisted ? undefined : id === undefined ? box() : this.read([id]);
      else if (at < site.info.mutable && (isShared || beside !== undefined)) {
        values[at] = isShared ? this.read([id]) : this.addedBeside(cells[beside!], names[at], box);
        shared.push(at);
      } else if (isNeededAtOnce(site, at) || (from !== undefined && !isNode(cell)))
        values[at] = valueOf();
      else later.push(() => result.fill(at, [valueOf()]));
    });

    const result = makeAt(
      site,
      values.slice(0, captured),
      shared,
      base,
      this.scope.topFor(site.script),
    );
    const own = values.slice(captured) as SharedVariable[];
    const made =
      place === undefined
        ? result.made
        : new Frame(site, result.made as never, result.variables, place, own);
    return { made, fill: () => later.forEach((step) => step()) };
  }

  /** The value of one of a node's variables. */
  valueAt(cell: Cell): unknown {
    const id = this.variableAt(cell);
    return this.read(id === undefined ? cell : this.nodes.peek(id)[1]);
  }

  private addedBeside(cell: Cell, name: string, make: () => SharedVariable): SharedVariable {
    const id = this.variableAt(cell)!;
    // The module scope's own closures have the new variable already.
    const [, , place] = this.nodes.peek(id);
    const home = place && this.read(place);
    if (home instanceof Variables && home.names.includes(name))
      return new SharedVariable().standFor(home, home.names.indexOf(name));
    const key = `${id} ${name}`;
    return this.added.get(key) ?? this.added.set(key, make()).get(key)!;
  }

  /** The node of a variable that can change, if the cell is one. */
  private variableAt(cell: Cell): number | undefined {
    const { nodes } = this;
    return isNode(cell) && nodes.shapes[nodes.peek(cell[0])[0]].kind === "Variable"
      ? cell[0]
      : undefined;
  }
}

function isNode(cell: Cell): cell is [number] {
  return Array.isArray(cell) && typeof cell[0] === "number";
}
