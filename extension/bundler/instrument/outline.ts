// Notes what a reload needs in order to follow an edit of a part: its tokens, and where its sites and literals are among them.
import type { AnyNode, ObjectExpression, Token } from "acorn";
import { full } from "acorn-walk";
import { TOKEN } from "../../protocol/instrumented";
import type {
  Constant,
  Maker,
  Marks,
  Outline,
  SiteMark,
  Span,
  ValueType,
} from "../../protocol/instrumented";
import type { Captures } from "./captures";
import type { Yield } from "./generators";
import { assignedAfter, assignedByConstructor, type Assignment } from "./given-fields";
import type { FoundSite } from "./sites";
import { contains, isClass, isFunction, isLoop, keptName, keyOf } from "./syntax";
import type { AnyClass, Path, Range, Variable } from "./syntax";

/** What a value may be made of, if it is to be the same wherever it is worked out. */
const CONSTANT =
  /^(Literal|TemplateLiteral|TemplateElement|Identifier|Property|(Member|Unary|Binary|Logical|Conditional|Array|Object|New)Expression)$/;
const MAX_CONSTANT_LENGTH = 1000;
const MAX_QUOTED_LENGTH = 40;

export class Outliner {
  /** By where they begin, the tokens that name a field or a variable, and those that esbuild has added to keep a name. */
  private readonly roles = new Map<number, string>();
  private readonly makers: [
    node: ObjectExpression | AnyClass,
    home: string,
    later: Assignment[],
  ][] = [];
  private readonly assigned = new Set<string>();
  /** By where it begins, the index of each token. A shorthand property has three, and its value's is by the negative. */
  private readonly indices = new Map<number, number>();
  private readonly ends = new Map<number, number>();
  private siteIndices = new Map<AnyNode, number>();
  /** The sites that capture each variable. */
  private readonly capturers = new Map<Variable, FoundSite[]>();

  constructor(
    private readonly text: string,
    private readonly captures: Captures,
  ) {}

  visit(node: AnyNode, path: Path): void {
    const { roles } = this;
    const members = node.type === "ObjectPattern" ? node.properties : [node];
    for (const member of members) {
      if (!keyOf(member)) continue;
      const key =
        member.type === "MemberExpression" ? member.property : (member as { key: Range }).key;
      roles.set(key.start, TOKEN.field + keyOf(member));
    }
    if (isMaker(node))
      this.makers.push([
        node,
        homeOf(path),
        isClass(node) ? assignedByConstructor(node) : assignedAfter(path),
      ]);
    else if (node.type === "AssignmentExpression") this.assigned.add(keyOf(node.left));
    else if (node.type === "UpdateExpression") this.assigned.add(keyOf(node.argument));
    else if (node.type === "CallExpression" && keptName(node) !== undefined) {
      const [target, name] = node.arguments;
      const added = [node.start, node.callee.end, target.end, name.start, name.end];
      for (const start of added) roles.set(start, "");
    }
  }

  finish(lexed: Token[], sites: FoundSite[]): Outline {
    const { captures, indices } = this;
    const tokens = this.spell(lexed);
    this.siteIndices = new Map(sites.flatMap(({ node, body }, at) => (body ? [] : [[node, at]])));
    for (const site of sites)
      for (const each of site.variables)
        (this.capturers.get(each) ?? this.capturers.set(each, []).get(each)!).push(site);
    const variables = [...captures.scopeOf.values()].flatMap((scope) => scope.variables);
    const marks: Marks = {
      sites: sites.map((site) => this.siteMark(site)),
      makers: this.makers.map(([node, home, later]) => {
        const maker = isClass(node) ? this.classMaker(node) : this.literalMaker(node, home);
        // A field that is given a value twice has the later value.
        const all = [...maker.fields, ...later.map((each) => this.field(...each))];
        return { ...maker, fields: [...new Map(all.map((field) => [field[0], field])).values()] };
      }),
      declarations: variables.flatMap(({ identifiers }) =>
        identifiers.map(({ range }) => indices.get(-range![0]) ?? indices.get(range![0])!),
      ),
      assigned: [...this.assigned],
    };
    return { tokens: tokens.join("\0"), marks: JSON.stringify(marks) };
  }

