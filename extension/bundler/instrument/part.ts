// Instruments one file's part of a bundle. The result depends on nothing else, so a build can reuse it.
import { createHash } from "node:crypto";
import { parse, type AnyNode, type Property, type Token } from "acorn";
import { fullAncestor } from "acorn-walk";
import {
  HOOKS,
  type ModuleVariable,
  type Outline,
  type PartCode,
} from "../../protocol/instrumented";
import { ASSET_NAME } from "../asset-modules";
import { Captures } from "./captures";
import { Edits } from "./edits";
import { Outliner, quote } from "./outline";
import { Sites } from "./sites";
import {
  accessorFor,
  bodyStart,
  isFunction,
  keptName,
  keyOf,
  type Path,
  type Scope,
} from "./syntax";

export interface InstrumentedPart {
  code: string;
  shifts: number[];
  hash: string;
  /** Its `PartCode` as JSON. */
  json: string;
  /** Its module-level variables, with where each is declared in the original text. */
  declared: { name: string; at: number }[];
  /** The statement that shows those variables to the runtime. It belongs at the script's end. */
  registration: string;
  outline?: Outline;
}

/** Throws if the text does not parse. A reload follows the edits of the game's own code. That of an export, or of an asset's module, is fixed. */
export function instrumentPart(text: string, use: "own" | "library" | "fixed"): InstrumentedPart {
  const tokens: Token[] = [];
  const onToken = use === "own" ? tokens : undefined;
  const program = parse(text, { ecmaVersion: "latest", ranges: true, onToken });
  // A stroke swaps the name of a picture's asset in the script, and must give what a build would.
  const hash = createHash("sha256")
    .update(text.replace(ASSET_NAME, ""))
    .digest("base64url")
    .slice(0, 10);
  const edits = new Edits();
  const captures = new Captures(program, edits);
  const sites = new Sites(text, hash, edits, captures);
  const outliner = use === "own" ? new Outliner(text, captures) : undefined;
  const shapes = new Set<string>();
  /** The top-level statements that call something, and so may draw random numbers. */
  const calling = new Set<AnyNode>();
  // The comment with the file's path would tell a match's guests of the author's folders.
  if (text.startsWith("// ")) edits.replace({ start: 0, end: text.indexOf("\n") }, "");

  fullAncestor(program, (visited, _state, ancestors) => {
    const [node, path] = [visited as AnyNode, ancestors as Path];
    // So would the key of a file that esbuild has wrapped in a function.
    const file =
      node.type === "ObjectExpression" && wrappedFile(path.at(-2), /^__(commonJS|esm)\d*$/);
    if (file) return edits.replace(file.key, "file");
    captures.visit(node, path);
    sites.visit(node, path);
    outliner?.visit(node, path);
    const isCall =
      node.type === "NewExpression" ||
      (node.type === "CallExpression" && keptName(node) === undefined);
    if (outliner && isCall && !path.some(isFunction)) calling.add(path[1]);
    if (node.type === "ObjectExpression") shapes.add(node.properties.map(keyOf).join());
    // Only an Error knows where it was thrown.
    const isPlainThrow =
      node.type === "ThrowStatement" &&
      !/^throw new (Type|Range)?Error\(/.test(text.slice(node.start, node.end));
    if (isPlainThrow) edits.insert(node.start + "throw".length, ` ${HOOKS}.noteThrow(),`);
  });

  for (const statement of calling) {
    const id = statement.type === "VariableDeclaration" && statement.declarations[0].id;
    const name = quote(text.slice((id || statement).start, (id || statement).end));
    const draws = text.slice(statement.start, statement.end).match(/\brandom\b/g)?.length ?? 0;
    edits.insert(statement.start, `${HOOKS}.statement(${JSON.stringify(name)},${draws});`);
  }

  const register = (listed: Declared[], from: number): string => {
    const names = listed.map(({ name }) => name);
    return names.length > 0
      ? `${HOOKS}.file("${hash}",${from},${from + names.length},${accessorFor(names, (at) => !listed[at].isFixed)});`
      : "";
  };
  const own = variablesOf(captures.topScope);
  const [statement] = program.body;
  const call =
    statement?.type === "VariableDeclaration" ? statement.declarations[0].init : undefined;
  const wrapper = wrappedFile(call ?? undefined, /^__commonJS\d*$/)?.value;
  const inner = wrapper && isFunction(wrapper) ? variablesOf(captures.scopeOf.get(wrapper)!) : [];
  if (wrapper && isFunction(wrapper))
    edits.insert(bodyStart(wrapper.body), register(inner, own.length));

  const { code, shifts } = edits.apply(text);
  const declared = [...own, ...inner];
  const described: PartCode = {
    hash,
    variables: declared.map(({ at, isFixed, ...variable }) => variable),
    sites: sites.list.map(({ info, placed }) => ({ ...info, range: [placed.start, placed.end] })),
    shapes: use === "library" ? [...shapes] : undefined,
  };
  const [json, outline] = [JSON.stringify(described), outliner?.finish(tokens, sites.list)];
  return { code, shifts, hash, json, declared, registration: register(own, 0), outline };
}

interface Declared extends ModuleVariable {
  at: number;
  /** Set for a function declaration that nothing assigns to. A large game has thousands, and code to set them would slow each load. */
  isFixed: boolean;
}

function variablesOf(scope: Scope): Declared[] {
  return scope.variables.flatMap(({ name, defs: [definition], references }) => {
    if (!definition) return [];
    const { id, init } = definition.node;
    const writes = references.filter((use) => use.isWrite());
    const isCopied =
      id?.type !== "Identifier" || /^(Identifier|MemberExpression)$/.test(init?.type);
    const isAssigned = writes.some((use) => use.from.variableScope !== scope) || undefined;
    const isAlias = isCopied || isAssigned || writes.length > 1 || undefined;
    const isFixed = definition.type === "FunctionName" && writes.length === 0;
    return { name, at: definition.name.range![0], isAlias, isAssigned, isFixed };
  });
}

/** The method that holds a file's code, as in `__commonJS({ "x.js"(exports) { … } })`. */
function wrappedFile(call: AnyNode | undefined, helper: RegExp): Property | undefined {
  if (call?.type !== "CallExpression" || call.callee.type !== "Identifier") return undefined;
  const [files] = call.arguments;
  const isWrapper = helper.test(call.callee.name) && files.type === "ObjectExpression";
  return isWrapper ? (files.properties[0] as Property) : undefined;
}
