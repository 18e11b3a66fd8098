import type { BuildOptions, OutputFile } from "esbuild";
import { MISSING_PREFIX } from "../protocol/script";

/** What Node has and a browser lacks. */
const NODE_GLOBALS = [
  "Buffer",
  "process",
  "global",
  "setImmediate",
  "clearImmediate",
  "__dirname",
  "__filename",
];

/** A game is the same in the editor and in an export, so it finds none of Node's globals, and always one NODE_ENV. */
const DEFINES = Object.fromEntries([
  ["process.env.NODE_ENV", '"production"'],
  ["process.exit", `${MISSING_PREFIX}exit`],
  ...NODE_GLOBALS.flatMap((name) => [
    [name, MISSING_PREFIX + name],
    [`globalThis.${name}`, "undefined"],
  ]),
]);

/** How a game's code is built, and that of its packages. Paths in the result are relative to `folder`. */
export function buildOptions(folder: string, forExport: boolean = false): BuildOptions {
  return {
    absWorkingDir: folder,
    outfile: "framepull-game.js",
    write: false,
    bundle: true,
    format: "cjs",
    // Modules are strict, but esbuild says so only for a game with a strict tsconfig.
    banner: { js: '"use strict";' },
    platform: "browser",
    target: "es2022",
    charset: "utf8",
    external: ["framepull"],
    define: DEFINES,
    // A variable or a class must outlast a save in which nothing uses it.
    treeShaking: forExport,
    // `**` differs between engines, and a game's Math.pow does not.
    supported: { "exponent-operator": false },
    // Bundling renames classes and functions, which hashes and notices go by.
    keepNames: true,
    legalComments: forExport ? "eof" : "none",
    sourcemap: "external",
    sourcesContent: false,
    logLevel: "silent",
  };
}

/** The script that a build has made, and its source map. */
export function outputOf(files: OutputFile[] = []): [code: string, sourceMap: string] {
  const read = (end: string): string => files.find(({ path }) => path.endsWith(end))!.text;
  return [read(".js"), read(".js.map")];
}
