// Reads one file's part of a bundle, and finds what a snapshot could not see there from outside.
import { parse, type AnyNode, type Property } from "acorn";
import { fullAncestor } from "acorn-walk";
import { analyze as analyzeScopes } from "eslint-scope";
import { Closures, type ClosureSite, type OuterUse } from "./closures";
import { Makers } from "./makers";
import { PrivateNames } from "./private-names";
import {
  bodyStart,
  HOOKS,
  isFunction,
  memberName,
  ownerOfThis,
  type Edit,
  type Path,
  type Scope,
} from "./syntax";

export interface Binding {
  name: string;
  /** Where it is declared. */
  at: number;
  /** Whether its value may be another's to name, as in `const FIRST = LEVELS[0]`. */
  isAlias: boolean;
  /** Whether a function assigns to it. */
  isAssigned: boolean;
}

export interface Analysis {
  bindings: Binding[];
  /** A CommonJS file is a function. Its own variables are declared in there, after `at`. */
  commonJs?: { at: number; bindings: Binding[] };
  sites: ClosureSite[];
  outerUses: OuterUse[];
  privateKeys: Map<string, string>;
  /** The source of a list of its literals and classes. */
  makers: string;
  /** Whether a plain function here may be a class of the old sort. Those have a prototype, or use `this`. */
  mayHaveOldClasses: boolean;
  /** The edits that do not depend on the other files. */
  edits: Edit[];
}

/** Throws if the text does not parse. */
export function analyze(text: string, isLibrary: boolean): Analysis {
  const program = parse(text, { ecmaVersion: "latest", ranges: true });
  const scopes = analyzeScopes(program as never, {
    ecmaVersion: 2022,
    nodejsScope: true,
    impliedStrict: true,
  });
  const scopeOf = (node: AnyNode): Scope => scopes.acquire(node as never)!;
  const wrapper = findCommonJsWrapper(program.body);
  const fileScopes: Scope[] = [
    scopes.globalScope!.childScopes[0],
    ...(wrapper ? [scopeOf(wrapper.value)] : []),
  ];
  const closures = new Closures(text, program, scopeOf, fileScopes);
  const privateNames = new PrivateNames(text, isLibrary ? "library" : "class");
  const makers = new Makers(text, scopes.scopes, fileScopes[0], privateNames, isLibrary);
  const edits: Edit[] = [];
  let mayHaveOldClasses = text.includes("prototype");

  fullAncestor(program, (visited, _state, ancestors) => {
    const [node, path] = [visited as AnyNode, ancestors as Path];
    closures.visit(node, path);
    // A wrapped file's key is its path, which an exported page must not tell.
    const file = wrappedFile(path.at(-2), /^__(commonJS|esm)\d*$/);
    if (file && node.type === "ObjectExpression")
      edits.push([file.key.start, file.key.end, "file"]);
    else makers.visit(node, path);
    if (node.type === "ThisExpression") {
      const owner = ownerOfThis(path);
      mayHaveOldClasses ||=
        !!path[owner]?.type.startsWith("Function") &&
        !/^(MethodDefinition|Property)$/.test(path[owner - 1].type);
    }
    edits.push(...privateNames.visit(node, path), ...hookCalls(node, path, text));
  });

  // A restore assigns to these variables. esbuild has already refused any other assignment to a constant.
  const ownDeclarations = fileScopes.flatMap(({ variables }) =>
    variables.map(({ defs }) => defs[0]?.parent as AnyNode),
  );
  for (const node of new Set([...closures.declarations, ...ownDeclarations])) {
    if (node?.type === "VariableDeclaration" && node.kind === "const")
      edits.push([node.start, node.start + 5, "let  "]);
  }
  // Most functions have their names already, and giving one is slow.
  const namer = /^var __name\d* = \((\w+), (\w+)\) => /m.exec(isLibrary ? text : "");
  if (namer)
    edits.push([
      namer.index,
      namer.index + namer[0].length,
      `${namer[0]}${namer[1]}.name === ${namer[2]} ? ${namer[1]} : `,
    ]);
  const { outerUses, edits: closureEdits } = closures.finish();
  return {
    bindings: bindingsOf(fileScopes[0]),
    commonJs:
      wrapper && isFunction(wrapper.value)
        ? { at: bodyStart(wrapper.value.body), bindings: bindingsOf(fileScopes[1]) }
        : undefined,
    sites: closures.sites,
    outerUses,
    privateKeys: privateNames.keys,
    mayHaveOldClasses,
    makers: [...makers.listed].join(),
    edits: [...edits, ...closureEdits],
  };
}

/** A bound function and a proxy hide what lies behind them, and only an Error knows where it was thrown. */
function hookCalls(node: AnyNode, path: Path, text: string): Edit[] {
  if (node.type === "CallExpression" && memberName(node.callee) === "bind") {
    const { start, end } = node.callee;
    if (path.some(({ type }) => type === "ChainExpression") || text.startsWith("super.bind", start))
      return [];
    const dot = text.lastIndexOf(".", end - 1);
    return [
      [start, start, `${HOOKS}.bindable(`],
      [dot, dot, ")"],
    ];
  }
  if (
    node.type === "NewExpression" &&
    node.callee.type === "Identifier" &&
    node.callee.name === "Proxy"
  ) {
    return [[node.start, node.callee.end, `${HOOKS}.proxy`]];
  }
  if (
    node.type !== "ThrowStatement" ||
    /^throw new (Type|Range)?Error\(/.test(text.slice(node.start, node.end))
  )
    return [];
  const at = node.start + "throw".length;
  return [[at, at, ` ${HOOKS}.noteThrow(),`]];
}

function bindingsOf(scope: Scope): Binding[] {
  return scope.variables.flatMap(({ name, defs: [definition], references }) => {
    if (!definition) return [];
    const { id, init } = definition.node;
    const writes = references.filter((use) => use.isWrite());
    const isCopied =
      id?.type !== "Identifier" || /^(Identifier|MemberExpression)$/.test(init?.type);
    const isAssigned = writes.some((use) => use.from.variableScope !== scope);
    return {
      name,
      at: definition.name.range![0],
      isAlias: isCopied || isAssigned || writes.length > 1,
      isAssigned,
    };
  });
}

/** Finds the method in `var require_x = __commonJS({ "x.js"(exports) { … } })`. */
function findCommonJsWrapper([statement]: AnyNode[]): Property | undefined {
  const call =
    statement?.type === "VariableDeclaration" ? statement.declarations[0].init : undefined;
  return wrappedFile(call ?? undefined, /^__commonJS\d*$/);
}

/** The method that holds a file's code, if this is a call of one of esbuild's helpers that wrap a file. */
function wrappedFile(call: AnyNode | undefined, helper: RegExp): Property | undefined {
  if (call?.type !== "CallExpression" || call.callee.type !== "Identifier") return undefined;
  const [files] = call.arguments;
  const isWrapper = helper.test(call.callee.name) && files.type === "ObjectExpression";
  return isWrapper ? (files.properties[0] as Property) : undefined;
}
