// Finds the fields that an object is given while it is being made, by statements such as `this.hp = 3`.
import type { AnyNode, CallExpression, Property } from "acorn";
import { ancestor } from "acorn-walk";
import { isClass, isFunction, keyOf, type AnyClass, type Path } from "./syntax";

/** The place where a field is assigned to, and its value. The value is false if it may differ from one object to the next. */
export type Assignment = [member: AnyNode, value: AnyNode | false];

const expressionOf = (statement: AnyNode): AnyNode | undefined =>
  statement.type === "ExpressionStatement" ? statement.expression : undefined;

/** Whether a node is `this.name`, or `variable.name`. */
function isMemberOf(node: AnyNode, variable?: string): boolean {
  if (node.type !== "MemberExpression" || !keyOf(node)) return false;
  const { object } = node;
  return variable
    ? object.type === "Identifier" && object.name === variable
    : object.type === "ThisExpression";
}

/** The fields of the literals in `Object.assign(this, { x, hp: 3 })`. */
function copiedToThis({ callee, arguments: [target, ...sources] }: CallExpression): Property[] {
  if (
    !isMemberOf(callee, "Object") ||
    keyOf(callee) !== "assign" ||
    target?.type !== "ThisExpression"
  )
    return [];
  return sources
    .flatMap((source) => (source.type === "ObjectExpression" ? source.properties : []))
    .filter((property): property is Property => !!keyOf(property));
}

/** What a constructor assigns to `this`, and what the methods of its class do that it calls. */
export function assignedByConstructor({ body: { body: members } }: AnyClass): Assignment[] {
  const found: Assignment[] = [];
  const methods = new Map(
    members.flatMap((member) =>
      member.type === "MethodDefinition" &&
      !member.static &&
      /^(constructor|method)$/.test(member.kind)
        ? [[keyOf(member), member.value.body]]
        : [],
    ),
  );
  const follow = (name: string, isAlwaysRun: boolean): void => {
    const body = methods.get(name);
    if (!body) return;
    methods.delete(name);
    let hasReturned = false;
    /** `path` begins with the method's body, so that of a statement's own expression has three nodes. */
    const visit = (node: AnyNode, _: unknown, path: Path): void => {
      if (path.some((outer) => isFunction(outer) || isClass(outer))) return;
      const isSure =
        isAlwaysRun && !hasReturned && path.length === 3 && path[1].type === "ExpressionStatement";
      if (node.type === "ReturnStatement") hasReturned = true;
      else if (node.type === "CallExpression" && isMemberOf(node.callee))
        follow(keyOf(node.callee), isSure);
      else if (node.type === "CallExpression")
        for (const property of copiedToThis(node)) found.push([property, isSure && property.value]);
      else if (node.type === "AssignmentExpression" && isMemberOf(node.left))
        found.push([node.left, isSure && node.operator === "=" && node.right]);
    };
    ancestor(body, { ReturnStatement: visit, CallExpression: visit, AssignmentExpression: visit });
  };
  follow("constructor", true);
  return found;
}

/** What is assigned to the literal at the end of `path` by the statements right after it: `const foe = { x }; foe.hp = 3;`. */
export function assignedAfter(path: Path): Assignment[] {
  const [block, declaration, declarator] = path.slice(-4);
  if (block.type !== "BlockStatement" || declarator?.type !== "VariableDeclarator") return [];
  if (declarator.id.type !== "Identifier") return [];
  const found: Assignment[] = [];
  const statements: AnyNode[] = block.body;
  for (let at = statements.indexOf(declaration) + 1; at > 0 && at < statements.length; at++) {
    const step = expressionOf(statements[at]);
    if (step?.type !== "AssignmentExpression" || !isMemberOf(step.left, declarator.id.name)) break;
    found.push([step.left, step.operator === "=" && step.right]);
  }
  return found;
}