  private spell(lexed: Token[]): string[] {
    const { text, roles, indices, ends, captures } = this;
    const tokens: string[] = [];
    let lineEnd = -1;
    for (const { start, end, type, value } of lexed as (Token & { value: unknown })[]) {
      if (start > lineEnd) {
        tokens.push(TOKEN.end);
        lineEnd = (text.indexOf("\n", start) + 1 || text.length + 1) - 1;
      }
      indices.set(start, tokens.length);
      const role = roles.get(start);
      const isString = type.label === "string" || type.label === "template";
      if (role && captures.shorthands.has(start)) {
        indices.set(-start, tokens.push(role, ":", TOKEN.variable + value) - 1);
      } else if (role) tokens.push(role);
      else if (role === "") continue;
      else if (isString) tokens.push(TOKEN.string + String(value).replaceAll("\0", "\x01"));
      else {
        const word = text.slice(start, end);
        const isName = type.label === "name" && !/^(let|of|yield|async|await|static)$/.test(word);
        tokens.push(isName ? TOKEN.variable + word : word);
      }
      ends.set(end, tokens.length);
    }
    return tokens;
  }

  private span({ start, end }: Range, at: number = start): Span {
    const from = this.indices.get(start)!;
    return { at: this.indices.get(at)!, from, to: this.ends.get(end) ?? from + 1 };
  }

  private siteMark(site: FoundSite): SiteMark {
    const { node, body, variables } = site;
    const inner = isFunction(node) || isClass(node) ? node.body : node;
    const isArrow = node.type === "ArrowFunctionExpression";
    const [constants, fixed, shared]: [SiteMark["constants"], string[], SiteMark["shared"]] = [
      {},
      [],
      {},
    ];
    const locals = body?.yields.flatMap((each) => each.locals) ?? [];
    for (const variable of new Set([...variables, ...locals])) {
      const { name, references, scope } = variable;
      const writes = references.filter((use) => use.isWrite() && !use.init);
      // What its own function assigns to it before a closure is made cannot be known.
      const isKnown =
        locals.includes(variable) ||
        writes.every((use) => use.from.variableScope !== scope.variableScope);
      const constant = isKnown ? this.firstValueOf(variable) : undefined;
      if (constant !== undefined) constants[name] = constant;
      if (writes.length === 0) fixed.push(name);
      else if (variables.includes(variable) && this.mayBeShared(variable, site))
        shared[name] = this.sharedWith(variable);
    }
    return {
      ...this.span(node, isArrow ? this.text.lastIndexOf("=>", inner.start) : inner.start),
      constants,
      fixed,
      shared,
      held: body?.held.map((range) => this.span(range)),
      yields: body?.yields.map((each) => ({
        ...this.span(each.node),
        text: quote(this.text.slice(each.node.start, each.node.end)),
        needs: each.locals.filter((local) => this.isNeeded(local, each)).map(({ name }) => name),
      })),
    };
  }

  /** Whether another site captures a variable that can change, or this one makes several closures for one run of its scope. */
  private mayBeShared(variable: Variable, { node, repeater, body }: FoundSite): boolean {
    const block = variable.scope.block as AnyNode;
    const isRepeated =
      !(body && block === node) && !!repeater && repeater !== block && contains(block, repeater);
    const hasOthers = this.capturers.get(variable)!.some((other) => !contains(node, other.node));
    return this.captures.isMutable(variable) && (isRepeated || hasOthers);
  }

  /** The other variables of its scope that can change, and that every site with this variable has too. */
  private sharedWith(variable: Variable): string[] {
    const isEverywhere = (other: Variable): boolean =>
      this.capturers.get(variable)!.every(({ variables }) => variables.includes(other));
    const others = variable.scope.variables.filter(
      (other) => other !== variable && this.captures.isMutable(other),
    );
    return others.filter(isEverywhere).map(({ name }) => name);
  }

  /** Whether a variable has been declared by the time of a `yield`, and may be used after it. */
  private isNeeded(
    { defs: [definition], references, scope }: Variable,
    { node, path }: Yield,
  ): boolean {
    const declaration = definition.node as AnyNode;
    if (definition.type === "FunctionName" || declaration.end > node.start) return false;
    const loop = path.find((outer) => isLoop(outer) && contains(scope.block as AnyNode, outer));
    return references.some(
      (use) =>
        !use.init &&
        (use.identifier.range![0] >= (loop?.start ?? node.end) ||
          use.from.variableScope !== scope.variableScope),
    );
  }

