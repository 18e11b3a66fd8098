import type { AnyNode, Class, Function as FunctionNode } from "acorn";
import type { Scope as AnalyzedScope } from "eslint-scope";

export type Scope = AnalyzedScope["through"][number]["from"];
export type Variable = Scope["variables"][number];

/** A node and the nodes that it lies in, outermost first. */
export type Path = AnyNode[];

export interface Range {
  start: number;
  end: number;
}

export type AnyFunction = AnyNode & FunctionNode;
export type AnyClass = AnyNode & Class;

export function isFunction(node: AnyNode): node is AnyFunction {
  const { type } = node;
  return (
    type === "ArrowFunctionExpression" ||
    type === "FunctionExpression" ||
    type === "FunctionDeclaration"
  );
}

export function isClass(node: AnyNode): node is AnyClass {
  return node.type === "ClassDeclaration" || node.type === "ClassExpression";
}

/** An async generator is left as it is, since it waits for promises. */
export function isGenerator(node: AnyNode | undefined): node is AnyFunction {
  return !!node && isFunction(node) && node.generator && !node.async;
}

export function isLoop({ type }: AnyNode): boolean {
  return /^(For(In|Of)?|(Do)?While)Statement$/.test(type);
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The `b` of `a.b`, `a["b"]` and `{ b: 1 }`, or the `#b` of `a.#b`. It is "" for a computed key and for any other node. */
export function keyOf(node: AnyNode | null | undefined): string {
  const key = node?.type === "MemberExpression" ? node.property : node && "key" in node && node.key;
  if (!key) return "";
  if (key.type === "Literal") return String(key.value);
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" && !(node as { computed?: boolean }).computed ? key.name : "";
}

/** Where a statement can be put first in a block, which is after its directives. */
export function bodyStart(block: AnyNode): number {
  const statements = block.type === "BlockStatement" ? block.body : [];
  return statements.findLast((statement) => "directive" in statement)?.end ?? block.start + 1;
}

/** The name that esbuild gives a function in `__name(() => {}, "jump")`. Undefined for any other node. */
export function keptName(node: AnyNode | undefined): string | undefined {
  if (node?.type !== "CallExpression" || node.callee.type !== "Identifier") return undefined;
  const name = node.arguments[1];
  return /^__name\d*$/.test(node.callee.name) && name?.type === "Literal"
    ? String(name.value)
    : undefined;
}

/** The source of a function that reads one of these variables by its index, and assigns to a mutable one. For any other index it gives `otherwise`. */
export function accessorFor(
  names: string[],
  isMutable: (at: number) => boolean = () => true,
  otherwise?: string,
): string {
  const cases = names.map(
    (name, at) => `case ${at}:return ${isMutable(at) ? `__v?${name}=__v[0]:` : ""}${name};`,
  );
  if (otherwise) cases.push(`default:return${otherwise}`);
  return cases.length > 0 ? `(__i,__v)=>{switch(__i){${cases.join("")}}}` : "null";
}
