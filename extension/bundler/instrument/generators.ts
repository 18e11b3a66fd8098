// Makes a generator resumable from data. It stays a native generator, and each `yield` tells its frame where it stands and
// what its variables are. To go on from a snapshot, the body is run again with `frame.to` set to that `yield`, which skips
// all the code on the way there:
//
//     const n = 3;                      let n; if (!frame.to) { n = 3; }
//     while (alive()) {         ->      while (frame.to || alive()) {
//       fire(n);                          if (!frame.to) { fire(n); }
//       yield;                            yield frame.at(1, (i, value) => n);
//     }                                 }
//
// simulation/scope/generators.ts has the frame.
import type { AnyNode, TryStatement, VariableDeclaration, YieldExpression } from "acorn";
import { ancestor } from "acorn-walk";
import { HOOKS } from "../../protocol/instrumented";
import type { Captures } from "./captures";
import type { Edits } from "./edits";
import { accessorFor, contains, isFunction, isLoop, keyOf } from "./syntax";
import type { AnyFunction, Path, Range, Variable } from "./syntax";

export const FRAME = `${HOOKS}Frame`;

/** The frame holds the value of the last `return` under this number, for a `finally` that yields. */
const RETURNED = 0;

export interface Yield {
  node: YieldExpression;
  path: Path;
  /** The variables that are in scope there. */
  locals: Variable[];
  /** As in `SiteInfo`. */
  names: string[] | null;
}

export class Resumable {
  /** In the order of the source. The first is number 1. */
  readonly yields: Yield[];
  /** By its number, what each value comes from that the frame holds across a `yield`. */
  readonly held: Range[];
  private notesReturns = false;

  constructor(
    private readonly text: string,
    private readonly generator: AnyFunction,
    paths: Path[],
    private readonly edits: Edits,
    private readonly captures: Captures,
  ) {
    this.held = [generator.body];
    this.yields = paths
      .map((path) => ({ path, node: path.at(-1) as YieldExpression }))
      .sort((a, b) => a.node.start - b.node.start)
      .map((each) => ({ ...each, locals: this.localsIn(each.path), names: null }));
    this.reach(generator.body, []);
    // One that was not reached stands where the code cannot be skipped, as in a default value. It still says where it is.
    for (const { node, names } of this.yields) if (!names) this.announce(node, undefined);
  }

  /** Lets a run that skips get to each `yield` within a node. `held` are the values that the frame has by then. */
  private reach(node: AnyNode | null | undefined, held: number[]): void {
    if (!node || !this.numbersIn(node)) return;
    const { edits } = this;
    switch (node.type) {
      case "BlockStatement":
        edits.insert(node.start + 1, this.declare(node));
        return this.reachAmong(node.body, held);
      case "VariableDeclaration":
        this.reachInTurn(node.declarations, held);
        return this.undeclare(node);
      case "VariableDeclarator":
        return this.reach(node.init, held);
      case "SequenceExpression":
        return this.reachInTurn(node.expressions, held);
      case "ExpressionStatement":
        return this.reach(node.expression, held);
      case "ReturnStatement":
      case "ThrowStatement":
      case "UnaryExpression":
        return this.reach(node.argument, held);
      case "LabeledStatement":
        return this.reach(node.body, held);
      case "IfStatement":
      case "ConditionalExpression":
        for (const part of [node.test, node.consequent, node.alternate]) this.reach(part, held);
        return this.unlessSkipped(node.test, this.runs(node.consequent));
      case "LogicalExpression": {
        for (const part of [node.left, node.right]) this.reach(part, held);
        return this.unlessSkipped(node.left, { "&&": "1", "||": "0", "??": "null" }[node.operator]);
      }
      case "WhileStatement":
      case "DoWhileStatement":
      case "ForStatement":
        for (const part of [node.test, node.body]) this.reach(part, held);
        if (node.test) this.unlessSkipped(node.test, "1");
        if (node.type === "DoWhileStatement") this.guard(node.body);
        if (node.type === "ForStatement" && node.init) this.reachInit(node, node.init, held);
        return;
      case "ForInStatement":
      case "ForOfStatement": {
        const { left, right, body } = node;
        if (left.type !== "VariableDeclaration") return;
        if (left.kind === "const") edits.replace({ ...left, end: left.start + 5 }, "let  ");
        const at = this.text.indexOf("in", left.end);
        if (node.type === "ForInStatement") edits.replace({ start: at, end: at + 2 }, "of");
        this.reach(right, held);
        return this.reach(body, [
          ...held,
          this.iterate(right, node, node.type === "ForInStatement"),
        ]);
      }
      case "SwitchStatement":
        // A run that skips switches on the frame itself, which only the case with its `yield` equals.
        this.reach(node.discriminant, held);
        this.unlessSkipped(node.discriminant, FRAME);
        for (const each of node.cases) {
          const isHere = this.numbersIn(each) ? `${this.runs(each)}&&${FRAME}` : "0";
          if (each.test) edits.wrap(each.test, `(${FRAME}.to?${isHere}:(`, "))");
          this.reachAmong(each.consequent, held);
        }
        return void edits.wrap(node, `{${this.declare(node)}`, "}");
      case "TryStatement":
        return this.reachTry(node, held);
      case "YieldExpression":
        this.reach(node.argument, held);
        return this.announce(node, held);
      default:
        return this.reachOperands(node, held);
    }
  }