  private firstValueOf({ defs: [definition], references }: Variable): Constant | undefined {
    const node = definition?.node as AnyNode | undefined;
    if (definition?.type === "FunctionName") return this.constant(node);
    if (node?.type !== "VariableDeclarator" || node.id.type !== "Identifier") return undefined;
    // The variable of a `for … of` has no first value in its declaration either.
    if (!node.init) return references.some((use) => use.init) ? undefined : "void 0";
    return this.constant(node.init);
  }

  private literalMaker(node: ObjectExpression, home: string): Maker {
    const maker: Maker = { ...this.span(node), fields: [], home };
    for (const property of node.properties) {
      if (property.type !== "Property" || !keyOf(property)) maker.isOpen = true;
      else maker.fields.push(this.field(property, property.kind === "init" && property.value));
    }
    return maker;
  }

  private classMaker(node: AnyClass): Maker {
    const fields = node.body.body.flatMap((member) =>
      member.type === "PropertyDefinition" && !member.static && keyOf(member)
        ? [this.field(member, member.value)]
        : [],
    );
    return { ...this.span(node, node.body.start), site: this.siteIndices.get(node), fields };
  }

  /** `value` is false where the field has none that could be worked out alone. */
  private field(member: AnyNode, value: AnyNode | null | undefined | false): Maker["fields"][0] {
    const key =
      member.type === "MemberExpression" ? member.property : (member as { key: Range }).key;
    const constant = value === false ? undefined : value ? this.constant(value) : "void 0";
    const token = this.indices.get(key.start)!;
    const type =
      member.type === "Property" && member.kind === "get" ? "getter" : value && typeOf(value);
    return [keyOf(member), token, constant ?? null, type || null];
  }

  private constant(value: AnyNode | undefined): Constant | undefined {
    if (value?.type === "CallExpression" && keptName(value) !== undefined)
      value = value.arguments[0];
    if (!value || isFunction(value)) return value && this.siteIndices.get(value);
    const source = this.text.slice(value.start, value.end);
    let isConstant = source.length <= MAX_CONSTANT_LENGTH && !source.includes(".#");
    if (!isConstant || value.type === "Literal") return isConstant ? source : undefined;
    full(value, (node) => {
      const variable = this.captures.variableAt.get(node as AnyNode);
      const isFixed =
        !variable ||
        (variable.scope === this.captures.topScope &&
          variable.references.every((use) => use.init || !use.isWrite()));
      isConstant &&= CONSTANT.test(node.type) && isFixed;
    });
    return isConstant ? source : undefined;
  }
}

/** TypeScript's "Extract to function" wraps a result as `{ __return: … }`, only to take it apart at once. */
function isMaker(node: AnyNode): node is ObjectExpression | AnyClass {
  return (
    isClass(node) || (node.type === "ObjectExpression" && keyOf(node.properties[0]) !== "__return")
  );
}

function typeOf(value: AnyNode): ValueType | undefined {
  if (value.type === "ArrayExpression") return "list";
  if (value.type === "ObjectExpression") return "object";
  const isNegative = value.type === "UnaryExpression" && value.operator === "-";
  if (isNegative) return typeOf(value.argument);
  const type = value.type === "Literal" && typeof value.value;
  return type === "number" || type === "string" || type === "boolean" ? type : undefined;
}

/** The name of the list or field that a literal is put into, as in `foes.push({})`, `foes: [{}]` and `state.boss = {}`. */
function homeOf(path: Path): string {
  const nameOf = (node: AnyNode): string => (node.type === "Identifier" ? node.name : keyOf(node));
  const outer = path.at(path.at(-2)?.type === "ArrayExpression" ? -3 : -2)!;
  if (outer.type === "Property") return keyOf(outer);
  if (outer.type === "AssignmentExpression") return nameOf(outer.left);
  const callee = outer.type === "CallExpression" && outer.callee;
  const isAdded = callee && /^(push|unshift|add|set)$/.test(keyOf(callee));
  return isAdded && callee.type === "MemberExpression" ? nameOf(callee.object) : "";
}

/** A piece of the script, much as its author wrote it. */
export function quote(code: string): string {
  const plain = code
    .replace(/\(0, import_\w+\.(\w+)\)/g, "$1")
    .replace(/\bimport_\w+\./g, "")
    .replace(/\s+/g, " ");
  return plain.length > MAX_QUOTED_LENGTH ? `${plain.slice(0, MAX_QUOTED_LENGTH)}…` : plain;
}
