// Finds what each function and class uses of the functions and blocks around it.
import type { AnyNode, Identifier, Program } from "acorn";
import { simple } from "acorn-walk";
import { analyze } from "eslint-scope";
import { HOOKS, SHARED } from "../../protocol/instrumented";
import type { Edits } from "./edits";
import { contains, isClass, isFunction, isGenerator, keyOf } from "./syntax";
import type { AnyClass, Path, Scope, Variable } from "./syntax";

export interface Captured {
  /** By name. `this` and the variables that instrumenting adds have none. */
  variables: Map<string, Variable | undefined>;
  /** These two are as in `SiteInfo`. */
  home?: string;
  within?: string;
}

/** What a closure or a generator's body calls the `arguments` of its function. */
export const ARGUMENTS = `${HOOKS}Arguments`;

export class Captures {
  /** The innermost scope of each node that has one. */
  readonly scopeOf = new Map<AnyNode, Scope>();
  readonly topScope: Scope;
  /** The variable behind each use of a name. It is null for a global, or a variable of another file. */
  readonly variableAt = new Map<AnyNode, Variable | null>();
  /** The functions that must declare `ARGUMENTS`. */
  readonly lendArguments = new Set<AnyNode>();
  /** The classes and object literals that have no name, and need one so that a closure can refer to them. */
  readonly addedNames = new Map<AnyNode, string>();
  /** Where each shorthand property begins, as in `{ x }`. */
  readonly shorthands = new Set<number>();
  private readonly spelledOut = new Set<number>();
  private readonly captured = new Map<AnyNode, Captured>();
  private readonly yields: AnyNode[] = [];
  private readonly mutables = new Map<Variable, boolean>();

  constructor(
    program: Program,
    private readonly edits: Edits,
  ) {
    const options = { ecmaVersion: 2022, nodejsScope: true, impliedStrict: true };
    const scopes = analyze(program as never, options).scopes as Scope[];
    this.topScope = scopes[1];
    for (const scope of scopes) {
      this.scopeOf.set(scope.block as AnyNode, scope);
      for (const { identifier, resolved } of scope.references)
        this.variableAt.set(identifier as Identifier, resolved);
    }
    const noteShorthands = ({ properties }: { properties: AnyNode[] }): void => {
      for (const each of properties)
        if ("shorthand" in each && each.shorthand) this.shorthands.add(each.start);
    };
    simple(program, {
      ObjectExpression: noteShorthands,
      ObjectPattern: noteShorthands,
      YieldExpression: (node) => this.yields.push(node),
    });
  }

  /** What a function, a class or the body of a generator captures. Ask once all within it has been visited. */
  of(node: AnyNode): Captured {
    if (!this.captured.has(node)) this.captured.set(node, { variables: new Map() });
    return this.captured.get(node)!;
  }

  visit(node: AnyNode, path: Path): void {
    if (node.type === "Identifier") this.visitName(node, path);
    else if (node.type === "ThisExpression") this.capture(path, ownerOfThis(path), "this");
    else if (node.type === "Super") this.visitSuper(path);
    else if (node.type === "MemberExpression" && node.property.type === "PrivateIdentifier")
      this.visitPrivate(path);
    else if (node.type === "BinaryExpression" && node.left.type === "PrivateIdentifier")
      this.visitPrivate(path);
  }

  /**
   * A snapshot is taken between ticks, when every function has returned but for the generators. So a variable can
   * change later only if an inner function assigns to it, or if a generator has it across a `yield`.
   */
  isMutable(variable: Variable | undefined): boolean {
    if (!variable || variable.defs.length === 0 || isOwnName(variable)) return false;
    if (!this.mutables.has(variable)) {
      const { scope, references, defs } = variable;
      const writes = references.filter((use) => use.isWrite());
      const isAcrossYield =
        isGenerator(scope.variableScope.block as AnyNode) &&
        (defs[0].type === "Parameter"
          ? writes.some((use) => !use.init)
          : this.yields.some((each) => contains(scope.block as AnyNode, each)));
      const isShared = writes.some((use) => use.from.variableScope !== scope.variableScope);
      this.mutables.set(variable, isAcrossYield || isShared);
    }
    return this.mutables.get(variable)!;
  }

  /** How a variable is written where a closure has captured it. */
  spelling(name: string, variable: Variable | undefined): string {
    return this.isMutable(variable) ? name + SHARED : name;
  }

  /** Turns `{ x }` into `{ x: x }`, so that the value can be edited. */
  spellOut({ start, name }: Identifier): void {
    if (!this.shorthands.has(start) || this.spelledOut.has(start)) return;
    this.spelledOut.add(start);
    this.edits.insert(start, `${name}:`);
  }

