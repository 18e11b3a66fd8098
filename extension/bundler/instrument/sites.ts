// Lets closures and classes describe themselves, at the cost of one test in each call. Instrumented, `() => a + b` becomes
//
//     () => { if (__fpAsk) return (i) => [a, b][i] ?? [__fp, "part", 3]; return a + b; }
//
// A snapshot sets `__fpAsk` and calls the closure, whose answer reaches its variables and names its site. The test has to stay
// this short, or the engine would no longer inline small callbacks.
import type { AnyNode, CallExpression } from "acorn";
import { ASK, HOOKS, NOT_ASKED, type SiteInfo } from "../../protocol/instrumented";
import { ARGUMENTS, hasPrivates, type Captures } from "./captures";
import type { Edits } from "./edits";
import { FRAME, Resumable } from "./generators";
import { accessorFor, bodyStart, isClass, isFunction, isLoop } from "./syntax";
import { keptName, keyOf } from "./syntax";
import type { AnyClass, AnyFunction, Path, Range, Variable } from "./syntax";

export interface FoundSite {
  /** The function or the class. */
  node: AnyNode;
  info: Omit<SiteInfo, "range">;
  /** Where its text is, once the edits are applied. */
  placed: Range;
  /** Those of its captures that the author has declared. */
  variables: Variable[];
  /** The innermost function or loop around it. */
  repeater: AnyNode | undefined;
  /** Set for the body of a generator. */
  body?: Resumable;
}

export class Sites {
  readonly list: FoundSite[] = [];
  /** The functions that have other functions or classes in them. */
  private readonly outer = new Set<AnyNode>();
  /** By generator, the path to each of its own `yield`s. */
  private readonly yields = new Map<AnyNode, Path[]>();

  constructor(
    private readonly text: string,
    private readonly hash: string,
    private readonly edits: Edits,
    private readonly captures: Captures,
  ) {}

  /** Nodes must be visited from the inside out. */
  visit(node: AnyNode, path: Path): void {
    if (node.type === "YieldExpression") {
      const owner = path.findLast(isFunction)!;
      this.yields.set(owner, [...(this.yields.get(owner) ?? []), [...path]]);
    } else if (node.type === "CallExpression") this.dropNaming(node, path.at(-2)!);
    else if (node.type === "ObjectExpression" && this.captures.addedNames.has(node)) {
      const name = this.captures.addedNames.get(node);
      this.edits.wrap(node, `((${name})=>${name}=`, ")()");
    } else if (isFunction(node) || isClass(node)) {
      for (const each of path) if (each !== node && isFunction(each)) this.outer.add(each);
      if (isClass(node)) this.visitClass(node, path);
      else this.visitFunction(node, path);
    }
  }

  private visitFunction(node: AnyFunction, path: Path): void {
    const { text, edits, captures } = this;
    const [parent, { body, params }] = [path.at(-2)!, node];
    const isArrow = node.type === "ArrowFunctionExpression";
    const isMethod = parent.type === "Property" && (parent.method || parent.kind !== "init");
    const name = keptName(parent) ?? node.id?.name ?? ("key" in parent ? keyOf(parent) : "");
    const arrowEnd = isArrow ? text.lastIndexOf("=>", body.start) + 2 : body.start;
    // A method comes with its class, and a function that the script makes once has a name.
    const isClosure =
      parent.type !== "MethodDefinition" && (mayRepeat(path) || captures.of(node).variables.size);
    let opening = captures.lendArguments.has(node) ? `const ${ARGUMENTS}=arguments;` : "";
    const site = isClosure ? this.add(node, node, path, name) : undefined;
    // What an async function returns comes too late.
    const delivery = node.async ? `${ASK}.answer=` : "";
    if (site) opening = `if(${ASK})return ${delivery}${site.answer};${opening}`;
    else if (this.outer.has(node)) {
      const [first] = params;
      const at = first?.type === "Identifier" ? first.end : first?.start;
      edits.insert(at ?? (isArrow ? arrowEnd - 2 : body.start), NOT_ASKED);
    }

    if (node.generator && !node.async) this.visitGenerator(node, path, name, opening);
    else if (body.type === "BlockStatement" && opening) edits.insert(bodyStart(body), opening);
    else if (opening) edits.wrap({ start: arrowEnd, end: node.end }, `{${opening}return(`, ")}");
    if (!site) return;
    const start = isArrow || isMethod ? node.start : text.indexOf("(", node.id?.end ?? node.start);
    const ownName = node.type === "FunctionExpression" ? (node.id?.name ?? "") : "";
    const star = node.generator && node.async ? "*" : "";
    const words = `${node.async ? "async " : ""}${isMethod ? star : `function${star} ${ownName}`}`;
    Object.assign(site.found.info, { head: isArrow ? "" : words, isMethod: isMethod || undefined });
    site.found.placed = edits.wrap({ start, end: node.end }, "", "");
  }