  /** The statements between those with a `yield` are skipped together. */
  private reachAmong(statements: AnyNode[], held: number[]): void {
    const last = statements.findLastIndex((each) => this.numbersIn(each));
    let plain: Range | undefined;
    statements.forEach((statement, at) => {
      const hasYield = !!this.numbersIn(statement);
      if (hasYield) this.reach(statement, held);
      else if (statement.type === "VariableDeclaration") this.undeclare(statement);
      if (statement.type === "ClassDeclaration")
        this.edits.wrap(statement, `${statement.id!.name}=`, ";");
      if (hasYield || statement.type === "FunctionDeclaration") {
        if (plain) this.guard(plain);
        if (hasYield && at < last) this.guard(statement);
        plain = undefined;
      } else if (at < last) plain = { start: plain?.start ?? statement.start, end: statement.end };
    });
  }

  private reachInTurn(steps: AnyNode[], held: number[]): void {
    for (const step of steps) this.reach(step, held);
    for (const step of steps.slice(0, -1)) this.unlessSkipped(step, "0");
  }

  private reachInit(loop: AnyNode, init: AnyNode, held: number[]): void {
    if (init.type !== "VariableDeclaration") this.reach(init, held);
    else {
      this.reachInTurn(init.declarations, held);
      this.undeclare(init);
    }
    this.unlessSkipped(init, "0");
    const names = this.variablesOf(loop).map(({ name }) => name);
    if (names.length > 0) this.edits.wrap(init, `let ${names},${HOOKS}Begun=`, "");
  }

  private reachTry(node: TryStatement, held: number[]): void {
    const { edits } = this;
    const { block, handler, finalizer } = node;
    const skipsTo = (part: Range): string => `${FRAME}.to&&${this.runs(part)}`;
    if (handler && this.numbersIn(handler.body))
      edits.insert(block.start + 1, `if(${skipsTo(handler)})throw ${FRAME}.anything;`);
    this.reach(block, held);
    this.reach(handler?.body, held);
    const tried = { start: node.start, end: (handler ?? block).end };
    if (!finalizer || !this.numbersIn(finalizer) || this.jumpsOutOf(node, tried)) return;
    // After the `finally`, the generator goes on, returns or throws. The frame holds which of those it is.
    const way = this.hold(node);
    edits.wrap(
      tried,
      `try{if(${skipsTo(finalizer)}){if(${FRAME}.returns(${way}))return ${FRAME}.get(${RETURNED})}` +
        `else{${FRAME}.set(${way},true);`,
      `${handler ? "" : "finally{}"}${FRAME}.set(${way},false)}}` +
        `catch(${HOOKS}Thrown){${FRAME}.set(${way},[${HOOKS}Thrown]);throw ${HOOKS}Thrown}`,
    );
    this.reach(finalizer, [...new Set([...held, RETURNED, way])]);
    if (this.notesReturns) return;
    this.notesReturns = true;
    ancestor(this.generator.body, {
      ReturnStatement: ({ argument, start, end }, _, path) => {
        if (!argument || (path as Path).some(isFunction)) return;
        const value = {
          start: start + "return".length,
          end: end - Number(this.text[end - 1] === ";"),
        };
        edits.wrap(value, ` ${FRAME}.set(${RETURNED},(`, "))");
      },
    });
  }

