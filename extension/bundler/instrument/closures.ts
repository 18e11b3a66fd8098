// Finds the code that makes closures, and what each captures. Instrumented, `() => a + b` becomes
// `__fp.closure(() => a + b, "a,b", () => [a, b], (v) => [a, b] = v)`, so that a snapshot can read and restore both.
import type { AnyNode, Identifier, Program } from "acorn";
import { bodyStart, HOOKS, isClass, isFunction, memberName, ownerOfThis } from "./syntax";
import type { Edit, Path, Reference, Scope } from "./syntax";

/** Code that makes closures which capture variables of enclosing functions and blocks. */
export interface ClosureSite {
  /** Wraps the code, given the arguments that list what it captures. */
  wrap(captures: string): Edit[];
  /** One that cannot be assigned to ends in `!`. */
  locals: string[];
}

/** Where a closure uses a name from outside. `prefix` spells out the key of a shorthand property. */
export interface OuterUse {
  name: string;
  at: number;
  prefix: string;
}

/** What `this` is called in a closure. Unlike `this`, a restore can assign to it. */
const THIS = "__this";

/** These never keep their callback, so it needs no watching. */
const ARRAY_METHOD =
  /^(map|flatMap|filter|forEach|some|every|reduce|sort|toSorted|find(Last)?(Index)?|from|replace(All)?)$/;

export class Closures {
  readonly sites: ClosureSite[] = [];
  /** The declarations of captured variables. */
  readonly declarations = new Set<AnyNode>();
  private readonly edits: Edit[] = [];
  /** A class's own name for itself cannot be assigned to, so closures use its module-level name instead. */
  private readonly renamed = new Map<unknown, string>();
  private readonly shorthands = new Set<number>();
  private readonly uses = new Set<Reference>();
  /** The arrow functions that use `this`, with whether each is the outermost closure that does. */
  private readonly usersOfThis = new Map<AnyNode, boolean>();

  /** `fileScopes` are those whose variables are at module level. */
  constructor(
    private readonly text: string,
    program: Program,
    private readonly scopeOf: (node: AnyNode) => Scope,
    private readonly fileScopes: Scope[],
  ) {
    const declared = program.body.flatMap((node) =>
      node.type === "VariableDeclaration" ? node.declarations : [],
    );
    for (const { id, init } of declared) {
      if (init?.type !== "ClassExpression" || !init.id || id.type !== "Identifier") continue;
      if (fileScopes[0].set.get(id.name)!.references.filter((use) => use.isWrite()).length > 1)
        continue;
      this.renamed.set(scopeOf(init).set.get(init.id.name), id.name);
      const at = init.body.start + 1;
      this.edits.push([at, at, ` static { ${id.name} = this; }`]);
    }
  }

  /** Nodes must be visited from the inside out. */
  visit(node: AnyNode, path: Path): void {
    if (isFunction(node) || isClass(node)) this.visitFunction(node, path);
    else if (node.type === "ThisExpression") this.visitThis(node, path);
    else if (node.type === "ObjectExpression" || node.type === "ObjectPattern") {
      const properties = node.properties.filter((property) => property.type === "Property");
      for (const { shorthand, start } of properties) if (shorthand) this.shorthands.add(start);
      const accessors = properties.filter(({ kind }) => kind !== "init").map(({ value }) => value);
      if (accessors.length === 0 || !this.isInFunction(path)) return;
      this.addSite(accessors, (captures) => [
        [node.start, node.start, `${HOOKS}.accessors(`],
        [node.end, node.end, `, ${captures})`],
      ]);
    }
  }

  finish(): { edits: Edit[]; outerUses: OuterUse[] } {
    const outerUses: OuterUse[] = [];
    for (const use of this.uses) {
      const { start: at, end, name } = use.identifier as Identifier;
      const prefix = this.shorthands.has(at) ? `${name}: ` : "";
      if (this.renamed.has(use.resolved))
        this.edits.push([at, end, prefix + this.renamed.get(use.resolved)]);
      else outerUses.push({ name, at, prefix });
    }
    return { edits: this.edits, outerUses };
  }

