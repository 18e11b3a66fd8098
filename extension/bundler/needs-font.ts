// Decides whether an export carries the large font.
import { parse, type AnyNode, type Function as FunctionNode } from "acorn";
import { fullAncestor } from "acorn-walk";
import { needsLargeFont } from "../engine/graphics/text/own-font";

/** Whether a text has a letter that only the large font can draw. */
export function hasLargeLetters(text: string): boolean {
  return [...new Set(text.normalize().match(/[^\0-\x7f]/gu))].some(needsLargeFont);
}

const nameOf = (node: AnyNode | null | undefined): unknown =>
  node?.type === "Identifier" ? node.name : node?.type === "Literal" ? node.value : undefined;

/** esbuild numbers a name that it has met before. */
const isInputName = (node: AnyNode | undefined): boolean => /^input\d*$/.test(String(nameOf(node)));

const isInput = (node: AnyNode | null | undefined): boolean =>
  isInputName(node?.type === "MemberExpression" ? node.property : (node ?? undefined));

/**
 * Whether a script has such a letter in a string, or may draw what a player types. It is sure of the second where it
 * sees `input.text`. Where the input goes on under another name, any field called `text` might be that.
 */
export function scriptNeedsFont(code: string): boolean {
  const program = parse(code, { ecmaVersion: "latest", allowReturnOutsideFunction: true });
  const functions = new Map<unknown, FunctionNode>(
    program.body.flatMap((node) =>
      node.type === "FunctionDeclaration" ? [[node.id.name, node]] : [],
    ),
  );
  let strings = "";
  const found = { typedText: false, anyText: false, renamedInput: false };
  const notePattern = (pattern: AnyNode, isOfInput: boolean): void => {
    for (const field of pattern.type === "ObjectPattern" ? pattern.properties : []) {
      if (field.type !== "Property") continue;
      if (nameOf(field.key) === "text") found[isOfInput ? "typedText" : "anyText"] = true;
      if (nameOf(field.key) !== "input" || isInputName(field.value)) continue;
      if (field.value.type === "ObjectPattern") notePattern(field.value, true);
      else found.renamedInput = true;
    }
  };

  fullAncestor(program, (node, _, ancestors) => {
    const parent = ancestors.at(-2) as AnyNode | undefined;
    if (node.type === "Literal" && typeof node.value === "string") strings += node.value;
    if (node.type === "TemplateElement") strings += node.value.cooked;
    if (node.type === "ObjectPattern")
      notePattern(node, parent?.type === "VariableDeclarator" && isInput(parent.init));
    const isCalled = parent?.type === "CallExpression" && parent.callee === node;
    if (node.type === "MemberExpression" && nameOf(node.property) === "text" && !isCalled) {
      found[isInput(node.object) ? "typedText" : "anyText"] = true;
    }
    if (parent && isInput(node) && !keepsName(node, parent, functions)) found.renamedInput = true;
  });
  return found.typedText || (found.anyText && found.renamedInput) || hasLargeLetters(strings);
}

/** Whether this use of the input gives it no other name. */
function keepsName(node: AnyNode, parent: AnyNode, functions: Map<unknown, FunctionNode>): boolean {
  switch (parent.type) {
    case "CallExpression":
      return isInputName(
        functions.get(nameOf(parent.callee))?.params[parent.arguments.indexOf(node as never)],
      );
    case "VariableDeclarator":
      return parent.id.type === "ObjectPattern" || isInputName(parent.id);
    case "Property":
      return isInputName(parent.key);
    case "ArrowFunctionExpression":
      return parent.body !== node;
    default:
      return /^(MemberExpression|ObjectPattern|FunctionDeclaration|FunctionExpression)$/.test(
        parent.type,
      );
  }
}