  private visitName(node: Identifier, path: Path): void {
    const variable = this.variableAt.get(node);
    if (!variable || variable.scope === this.topScope) return;
    const block = variable.scope.block as AnyNode;
    const isArguments = variable.defs.length === 0;
    // A generator's parameters are outside its body, which becomes a function of its own.
    const isInBody =
      isGenerator(block) &&
      !isArguments &&
      !isOwnName(variable) &&
      variable.defs[0].type !== "Parameter";
    const from = path.lastIndexOf(isInBody ? block.body : block);
    if (isArguments && !(isFunction(block) && contains(block.body, node))) return;
    const name = isArguments ? ARGUMENTS : node.name;
    if (!this.capture(path, from, name, isArguments ? undefined : variable)) return;
    if (isArguments) this.lendArguments.add(block);
    const text = this.spelling(name, variable);
    if (text === node.name) return;
    const parent = path.at(-2)!;
    this.spellOut(node);
    // A call through `.value` would get a `this`.
    const isCalled = parent.type === "CallExpression" && parent.callee === node;
    this.edits.replace(node, isCalled ? `(0,${text})` : text);
  }

  private visitSuper(path: Path): void {
    const at = ownerOfThis(path);
    const member = path[isFunction(path[at]) ? at - 1 : at];
    const holderAt = path.findLastIndex(
      (node, index) => index < at && (isClass(node) || node.type === "ObjectExpression"),
    );
    const holder = path[holderAt];
    if (!hasClosure(path, holderAt)) return;
    const isOfInstance = isClass(holder) && "static" in member && !member.static;
    const name = this.nameOf(holder, path[holderAt - 1]);
    this.capture(path, at, "this");
    this.capture(path, holderAt, name);
    for (const node of closuresIn(path, holderAt))
      this.of(node).home ??= isOfInstance ? `${name}.prototype` : name;
  }

  private visitPrivate(path: Path): void {
    for (let at = path.length - 1; at >= 0; at--) {
      const node = path[at];
      if (!isClass(node) || !hasPrivates(node) || !hasClosure(path, at)) continue;
      const name = this.nameOf(node, path[at - 1]);
      this.capture(path, at, name);
      for (const inner of closuresIn(path, at)) this.of(inner).within ??= name;
    }
  }

  private nameOf(holder: AnyNode, parent: AnyNode): string {
    if (isClass(holder) && holder.id) return holder.id.name;
    if (!this.addedNames.has(holder)) {
      // A debugger shows a class by this name, so it is that of its variable wherever the two mean the same.
      const variable = isClass(holder) && "id" in parent && this.variableAt.get(parent.id!);
      const isSame = variable && variable.references.every((use) => use.init || !use.isWrite());
      this.addedNames.set(holder, isSame ? variable.name : `${HOOKS}Home${this.addedNames.size}`);
    }
    return this.addedNames.get(holder)!;
  }

  /** Notes a use of something that belongs to the node at `from`. Returns whether any closure lies between. */
  private capture(path: Path, from: number, name: string, variable?: Variable): boolean {
    const closures = from < 0 ? [] : closuresIn(path, from);
    for (const node of closures) this.of(node).variables.set(name, variable);
    return closures.length > 0;
  }
}

export function hasPrivates({ body }: AnyClass): boolean {
  return body.body.some((member) => keyOf(member).startsWith("#"));
}

/** The functions, classes and bodies of generators in a path, after the node at `from`. */
function closuresIn(path: Path, from: number): AnyNode[] {
  const found: AnyNode[] = [];
  for (let at = from + 1; at < path.length; at++) {
    const [outer, node] = [path[at - 1], path[at]];
    if (isFunction(node) || isClass(node) || (isGenerator(outer) && outer.body === node))
      found.push(node);
  }
  return found;
}

/** Whether any of those is more than a method of a class. */
function hasClosure(path: Path, from: number): boolean {
  return closuresIn(path, from).some(
    (node) => path[path.indexOf(node) - 1].type !== "MethodDefinition",
  );
}

/** The index of the node that gives `this` its meaning at the end of a path, or -1. */
function ownerOfThis(path: Path): number {
  return path.findLastIndex(({ type }) => /^(Function|PropertyDefinition|StaticBlock)/.test(type));
}

/** Whether it is the name that a function expression or a class has for itself, which nothing can assign to. */
function isOwnName({ scope }: Variable): boolean {
  return scope.type === "class" || scope.type === "function-expression-name";
}
