// Rewrites a bundle so that it shows the runtime its module-level variables and what its closures capture.
// No line changes its number.
import { decode, type SourceMapMappings } from "@jridgewell/sourcemap-codec";
import { PACKAGES } from "../../protocol/script";
import { fileKey, longFileKey } from "../file-key";
import { analyze, type Analysis, type Binding } from "./analyze";
import { HOOKS, type Edit } from "./syntax";

/** esbuild begins each file's code with a comment that holds its path. */
const BEFORE_FILE = /(?<=\n\n)(?=\/\/ .*\.\w+\n)/;

/** A part of the bundle that comes from one file. */
interface Part extends Analysis {
  text: string;
  /** Names the file wherever the game is built, and tells nothing of the author's folders. */
  key: string;
  /** Takes the place of `key` if another file has the same. */
  longKey: string;
  isLibrary: boolean;
}

export interface Instrumented {
  code: string;
  /** For each edit, where it ends in `code` and how many characters it has added. */
  shifts: Int32Array;
}

/** What a file's registration depends on, by its list of variables. */
const signatures = new WeakMap<Binding[], string>();

/** Parsing is the slow step, so each build reuses the parts that the last one had. */
export class Instrumenter {
  private parts = new Map<string, Part>();
  /** By file and list of variables. Looking up a name takes the whole source map, so that too is done only when the list changes. */
  private fileCalls = new Map<string, string>();

  instrument(code: string, sourceMap: string): Instrumented {
    const parts = this.split(code);
    const moduleLevel = new Map<string, Binding>();
    for (const { bindings } of parts) for (const each of bindings) moduleLevel.set(each.name, each);
    const nameAt = sourceNameFinder(code, sourceMap);
    const knownCalls = this.fileCalls;
    this.fileCalls = new Map();
    const edits: Edit[] = [];
    // The arrow function makes each closure keep the hooks alive, and so the record of its script's variables.
    const prelude = new Set([`var ${HOOKS} = require("framepull/hooks"); () => ${HOOKS};`]);
    const ending: string[] = [];
    let offset = 0;

    for (const part of parts) {
      const { key, bindings, commonJs, privateKeys } = part;
      const register = (listed: Binding[]): string => {
        if (!signatures.has(listed))
          signatures.set(
            listed,
            listed.map(({ name, isAlias, isAssigned }) => name + +isAlias + +isAssigned).join(),
          );
        const signature = `${key} ${signatures.get(listed)}`;
        const call =
          knownCalls.get(signature) ??
          fileCall(
            part,
            listed,
            listed.map(({ name, at }) => nameAt(name, offset + at)),
          );
        this.fileCalls.set(signature, call);
        return call;
      };
      const own = [...part.edits, ...closureEdits(part, moduleLevel)];
      // The comment with the file's path would tell a match's guests of the author's folders.
      if (part.text.startsWith("// ")) own.unshift([0, part.text.indexOf("\n"), ""]);
      if (commonJs)
        own.push([
          commonJs.at,
          commonJs.at,
          boxesFor(commonJs.bindings) + register(commonJs.bindings),
        ]);
      for (const [start, end, text] of own) edits.push([offset + start, offset + end, text]);
      for (const [variable, text] of privateKeys)
        prelude.add(`var ${variable} = Symbol.for(${JSON.stringify(text)});`);
      prelude.add(boxesFor(bindings));
      ending.push(register(bindings));
      if (part.makers) ending.push(`${HOOKS}.makers(${part.isLibrary}, () => [${part.makers}]);`);
      offset += part.text.length;
    }

    if (parts.every((part) => part.isLibrary || !part.mayHaveOldClasses))
      ending.push(`${HOOKS}.noPrototypes();`);
    const firstLineEnd = code.indexOf("\n");
    edits.push([firstLineEnd, firstLineEnd, [...prelude].join("")]);
    edits.push([code.length, code.length, `${ending.join("\n")}\n`]);
    return applyEdits(code, edits);
  }

  private split(code: string): Part[] {
    const parts: Part[] = [];
    const pieces = code.split(BEFORE_FILE);
    let text = "";
    for (const [index, piece] of pieces.entries()) {
      text += piece;
      try {
        parts.push(this.parts.get(text) ?? readPart(text));
        text = "";
      } catch (error) {
        // What looked like the start of a file may lie within a template literal.
        if (index === pieces.length - 1) throw error;
      }
    }
    this.parts = new Map(parts.map((part) => [part.text, part]));
    const owners = new Map(parts.map(({ key, longKey }) => [key, longKey]));
    const shared = new Set(
      parts.filter(({ key, longKey }) => owners.get(key) !== longKey).map(({ key }) => key),
    );
    return parts.map((part) => (shared.has(part.key) ? { ...part, key: part.longKey } : part));
  }
}