  /** Whether a `break` or a `continue` leaves this part of a `try`. */
  private jumpsOutOf(node: TryStatement, part: Range): boolean {
    let jumps = false;
    const check = (jump: AnyNode & { label?: AnyNode | null }, _: unknown, path: unknown): void => {
      const isTarget = (outer: AnyNode): boolean =>
        jump.label
          ? outer.type === "LabeledStatement" && outer.label.name === this.source(jump.label)
          : isLoop(outer) || (outer.type === "SwitchStatement" && jump.type === "BreakStatement");
      jumps ||= contains(part, jump) && !(path as Path).some(isTarget);
    };
    ancestor(node, { BreakStatement: check, ContinueStatement: check });
    return jumps;
  }

  /** In `hit(roll(), yield)`, the frame holds what `roll()` gave. */
  private reachOperands(node: AnyNode, held: number[]): void {
    const operands = this.operandsOf(node);
    const last = operands.findLastIndex((each) => this.numbersIn(each));
    if (last < 0) return;
    const values = operands.slice(0, last).map((operand) => {
      this.reach(operand, held);
      if (/^(Literal|ThisExpression|Super)$/.test(operand.type)) return this.source(operand);
      const number = this.hold(operand);
      held = [...held, number];
      if (operand.type === "Identifier") this.captures.spellOut(operand);
      this.edits.wrap(operand, ` ${FRAME}.set(${number},(`, "))");
      this.unlessSkipped(operand, `${FRAME}.get(${number})`);
      return `${FRAME}.get(${number})`;
    });
    const isCompound = node.type === "AssignmentExpression" && node.operator !== "=";
    if (!isCompound || operands[last] !== node.right) return this.reach(operands[last], held);

    // `a.b += yield` reads `a.b` first, and so becomes `a.b = held(a.b) + (yield)`.
    const { left, right, operator } = node;
    const number = this.hold(left);
    this.reach(right, [...held, number]);
    const variable = this.captures.variableAt.get(left) ?? undefined;
    const target =
      left.type === "MemberExpression"
        ? values[0] + (left.computed ? `[${values[1]}]` : `.${keyOf(left)}`)
        : this.captures.spelling(this.source(left), variable);
    const start = this.text.lastIndexOf(operator, right.start);
    const end = start + operator.length;
    const read = `(${FRAME}.to?${FRAME}.get(${number}):${FRAME}.set(${number},${target}))`;
    this.edits.replace({ start, end }, "=");
    this.edits.wrap({ start: end, end: node.end }, `${read}${operator.slice(0, -1)}(`, ")");
  }

  /** The parts of an expression, in the order in which they are worked out. It is empty for one that cannot be resumed. */
  private operandsOf(node: AnyNode): AnyNode[] {
    const valuesOf = (items: (AnyNode | null)[]): AnyNode[] =>
      items.flatMap((item) => (item?.type === "SpreadElement" ? item.argument : (item ?? [])));
    switch (node.type) {
      case "BinaryExpression":
        return node.left.type === "PrivateIdentifier" ? [node.right] : [node.left, node.right];
      case "MemberExpression":
        return node.computed ? [node.object, node.property] : [node.object];
      case "ArrayExpression":
        return valuesOf(node.elements);
      case "TemplateLiteral":
        return node.expressions;
      case "ObjectExpression":
        return node.properties.flatMap((each) =>
          each.type === "SpreadElement"
            ? each.argument
            : [
                each.computed ? [each.key] : [],
                each.method || each.kind !== "init" ? [] : each.value,
              ].flat(),
        );
      case "CallExpression":
      case "NewExpression": {
        const { callee } = node;
        if (callee.type === "MemberExpression")
          return [...this.operandsOf(callee), ...valuesOf(node.arguments)];
        // A function of the module is not held, so that the call gets its new code.
        const variable = this.captures.variableAt.get(callee);
        const isOfModule =
          callee.type === "SequenceExpression"
            ? !this.numbersIn(callee)
            : callee.type === "Identifier" &&
              (!variable || variable.scope === this.captures.topScope);
        return valuesOf(isOfModule ? node.arguments : [callee, ...node.arguments]);
      }
      case "AssignmentExpression": {
        const { left, right, operator } = node;
        if (/^(&&|\|\||\?\?)=$/.test(operator)) return [];
        return left.type === "MemberExpression" ? [...this.operandsOf(left), right] : [right];
      }
      default:
        return [];
    }
  }

