// Changes a game's files in ways that keep its behaviour, with TypeScript's own refactorings where it has one.
import fs from "node:fs";
import { createPatch } from "diff";
import fc from "fast-check";
import ts from "typescript";
import { Workshop } from "../support/workshop";
import { END, pick, picturesUntil } from "./refactorings-game";

const ENGINE = `declare module "framepull" {
  interface Screen { clear(color: number): void; setPixel(x: number, y: number, color: number): void }
  export function defineGame<State>(game: {
    width: number; height: number; init(): State; update(state: State): void; draw(state: State, screen: Screen): void;
  }): unknown;
}`;
const OPTIONS = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.es2015.d.ts"],
  types: [],
  strict: true,
};
const FORMAT = ts.getDefaultFormatCodeSettings("\n");
const PREFERENCES = { allowTextChangesInNewFiles: true, providePrefixAndSuffixTextForRename: true };

/** The files that the service sees, by their names. */
let current = {};
const textOf = (path) =>
  path === "/engine.d.ts"
    ? ENGINE
    : path.includes("/lib.")
      ? fs.readFileSync(path, "utf8")
      : current[path.slice(1)];
const service = ts.createLanguageService({
  getCompilationSettings: () => OPTIONS,
  getScriptFileNames: () => ["engine.d.ts", ...Object.keys(current)].map((name) => `/${name}`),
  getScriptVersion: (path) => current[path.slice(1)] ?? "",
  getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(textOf(path) ?? ""),
  getCurrentDirectory: () => "/",
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  readFile: textOf,
  fileExists: (path) => path.slice(1) in current,
});

/** The nodes of a syntax tree that pass a test. */
export function nodesIn(root, test) {
  const found = [];
  const visit = (node) => void (test(node) && found.push(node), ts.forEachChild(node, visit));
  visit(root);
  return found;
}

const nodes = (test) =>
  Object.keys(current).flatMap((name) =>
    nodesIn(service.getProgram().getSourceFile(`/${name}`), test),
  );
const pathOf = (node) => node.getSourceFile().fileName;
const change = (node, newText) => ({
  fileName: pathOf(node),
  textChanges: [{ span: { start: node.getStart(), length: node.getWidth() }, newText }],
});

/** Each neighbouring pair in the lists that `listOf` gives. */
const neighbours = (listOf) =>
  nodes(listOf).flatMap((node) =>
    listOf(node).flatMap((item, at, all) => (at > 0 ? [[all[at - 1], item]] : [])),
  );

/** Applies one of the actions that TypeScript offers for the text from `first` to `last`. */
function refactor(kind, number, first, last = first) {
  const [path, range] = [pathOf(first), { pos: first.getStart(), end: last.getEnd() }];
  const offers = service
    .getApplicableRefactors(path, range, PREFERENCES, "invoked", kind)
    .flatMap(({ name, actions }) => actions.map((action) => ({ ...action, refactor: name })))
    .filter((action) => !action.notApplicableReason && action.kind.startsWith(kind))
    // That would be a new field whose value depends on how each object was made, which gets a notice.
    .filter(({ description }) => !description.includes("readonly field"));
  const offer = pick(offers, number);
  return (
    offer &&
    service.getEditsForRefactor(path, FORMAT, range, offer.refactor, offer.name, PREFERENCES).edits
  );
}

const isDeclaredName = (node) =>
  ts.isMemberName(node) && node.parent.name === node && !ts.isPropertyAccessExpression(node.parent);
const isValue = (node) =>
  ts.isNumericLiteral(node) ||
  ts.isArrowFunction(node) ||
  ts.isObjectLiteralExpression(node) ||
  (ts.isBinaryExpression(node) && !ts.isExpressionStatement(node.parent));

/** Each takes two generated numbers, and gives changes to files, or nothing if it does not apply there. */
const REFACTORINGS = {
  rename(where, how) {
    const node = pick(nodes(isDeclaredName), where);
    const name = node.text.replace(/\w+/, pick(["$&2", "my_$&", `other${where}Name`], how));
    const places = service.findRenameLocations(
      pathOf(node),
      node.getStart(),
      false,
      false,
      PREFERENCES,
    );
    return places?.map(({ fileName, textSpan, prefixText = "", suffixText = "" }) => ({
      fileName,
      textChanges: [{ span: textSpan, newText: prefixText + name + suffixText }],
    }));
  },
  reorder(where, how) {
    const lists = [
      (node) => ts.isSourceFile(node) && node.statements,
      (node) => ts.isClassDeclaration(node) && node.members,
      (node) => ts.isObjectLiteralExpression(node) && node.properties,
    ];
    const [first, second] = pick(neighbours(pick(lists, how)), where);
    return [change(first, second.getText()), change(second, first.getText())];
  },
  "extract a constant": (where, how) =>
    refactor("refactor.extract.constant", how, pick(nodes(isValue), where)),
  "extract a function"(where, how) {
    const isInBlock = (node) => ts.isBlock(node.parent ?? node) || isValue(node);
    return refactor("refactor.extract.function", how, pick(nodes(isInBlock), where));
  },
  "extract statements"(where, how) {
    const [first, last] = pick(
      neighbours((node) => ts.isBlock(node) && node.statements),
      where,
    );
    return refactor("refactor.extract.function", how, first, last);
  },
  "extract from a generator"(where, how) {
    const isInGenerator = (node) =>
      ts.isBlock(node.parent ?? node) && ts.findAncestor(node, ts.isFunctionLike).asteriskToken;
    const first = pick(nodes(isInGenerator), where);
    const rest = first.parent.statements.filter((each) => each.pos >= first.pos);
    return refactor("refactor.extract.function", how, first, pick(rest, where >> 4));
  },
  "move to a file"(where) {
    const isMovable = (node) =>
      node.parent &&
      ts.isSourceFile(node.parent) &&
      !ts.isImportDeclaration(node) &&
      !ts.isExportAssignment(node);
    return refactor("refactor.move.newFile", 0, pick(nodes(isMovable), where));
  },
};

/** Generates a refactoring of one of some sorts, or of any. */
export const refactoring = (names = Object.keys(REFACTORINGS)) =>
  fc.tuple(fc.constantFrom(...names), fc.nat(999), fc.nat(5));

/** The files after a refactoring. They stay as they are if it does not apply, or leaves code that does not compile. */
export function refactored(files, [name, where, how]) {
  current = files;
  const changes = (REFACTORINGS[name](where, how) ?? [])
    .flatMap(({ fileName, textChanges }) => textChanges.map((each) => ({ ...each, fileName })))
    .sort((a, b) => a.span.start - b.span.start);
  if (changes.some(({ fileName }) => fileName.endsWith(".d.ts"))) return files;
  current = { ...files };
  for (const { fileName, span, newText } of changes.reverse()) {
    const text = current[fileName.slice(1)] ?? "";
    current[fileName.slice(1)] =
      text.slice(0, span.start) + newText + text.slice(span.start + span.length);
  }
  const compiles = Object.keys(current).every(
    (each) => service.getSemanticDiagnostics(`/${each}`).length === 0,
  );
  return compiles ? current : files;
}

/** A reorder may change what a game does, and TypeScript may make files that import each other in an order that cannot start. */
export async function playAlike(project, ...versions) {
  const runs = new Set();
  for (const files of versions) {
    const shop = await Workshop.open(files, project);
    runs.add(shop.fault ?? `${picturesUntil(shop, END)}`);
  }
  return runs.size === 1;
}

export const patchBetween = (before, after) =>
  Object.keys(after)
    .map((name) => createPatch(name, before[name] ?? "", after[name], "", "", { context: 1 }))
    .join("");
