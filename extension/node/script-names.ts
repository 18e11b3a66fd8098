import { pathToFileURL } from "node:url";
import { decode, encode } from "@jridgewell/sourcemap-codec";
import { MADE_UP } from "../protocol/instrumented";
import type { Bundle } from "../protocol/script";
import { Script } from "../simulation/scope/script";
import { stemOf } from "../simulation/scope/variables";
import { shiftedMap, sourcePath, toComment } from "./source-places";

const IDENTIFIER = /[\p{ID_Continue}$]+/uy;

/**
 * How a script names the author's variables. If two files each declare `total`, one of them is `total2` in the script.
 * A debugger that learns this from a source map takes `total` for `total2` in both files, so it is told file by file.
 */
export class ScriptNames {
  /** By its name in the script, each module variable's own name and its file. */
  readonly declared = new Map<string, { name: string; file: string }>();
  /** By file, the script's name for each renamed module variable that the file uses. */
  readonly renamed = new Map<string, Map<string, string>>();
  /** The stems of the variables that closures may share. */
  readonly shared = new Set<string>();
  /** The script's source map, which names local variables only. */
  readonly map: ReturnType<typeof shiftedMap>;

  constructor(code: string, sourceMap: Required<Bundle>["sourceMap"]) {
    const ownNames = new Map<string, string>();
    for (const { code: part, sourceNames } of new Script(code).parts) {
      for (const { name } of part.variables) ownNames.set(name, sourceNames[name] ?? name);
      for (const { captures, mutable } of part.sites)
        for (const name of captures.slice(0, mutable)) this.shared.add(stemOf(name));
    }

    const map = shiftedMap(code, sourceMap);
    const files = map.sources.map((source) => sourcePath(sourceMap.entry, source));
    const [texts, lines] = [code.split("\n"), decode(map.mappings)];
    for (const [line, segments] of lines.entries()) {
      for (const segment of segments) {
        const [column, source, , , nameIndex] = segment;
        IDENTIFIER.lastIndex = column;
        const [word = ""] = IDENTIFIER.exec(texts[line]) ?? [];
        const name = ownNames.get(word);
        if (name === undefined || source === undefined) continue;
        const file = files[source];
        if (column < 20 && /^(var|(async )?function\*?) +$/.test(texts[line].slice(0, column)))
          this.declared.set(word, { name, file });
        if (nameIndex === undefined) continue;
        segment.pop();
        if (MADE_UP.test(name)) continue;
        const known = this.renamed.get(file) ?? this.renamed.set(file, new Map()).get(file)!;
        known.set(map.names[nameIndex], word);
      }
    }
    this.map = { ...map, mappings: encode(lines) };
  }
}

/** A source map as a comment for the end of the code, which is where a debugger looks. */
export function inlineMap({ code, sourceMap }: Bundle): string | undefined {
  if (!sourceMap) return undefined;
  const { map } = new ScriptNames(code, sourceMap);
  map.sources = map.sources.map(
    (source) => pathToFileURL(sourcePath(sourceMap.entry, source)).href,
  );
  return toComment(map);
}
