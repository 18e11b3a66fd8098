import type { AnyNode, Class, Function as FunctionNode } from "acorn";
import type { Scope as AnalyzedScope } from "eslint-scope";

export type Reference = AnalyzedScope["through"][number];
export type Scope = Reference["from"];

/** A node and the nodes that it lies in, outermost first. */
export type Path = AnyNode[];

/** Replaces a range of the text. */
export type Edit = [start: number, end: number, text: string];

/** The name by which a script calls the hooks in simulation/scope/hooks.ts. */
export const HOOKS = "__fp";

export function isFunction(node: AnyNode): node is AnyNode & FunctionNode {
  return /^(Function(Declaration|Expression)|ArrowFunctionExpression)$/.test(node.type);
}

export function isClass(node: AnyNode): node is AnyNode & Class {
  return node.type === "ClassDeclaration" || node.type === "ClassExpression";
}

/** The `b` of `a.b`, or "" for any other node. */
export function memberName(node: AnyNode): string {
  if (node.type !== "MemberExpression" || node.computed) return "";
  return node.property.type === "Identifier" ? node.property.name : "";
}

/** Where a statement can be put first in a block, which is after its directives. */
export function bodyStart(block: AnyNode): number {
  const statements = block.type === "BlockStatement" ? block.body : [];
  return statements.findLast((statement) => "directive" in statement)?.end ?? block.start + 1;
}

/** The index of the node that gives `this` its meaning at the end of a path, or -1. */
export function ownerOfThis(path: Path): number {
  return path.findLastIndex(({ type }) => /^(Function|PropertyDefinition|StaticBlock)/.test(type));
}
