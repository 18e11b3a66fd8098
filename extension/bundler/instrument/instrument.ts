// Rewrites a bundle so that it shows the runtime its module-level variables, its closures and its generators.
// No line changes its number.
import { decode, type SourceMapMappings } from "@jridgewell/sourcemap-codec";
import { transform } from "esbuild";
import { HOOKS, INDEX, type Outline, type Part } from "../../protocol/instrumented";
import { PACKAGES } from "../../protocol/script";
import { ASSET_NAME } from "../asset-modules";
import { fileKey, longFileKey } from "../file-key";
import { instrumentPart, type InstrumentedPart } from "./part";
import { EVALUATOR } from "./sites";

/** esbuild begins each file's code with a comment that holds its path. A font that is imported at two sizes has its attributes there too. */
const BEFORE_FILE = /\n\n(?=\/\/ .*\.\w+(?: with \{.*\})?\n)/;
const PRELUDE = `var ${HOOKS} = require("framepull/hooks")(${EVALUATOR});`;
const STRICT = '"use strict";';

interface Piece extends InstrumentedPart, Pick<Part, "key" | "library"> {
  text: string;
  /** Takes the place of `key` if another file has the same. */
  longKey: string;
  lines: number;
  /** For each of its variables, the line and the column of the declaration in `text`. */
  places: [name: string, line: number, column: number][];
}

export interface Instrumented {
  code: string;
  /** For each edit, where it ends in `code` and how many characters it has added. */
  shifts: Int32Array;
  /** By the hash of each part of the game's own code. */
  outlines: Record<string, Outline>;
}

/** Parsing is the slow step, so each build reuses the parts that the last one had. */
export class Instrumenter {
  private pieces = new Map<string, Piece>();
  /** By file and list of variables. Looking up a name takes the whole source map, so that is done only when the list changes. */
  private sourceNames = new Map<string, Part["sourceNames"]>();

  /** An export loses its comments and its spaces. It keeps its names, by which a closure is made again. */
  constructor(private readonly forExport: boolean = false) {}

  async instrument(bundled: string, sourceMap: string): Promise<Instrumented> {
    const pieces = await this.split(bundled.slice(STRICT.length));
    const owners = new Map(pieces.map(({ key, longKey }) => [key, longKey]));
    const shared = new Set(
      pieces.flatMap(({ key, longKey }) => (owners.get(key) === longKey ? [] : key)),
    );
    const [nameAt, knownNames] = [sourceNameFinder(sourceMap), this.sourceNames];
    this.sourceNames = new Map();
    const [index, shifts, outlines]: [string[], number[], Instrumented["outlines"]] = [[], [], {}];
    let [code, line] = [STRICT + PRELUDE, 0];
    shifts.push(code.length, PRELUDE.length);

    for (const piece of pieces) {
      const { places, library, outline, longKey } = piece;
      const signature = `${longKey} ${places.map(([name]) => name)}`;
      const sourceNames =
        knownNames.get(signature) ??
        Object.fromEntries(
          places
            .map(([name, down, column]) => [name, nameAt(name, line + down, column)])
            .filter(([name, own]) => name !== own),
        );
      this.sourceNames.set(signature, sourceNames);
      const key = shared.has(piece.key) ? longKey : piece.key;
      const part: Omit<Part, "code"> = { key, library, start: code.length, sourceNames };
      index.push(`${JSON.stringify(part).slice(0, -1)},"code":${piece.json}}`);
      for (let at = 0; at < piece.shifts.length; at += 2)
        shifts.push(code.length + piece.shifts[at], piece.shifts[at + 1]);
      if (outline) outlines[piece.hash] = outline;
      code += piece.code;
      line += piece.lines;
    }

    code += pieces.map(({ registration }) => registration).join("");
    // JSON allows two characters in a string that would end a comment.
    const json = `[${index}]`.replace(
      /[\u2028\u2029]/g,
      (end) => `\\u${end.charCodeAt(0).toString(16)}`,
    );
    return { code: `${code}${INDEX}${json}\n`, shifts: Int32Array.from(shifts), outlines };
  }

  private async split(code: string): Promise<Piece[]> {
    const pieces: Piece[] = [];
    const texts = code.split(BEFORE_FILE);
    let text = "";
    for (const [index, more] of texts.entries()) {
      text += index < texts.length - 1 ? `${more}\n\n` : more;
      try {
        pieces.push(this.pieces.get(text) ?? (await this.read(text)));
        text = "";
      } catch (error) {
        // What looked like the start of a file may lie within a template literal.
        if (index === texts.length - 1) throw error;
      }
    }
    this.pieces = new Map(pieces.map((piece) => [piece.text, piece]));
    return pieces;
  }

  private async read(text: string): Promise<Piece> {
    // The first part has no path. It holds esbuild's own helpers.
    const [comment = "", path = "node_modules/"] = /^\/\/ (.*)\n/.exec(text) ?? [];
    const library = /(?:^|.*\/)node_modules\/((?:@[^/]*\/)?[^/]*)/.exec(path)?.[1];
    // What stands in for a package that is built apart must not take the names of the real file.
    const name = library && text.includes(`require("${PACKAGES}`) ? `${path} stand-in` : path;
    const use =
      this.forExport || ASSET_NAME.test(text) ? "fixed" : library === undefined ? "own" : "library";
    let part = instrumentPart(text, use);
    const places = placesOf(text, part.declared);
    if (this.forExport) {
      const options = { minifyWhitespace: true, charset: "utf8", legalComments: "eof" } as const;
      const { code } = await transform(text, options);
      // The part's hash must still tell it from that of another file.
      part = instrumentPart(comment + code, use);
    }
    const lines = text.split("\n").length - 1;
    return {
      ...part,
      text,
      library,
      places,
      lines,
      key: fileKey(name),
      longKey: longFileKey(name),
    };
  }
}

function placesOf(text: string, declared: InstrumentedPart["declared"]): Piece["places"] {
  const places: Piece["places"] = [];
  let [line, start, end] = [0, 0, text.indexOf("\n")];
  for (const [index, { name, at }] of [...declared.entries()].sort((a, b) => a[1].at - b[1].at)) {
    for (; end >= 0 && end < at; line++) end = text.indexOf("\n", (start = end + 1));
    places[index] = [name, line, at - start];
  }
  return places;
}

/** Gives the name that a declared variable has in its source file. esbuild adds only digits to a name. */
function sourceNameFinder(
  sourceMap: string,
): (name: string, line: number, column: number) => string {
  let map: { names: string[]; lines: SourceMapMappings } | undefined;
  return (name, line, column) => {
    if (!/\d$/.test(name)) return name;
    if (!map) {
      const { names, mappings } = JSON.parse(sourceMap);
      map = { names, lines: decode(mappings) };
    }
    const segment = map.lines[line]?.find(([start]) => start === column);
    const own = map.names[segment?.[4] ?? -1];
    return name.startsWith(own) ? own : name.replace(/(?<=_default|_exports)\d+$/, "");
  };
}