  /**
   * The parameters of a generator that has not started cannot be seen from outside. So the function becomes a plain one
   * that makes the generator from an inner function, which has captured the parameters.
   */
  private visitGenerator(node: AnyFunction, path: Path, name: string, opening: string): void {
    const { text, edits, captures } = this;
    const parent = path.at(-2)!;
    const isMethod = "kind" in parent && (parent.type !== "Property" || parent.method);
    const star = text.indexOf("*", isMethod ? parent.start : node.start);
    edits.replace({ start: star, end: star + 1 }, " ");
    const { found, reference } = this.add(node, node.body, path, name);
    found.body = new Resumable(text, node, this.yields.get(node) ?? [], edits, captures);
    const yields = found.body.yields.map(({ names }) => names);
    Object.assign(found.info, { head: "*", isMethod: true, yields });
    edits.wrap(node.body, `(${FRAME})`, "");
    found.placed = edits.wrap(node.body, "", "");
    const { home } = found.info;
    const prototype = home ? `__proto__:Object.getPrototypeOf(${home}),` : "";
    const key = JSON.stringify(name);
    edits.wrap(
      node.body,
      `{${opening}return ${HOOKS}.generator(${reference},{${prototype}*${key}`,
      `}[${key}])}`,
    );
  }

  /** While `__fpAsk` is set, a class and its instances can be made without running any of their code. */
  private visitClass(node: AnyClass, path: Path): void {
    const { text, edits, captures } = this;
    const members = node.body.body;
    const namers = members.map(
      (each) =>
        each.type === "StaticBlock" &&
        each.body[0]?.type === "ExpressionStatement" &&
        keptName(each.body[0].expression),
    );
    const addedName = captures.addedNames.get(node);
    const classEnd = text.indexOf("class", node.start) + "class".length;
    if (addedName) edits.insert(classEnd, ` ${addedName}`);
    captures.of(node).variables.delete("this");
    const { found, reference } = this.add(
      node,
      node,
      path,
      namers.find(Boolean) || (node.id?.name ?? ""),
    );
    const privates = members.filter((each) => keyOf(each).startsWith("#"));
    const isStatic = (each: AnyNode): boolean => "static" in each && each.static;
    const fields = privates.filter(({ type }) => type === "PropertyDefinition");
    const isBranded = !privates.every(isStatic);
    const isLocal = mayRepeat(path);
    Object.assign(found.info, { isClass: true, isLocal: isLocal || undefined });
    if (hasPrivates(node)) {
      found.info.privates = {
        fields: fields.filter((each) => !isStatic(each)).map(keyOf),
        statics: fields.filter(isStatic).map(keyOf),
        isBranded,
      };
    }
    const evaluator = hasPrivates(node) ? `,${EVALUATOR}` : "";
    edits.insert(node.body.start + 1, `static{${HOOKS}.type(this,${reference}${evaluator})}`);
    if (isLocal && node.superClass) edits.wrap(node.superClass, `(${ASK}?${ASK}.base:(`, "))");
    members.forEach((member, at) => {
      if (member.type === "PropertyDefinition") {
        if (member.value && (member.static ? isLocal : isBranded))
          edits.wrap(member.value, `${ASK}?void 0:(`, ")");
      } else if (member.type === "StaticBlock") {
        // V8 takes a renamed class for a dictionary, which slows each `new`, until the class is something's prototype.
        if (namers[at]) return edits.insert(member.end - 1, ";(class extends this{})");
        if (!isLocal || member.body.length === 0) return;
        edits.wrap({ start: member.body[0].start, end: member.end - 1 }, `if(!${ASK}){`, "}");
      } else if (member.kind === "constructor" && isBranded) {
        const leave = node.superClass ? "{super();return}" : "return;";
        edits.insert(bodyStart(member.value.body), `if(${ASK})${leave}`);
      }
    });
    found.placed = edits.wrap(node, "", "");
  }