  private visitFunction(node: AnyNode, path: Path): void {
    const parent = path.at(-2)!;
    const { start, end } = node;
    if (parent.type === "MethodDefinition" || this.isFile(node) || !this.isClosure(path)) return;
    const call = `${HOOKS}.closure(`;
    if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") {
      // A function may be used above its declaration.
      const at = isFunction(node) && parent.type === "BlockStatement" ? bodyStart(parent) : end;
      this.addSite([node], (captures) => [[at, at, `${call}${node.id!.name}, ${captures});`]]);
    } else if (parent.type === "Property" && (parent.method || parent.kind !== "init")) {
      if (
        parent.kind !== "init" ||
        parent.computed ||
        /\bsuper\b/.test(this.text.slice(start, end))
      )
        return;
      // The method stays a method, of an object of its own, so that it keeps its name.
      const key = this.text.slice(parent.key.start, parent.key.end);
      const access = parent.key.type === "Identifier" ? `.${key}` : `[${key}]`;
      this.addSite([node], (captures) => [
        [parent.start, parent.start, `${key}: ${call}{`],
        [end, end, `}${access}, ${captures})`],
      ]);
    } else {
      // Naming `this` inside an arrow function also keeps it there for a debugger to show.
      const [before, after] = this.usersOfThis.get(node)
        ? [`((${THIS} = this) => `, ")()"]
        : ["", ""];
      this.addSite([node], (captures) => [
        [start, start, before + call],
        [end, end, `, ${captures})${after}`],
      ]);
    }
  }

  private visitThis(node: AnyNode, path: Path): void {
    const owner = ownerOfThis(path);
    const arrows = path.filter(
      ({ type }, at) =>
        at > owner && type === "ArrowFunctionExpression" && this.isClosure(path.slice(0, at + 1)),
    );
    if (arrows.length === 0 || owner < 0) return;
    // Until `super()` has returned there is no `this` to hand over.
    const isInSuperCall = path.some(
      (outer) => outer.type === "CallExpression" && outer.callee.type === "Super",
    );
    if (isInSuperCall || this.text.slice(arrows[0].start, path[owner].end).includes("super("))
      return;
    arrows.forEach((arrow, index) => this.usersOfThis.set(arrow, index === 0));
    this.edits.push([node.start, node.end, THIS]);
  }

  private addSite(nodes: AnyNode[], wrap: ClosureSite["wrap"]): void {
    const locals = new Set<string>();
    for (const use of nodes.flatMap((node) => this.scopeOf(node).through)) {
      const { resolved, identifier } = use;
      const definition = resolved?.defs[0];
      if (!this.isLocal(use)) this.uses.add(use);
      else if (definition && !nodes.includes(resolved!.scope.block as AnyNode)) {
        const isOwnName =
          resolved!.scope.block === definition.node && definition.type.endsWith("Name");
        locals.add(identifier.name + (isOwnName ? "!" : ""));
        if (definition.parent) this.declarations.add(definition.parent as AnyNode);
      }
    }
    if (this.usersOfThis.has(nodes[0])) locals.add(THIS);
    if (locals.size > 0) this.sites.push({ wrap, locals: [...locals] });
  }

  private isLocal({ resolved }: Reference): boolean {
    return !!resolved && !this.fileScopes.includes(resolved.scope) && !this.renamed.has(resolved);
  }

  private isFile(node: AnyNode): boolean {
    return this.fileScopes.some(({ block }) => block === (node as unknown));
  }

  private isInFunction(path: Path): boolean {
    return path
      .slice(0, -1)
      .some((node) => (isFunction(node) || isClass(node)) && !this.isFile(node));
  }

  /** A function at module level is made once and has a name, so a reload replaces it. */
  private isClosure(path: Path): boolean {
    const [parent, node] = path.slice(-2);
    if (
      "callee" in parent &&
      (parent.callee === node || ARRAY_METHOD.test(memberName(parent.callee)))
    )
      return false;
    return this.isInFunction(path) || this.scopeOf(node).through.some((use) => this.isLocal(use));
  }
}
