// Translates between the author's terms and those of the instrumented script, in expressions and in values.
import { parse, type AnyNode, type Identifier } from "acorn";
import { ancestor } from "acorn-walk";
import type { ScriptNames } from "../../node/script-names";
import { HOOKS, NOT_ASKED } from "../../protocol/instrumented";
import { stemOf } from "../../simulation/scope/variables";

/** The class of the box in which a restored closure has a variable that it shares. */
export const BOX = "SharedVariable";

function isBox(value: string): string {
  return `${value}?.constructor?.name === "${BOX}"`;
}

/** The debugger's settings that show a box as the value in it. They run in the game's process. */
export const SHOW_BOXES = {
  customDescriptionGenerator: `function (usual) {
    if (!(${isBox("this")})) return usual;
    const { value } = this;
    if (typeof value === "string") return "'" + value + "'";
    if (Array.isArray(value)) return "(" + value.length + ") […]";
    return Object(value) === value ? (value.constructor?.name ?? "Object") + " {…}" : String(value);
  }`,
  customPropertiesGenerator: `function () { return ${isBox("this")} ? (this.value ?? 0) : this; }`,
};

/** Turns an expression that is meant for a file, such as `total + hits`, into the script's `total2 + hits.value`. */
export function toScript(expression: string, names: ScriptNames, file: string): string {
  const edits: [start: number, end: number, text: string][] = [];
  const visit = ({ name, start, end }: Identifier, path: AnyNode[], isPattern: boolean): void => {
    const parent = path.at(-2)!;
    const isAssigned = isPattern
      ? parent.type === "AssignmentExpression"
      : parent.type === "UpdateExpression";
    let text = names.renamed.get(file)?.get(name);
    // Whether it is in a box depends on the closure, so the expression finds that out as it runs.
    if (!text && names.shared.has(stemOf(name))) {
      const asBox = `{ get value() { return ${name} }, set value(${HOOKS}) { ${name} = ${HOOKS} } }`;
      if (isAssigned) text = `(${isBox(name)} ? ${name} : ${asBox}).value`;
      else if (!isPattern) text = `(${isBox(name)} ? ${name}.value : ${name})`;
    }
    const key = parent.type === "Property" && parent.shorthand ? `${name}: ` : "";
    if (text) edits.push([start, end, key + text]);
  };
  try {
    ancestor(parse(expression, { ecmaVersion: "latest", checkPrivateFields: false }), {
      Identifier: (node, _, path) => visit(node, path as AnyNode[], false),
      Pattern: (node, _, path) =>
        node.type === "Identifier" && visit(node, path as AnyNode[], true),
    });
  } catch {
    // The debugger reports the syntax error.
    return expression;
  }
  for (const [start, end, text] of edits.sort((a, b) => b[0] - a[0]))
    expression = expression.slice(0, start) + text + expression.slice(end);
  return expression;
}

/** esbuild calls a class `_Foe` if its body refers to `Foe`. */
export function withOwnClassNames(text: string): string {
  return text
    .replace(/(?<=^|: |^class |^new )_(?=\p{Lu})/gu, "")
    .replace(/\bGameGenerator( \{#frame: \w+\})?/g, "Generator");
}

/** The debugger describes a function by its whole text, which is instrumented. This keeps the head, as in `(foe) => {…}`. */
export function describeValue(value: string, type: string = ""): string {
  if (type === "string") return value;
  const text = value.replaceAll(NOT_ASKED, "");
  const isLong = type.endsWith("Function") && (text.includes(HOOKS) || text.includes("\n"));
  const [head] = (isLong && /^class\b[^{]*?(?= ?\{)|^.*?(=>|\)(?= ?\{))/s.exec(text)) || [];
  return withOwnClassNames(head ? `${head} {…}` : text);
}
