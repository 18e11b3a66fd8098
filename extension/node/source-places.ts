import { SourceMap, type SourceMapPayload } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { decode, encode, type SourceMapMappings } from "@jridgewell/sourcemap-codec";
import { findField } from "../bundler/definition";
import type { Bundle, Failure } from "../protocol/script";
import type { Fault, Place } from "../protocol/status";
import { formatPlace } from "../runtime/faults";
import type { Locate } from "../simulation/scope/script";

const MAX_PLACES = 10;

/** What stack traces call the script of a package that is built apart. It has no source map, so an error there is shown where the game called it. */
export const PACKAGES_SCRIPT = "framepull-packages.js";

/** What stack traces call a script. */
export function scriptName(id: number, isPlainCopy: boolean = false): string {
  return `framepull-game-${id}${isPlainCopy ? "-again" : ""}.js`;
}

export function isGameScript(name: string): boolean {
  return name.startsWith("framepull-game-");
}

const sourceMaps = new WeakMap<Bundle, SourceMap>();

/** Gives a function that turns a place in a bundle's script into one in a source file, if it has one. */
export function placeFinder(
  bundle: Bundle,
): <Some extends Omit<Place, "file">>(place: Some) => (Some & Place) | undefined {
  const { code, sourceMap } = bundle;
  return (place) => {
    if (!sourceMap) return undefined;
    if (!sourceMaps.has(bundle)) sourceMaps.set(bundle, new SourceMap(shiftedMap(code, sourceMap)));
    const entry = sourceMaps.get(bundle)!.findEntry(place.line - 1, place.column - 1);
    if (!("originalSource" in entry) || entry.generatedLine !== place.line - 1) return undefined;
    return {
      ...place,
      file: sourcePath(sourceMap.entry, entry.originalSource),
      line: entry.originalLine + 1,
      column: entry.originalColumn + 1,
    };
  };
}

/** Turns a failure's places in scripts into places in source files, and drops the engine's own. */
export function toFault(failure: Failure, bundles: ReadonlyMap<number, Bundle>): Fault {
  const finders = new Map<string, ReturnType<typeof placeFinder>>();
  for (const [id, bundle] of bundles)
    for (const isPlainCopy of [false, true])
      finders.set(scriptName(id, isPlainCopy), placeFinder(bundle));
  const places = failure.places.flatMap((place) => finders.get(place.file)?.(place) ?? []);
  const entry = [...bundles.values()].at(-1)?.sourceMap?.entry;
  const field = places.length === 0 && entry && failure.field && findField(entry, failure.field);
  if (field) places.push({ file: field.file, line: field.line, column: field.column });
  // Runaway recursion repeats the same few places.
  const distinct = new Map(places.map((place) => [formatPlace(place), place]));
  const { heading, message } = failure;
  return { heading, message, places: [...distinct.values()].slice(0, MAX_PLACES) };
}

const MAP_COMMENT = "\n//# sourceMappingURL=data:application/json;base64,";

export function toComment(map: object): string {
  return MAP_COMMENT + Buffer.from(JSON.stringify(map)).toString("base64");
}

/** Gives a piece of a script the lines and columns that it has there, and under a debugger its part of the source map. */
export function locatorIn(code: string, name: string, mapComment: string | undefined): Locate {
  let map: (SourceMapPayload & { lines: SourceMapMappings }) | undefined;
  let starts: number[] | undefined;
  const placeOf = (offset: number): [line: number, column: number] => {
    starts ??= [0, ...Array.from(code.matchAll(/\n/g), ({ index }) => index + 1)];
    const line = starts.findLastIndex((start) => start <= offset);
    return [line, offset - starts[line]];
  };
  return (start, end) => {
    const [[line, column], [lastLine, lastColumn]] = [placeOf(start), placeOf(end)];
    const [before, after] = [
      "\n".repeat(line) + " ".repeat(column),
      `\n//# sourceURL=${name.replace(".js", `-at-${start}.js`)}`,
    ];
    if (!mapComment) return [before, after];
    map ??= JSON.parse(Buffer.from(mapComment.slice(MAP_COMMENT.length), "base64").toString());
    const { lines = (map!.lines = decode(map!.mappings)), ...rest } = map!;
    // A debugger would move a breakpoint that is outside the piece to its start.
    const own = lines
      .slice(0, lastLine + 1)
      .map((segments, at) =>
        at < line
          ? []
          : segments.filter(
              ([from]) => (at > line || from > column) && (at < lastLine || from < lastColumn),
            ),
      );
    return [before, after + toComment({ ...rest, mappings: encode(own) })];
  };
}

/** Moves a map's columns as instrumenting has moved the code's. A build leaves that undone, since few maps are ever read. */
export function shiftedMap(
  code: string,
  { json, shifts }: Required<Bundle>["sourceMap"],
): SourceMapPayload {
  const map: SourceMapPayload = JSON.parse(json);
  const lines = map.mappings.split(";");
  let [start, edit] = [0, 0];
  for (const [line, text] of code.split("\n", lines.length).entries()) {
    const moves: [from: number, by: number][] = [];
    for (let by = 0; shifts[edit] <= start + text.length; edit += 2) {
      by += shifts[edit + 1];
      moves.push([shifts[edit] - start - by, by]);
    }
    start += text.length + 1;
    if (moves.length === 0) continue;
    // Only its columns count from the line's start, and the other fields come back as they were.
    const [segments] = decode(lines[line]);
    // esbuild maps a statement from before its indentation. A breakpoint there would be on the code that has been put in front.
    const indentation = Math.min(text.search(/\S/), moves[0][0]);
    for (const segment of segments) {
      const column = Math.max(segment[0], indentation);
      segment[0] = column + (moves.findLast(([from]) => from <= column)?.[1] ?? 0);
    }
    lines[line] = encode([segments]);
  }
  return { ...map, mappings: lines.join(";") };
}

/** A source map names its sources by relative URLs, and those on another drive by absolute ones. */
export function sourcePath(entry: string, source: string): string {
  if (source.startsWith("file:")) return fileURLToPath(source);
  return resolve(dirname(entry), decodeURIComponent(source));
}