  /** Has a `yield` tell its frame that it has been reached. Without `held`, it cannot be resumed. */
  private announce(node: YieldExpression, held: number[] | undefined): void {
    const at = this.yields.findIndex((each) => each.node === node);
    const names = this.yields[at].locals.map(({ name }) => name);
    const call = ` ${FRAME}.at(${at + 1},${accessorFor(names)}`;
    const { argument } = node;
    const delegate = node.delegate ? [this.iterate(argument!, node, false)] : [];
    if (held) this.yields[at].names = [...names, ...[...held, ...delegate].map((n) => `(${n})`)];
    if (!argument) return this.edits.replace(node, `yield${call})`);
    if (!node.delegate) this.unlessSkipped(argument, "0");
    this.edits.wrap(argument, `${call},`, ")");
  }

  /** Has the frame hold the iterator of an expression. A native one cannot be copied, so it is told what that would come from. */
  private iterate(source: AnyNode, user: AnyNode, isForIn: boolean): number {
    const number = this.hold(user);
    let [range, method]: [Range, string] = [source, isForIn ? "in" : ""];
    if (!isForIn && source.type === "CallExpression" && source.arguments.length === 0) {
      const { callee, start, end } = source;
      const isPlain = !this.text.startsWith("super", start);
      if (
        isPlain &&
        /^(keys|values|entries)$/.test(keyOf(callee)) &&
        this.text[callee.end - 1] !== "]"
      ) {
        [range, method] = [{ start, end: this.text.lastIndexOf(".", callee.end) }, keyOf(callee)];
        this.edits.replace({ start: range.end, end }, "");
      }
    }
    this.unlessSkipped(range, "0");
    this.edits.wrap(source, ` ${FRAME}.iterate(${number},"${method}",`, ")");
    return number;
  }

  /** Declares a block's variables at its start, so that the statements which give them their values can be skipped. */
  private declare(block: AnyNode): string {
    const variables = this.variablesOf(block === this.generator.body ? this.generator : block);
    return variables
      .filter(({ defs }) => defs.every(({ type }) => type !== "FunctionName"))
      .map(
        ({ name, defs }) =>
          `${(defs[0].parent as VariableDeclaration | null)?.kind === "var" ? "var" : "let"} ${name};`,
      )
      .join("");
  }

  /** Turns `const a = 1, { b } = c` into `void (a = 1, { b } = c)`. */
  private undeclare({ start, kind, declarations }: VariableDeclaration): void {
    this.edits.replace({ start, end: start + kind.length }, "void(");
    this.edits.wrap({ start: start + kind.length, end: declarations.at(-1)!.end }, "", ")");
  }

  private localsIn(path: Path): Variable[] {
    return path.slice(path.indexOf(this.generator)).flatMap((node) => this.variablesOf(node));
  }

  private variablesOf(node: AnyNode): Variable[] {
    const variables = this.captures.scopeOf.get(node)?.variables ?? [];
    return variables.filter(({ defs }) => defs.length > 0 && defs[0].type !== "Parameter");
  }

  private hold(source: Range): number {
    return this.held.push(source) - 1;
  }

  private guard(statements: Range): void {
    this.edits.wrap(statements, ` if(${this.runs(statements)}){`, "}");
  }

  private unlessSkipped(expression: Range, instead: string): void {
    this.edits.wrap(expression, ` (${this.runs(expression)}?(`, `):${instead})`);
  }

  /** The source of a test of whether this code is to run: nothing is being skipped, or the `yield` to go to is in it. */
  private runs(range: Range): string {
    const numbers = this.numbersIn(range);
    return numbers ? `${FRAME}.runs(${numbers})` : `!${FRAME}.to`;
  }

  /** The numbers of the first and the last `yield` in a range. */
  private numbersIn(range: Range): [number, number] | undefined {
    const isInside = ({ node }: Yield): boolean => contains(range, node);
    const first = this.yields.findIndex(isInside);
    return first < 0 ? undefined : [first + 1, this.yields.findLastIndex(isInside) + 1];
  }

  private source({ start, end }: Range): string {
    return this.text.slice(start, end);
  }
}