function readPart(text: string): Part {
  // The first part has no path. It holds esbuild's own helpers.
  const path = /^\/\/ (.*)/.exec(text)?.[1] ?? "node_modules/";
  const isLibrary = /(^|\/)node_modules\//.test(path);
  // What stands in for a package that is built apart must not take the names of the real file.
  const name = isLibrary && text.includes(`require("${PACKAGES}`) ? `${path} stand-in` : path;
  const [key, longKey] = [fileKey(name), longFileKey(name)];
  return { ...analyze(text, isLibrary), text, key, longKey, isLibrary };
}

/** Hands the runtime a file's module-level variables, under their names in the source. */
function fileCall({ key, isLibrary }: Part, bindings: Binding[], sourceNames: string[]): string {
  const listed = bindings.flatMap(({ name, isAlias, isAssigned }, index) => [
    { name, label: sourceNames[index] + (isAlias ? "?" : "") },
    ...(isAssigned ? [{ name: box(name), label: `${sourceNames[index]}=` }] : []),
  ]);
  const labels = listed.map(({ label }) => label).join();
  return `${HOOKS}.file("${key}", ${isLibrary}, "${labels}", ${accessorsFor(listed.map(({ name }) => name))});`;
}

function closureEdits(
  { sites, outerUses, commonJs }: Part,
  moduleLevel: Map<string, Binding>,
): Edit[] {
  const own = new Map(commonJs?.bindings.map((each) => [each.name, each]));
  const find = (name: string): Binding | undefined => own.get(name) ?? moduleLevel.get(name);
  const edits: Edit[] = [];
  for (const { name, at, prefix } of outerUses) {
    if (find(name)?.isAssigned) edits.push([at, at + name.length, `${prefix}${box(name)}.value`]);
  }
  // esbuild adds digits to a name that a module-level variable has too, so those may come and go.
  const labelOf = (name: string): string => {
    const stem = name.replace(/\d*!?$/, "");
    return find(stem) ? stem : name.replace("!", "");
  };
  for (const { locals, wrap } of sites)
    edits.push(...wrap(`"${locals.map(labelOf)}", ${accessorsFor(locals)}`));
  return edits;
}

function boxesFor(bindings: Binding[]): string {
  const declare = ({ name }: Binding): string =>
    `var ${box(name)} = ${HOOKS}.box(() => ${name}, (__v) => ${name} = __v);`;
  return bindings
    .filter(({ isAssigned }) => isAssigned)
    .map(declare)
    .join("");
}

/**
 * A closure that outlives a reload must share a variable with the new code. So it reaches the variable
 * through a box, and the reload gives the old script the new code's box.
 */
function box(name: string): string {
  return `${name}$box`;
}

/** A function that reads these variables, and one that assigns to them, but not to those that end in `!`. */
function accessorsFor(names: string[]): string {
  const targets = names.map((name) => (name.endsWith("!") ? "" : name));
  return `() => [${names.join().replaceAll("!", "")}], (__v) => [${targets.join()}] = __v`;
}

/** Gives the name that the identifier at an offset has in its source file. */
function sourceNameFinder(code: string, sourceMap: string): (name: string, at: number) => string {
  let map: { names: string[]; lines: SourceMapMappings; starts: number[] } | undefined;
  return (name, at) => {
    if (!/\d$/.test(name)) return name;
    if (!map) {
      const { names, mappings } = JSON.parse(sourceMap);
      map = {
        names,
        lines: decode(mappings),
        starts: Array.from(code.matchAll(/(?<=^|\n)/g), ({ index }) => index),
      };
    }
    const line = map.starts.findLastIndex((start) => start <= at);
    const column = at - map.starts[line];
    const segment = map.lines[line]?.find(([start]) => start === column);
    return map.names[segment?.[4] ?? -1] ?? name.replace(/(?<=_default|_exports)\d+$/, "");
  };
}

function applyEdits(code: string, edits: Edit[]): Instrumented {
  // At one place, what closes comes first, and a replacement last. Closures were found from the inside out, which
  // is the order for what closes them, and the reverse for what opens them. A call of bind lies around any of them.
  const rank = ([start, end, text]: Edit, index: number): number => {
    if (end > start) return 1;
    if (text === ")" || text === `${HOOKS}.bindable(`)
      return text === ")" ? -edits.length - 1 : -edits.length;
    return /^[,}]/.test(text) ? index - 3 * edits.length : -index;
  };
  const sorted = edits
    .map((edit, index) => ({ edit, rank: rank(edit, index) }))
    .sort((a, b) => a.edit[0] - b.edit[0] || a.rank - b.rank);
  const shifts = new Int32Array(2 * edits.length);
  let [result, done] = ["", 0];
  for (const [index, { edit }] of sorted.entries()) {
    const [start, end, text] = edit;
    result += code.slice(done, start) + text;
    done = end;
    shifts.set([result.length, text.length - (end - start)], 2 * index);
  }
  return { code: result + code.slice(done), shifts };
}