  /** `reference` has the arguments by which a hook learns of the site and its variables, and `answer` is what a closure gives. */
  private add(
    node: AnyNode,
    capturer: AnyNode,
    path: Path,
    name: string,
  ): { found: FoundSite; reference: string; answer: string } {
    const { captures } = this;
    const { variables, home, within } = captures.of(capturer);
    const isMutable = (key: string): number => Number(captures.isMutable(variables.get(key)));
    const names = [...variables.keys()].sort((a, b) => isMutable(b) - isMutable(a));
    const mutable = names.filter(isMutable).length;
    const isWritable = (at: number): boolean => at < mutable;
    const info = { owner: ownerOf(path), name, head: "", captures: names, mutable, home, within };
    const found = {
      node,
      info,
      placed: node,
      repeater: path.findLast((each) => each !== node && (isFunction(each) || isLoop(each))),
      variables: [...variables.values()].filter((each) => !!each),
    };
    const spelled = names.map((key) => captures.spelling(key, variables.get(key)));
    const index = this.list.push(found) - 1;
    const id = `"${this.hash}",${index}`;
    return {
      found,
      reference: `${id},${accessorFor(spelled, isWritable)}`,
      answer: accessorFor(spelled, isWritable, `[${HOOKS},${id}]`),
    };
  }

  /** esbuild's `__name` takes many times as long as making the function, and the language gives most names by itself. */
  private dropNaming(call: CallExpression, parent: AnyNode): void {
    const [name, [target]] = [keptName(call), call.arguments];
    if (name === undefined) return;
    const [before, after] = [
      { start: call.start, end: target.start },
      { start: target.end, end: call.end },
    ];
    if ([before, after].some(({ start, end }) => this.text.slice(start, end).includes("\n")))
      return;
    if (target.type === "Identifier" && target.name === name) return this.edits.replace(call, "0");
    if (!isFunction(target) || target.id) return;
    const key = JSON.stringify(name);
    const holder = parent.type === "VariableDeclarator" && parent.id;
    const isNamed = holder
      ? holder.type === "Identifier" && holder.name === name
      : parent.type === "Property" && keyOf(parent) === name;
    this.edits.replace(before, isNamed ? "(" : `({${key}:`);
    this.edits.replace(after, isNamed ? ")" : `}[${key}])`);
  }
}

/** The source of a function that runs code where it stands, which is how a site's text is made into a closure again. Its name lets a debugger hide its scope. */
export const EVALUATOR = `function ${HOOKS}Run(${HOOKS}Code){return eval(${HOOKS}Code)}`;

/** Whether the node at the end of a path may be run more than once, or after the script has loaded. */
function mayRepeat(path: Path): boolean {
  return path.some(
    (node, at) =>
      at < path.length - 1 &&
      (isFunction(node) || isLoop(node) || (node.type === "PropertyDefinition" && !node.static)),
  );
}

/** The module-level variable in whose declaration a path ends. */
function ownerOf([, statement, declarator]: Path): string {
  const { id } = (statement.type === "VariableDeclaration" ? declarator : statement) as AnyFunction;
  return id?.type === "Identifier" ? id.name : "";
}
