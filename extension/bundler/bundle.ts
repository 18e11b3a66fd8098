import { existsSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join, relative, resolve } from "node:path";
import { context, transform, type BuildContext, type BuildFailure, type Message } from "esbuild";
import { MISSING_PREFIX, type Assets, type BuildResult, type Bundle } from "../protocol/script";
import type { Fault } from "../protocol/status";
import { configFiles } from "./config-files";
import { gamePlugin, isInstalled } from "./game-plugin";
import { Instrumenter } from "./instrument/instrument";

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

/** Builds one game, again and again, keeping what has not changed. */
export class Bundler {
  private readonly context: Promise<BuildContext>;
  private readonly folder: string;
  /** esbuild follows links. Paths are given back as the editor knows them, through `folder`. */
  private readonly realFolder: string;
  private files = new Set<string>();
  private configured = new Set<string>();
  private assets: Assets = {};
  private readonly instrumenter = new Instrumenter();

  /** `onPath` hears of each path that a build reads or looks for, before it does. */
  constructor(
    private readonly entry: string,
    private readonly onPath: (path: string) => void = () => {},
    private readonly forExport: boolean = false,
  ) {
    this.folder = dirname(entry);
    this.realFolder = existsSync(this.folder) ? realpathSync(this.folder) : this.folder;
    this.context = context({
      entryPoints: [join(this.realFolder, basename(entry))],
      absWorkingDir: this.realFolder,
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
      plugins: [
        gamePlugin(
          (path) => this.addFile(path),
          onPath,
          ({ hash, deflated }) => (this.assets[hash] = deflated),
        ),
      ],
    });
  }

  async build(): Promise<BuildResult> {
    this.files = new Set([this.entry]);
    this.configured = new Set();
    this.assets = {};
    this.onPath(this.entry);
    this.addConfigs(this.realFolder);
    try {
      const { outputFiles = [], warnings } = await (await this.context).rebuild();
      const output = (end: string): string =>
        outputFiles.find(({ path }) => path.endsWith(end))!.text;
      return {
        ...this.report([], warnings),
        bundle: await this.finish(output(".js"), output(".js.map")),
      };
    } catch (error) {
      const { errors, warnings } = error as BuildFailure;
      if (!errors) throw error;
      return this.report(errors, warnings);
    }
  }

  async dispose(): Promise<void> {
    await (await this.context).dispose();
  }

  private async finish(bundled: string, json: string): Promise<Bundle> {
    const { code, shifts } = this.instrumenter.instrument(bundled, json);
    // Files are loaded in no fixed order.
    const assets = Object.fromEntries(
      Object.entries(this.assets).sort(([a], [b]) => (a < b ? -1 : 1)),
    );
    if (!this.forExport) return { code, assets, sourceMap: { json, entry: this.entry, shifts } };
    // Minifying drops the comments that hold the paths of the files.
    const options = {
      minify: true,
      format: "cjs",
      target: "es2022",
      charset: "utf8",
      legalComments: "eof",
    } as const;
    return { code: (await transform(code, options)).code, assets };
  }

  private addFile(path: string): void {
    this.files.add(resolve(this.folder, relative(this.realFolder, path)));
    if (isInstalled(path)) return;
    this.onPath(path);
    this.addConfigs(dirname(path));
  }

  private addConfigs(folder: string): void {
    if (this.configured.has(folder)) return;
    this.configured.add(folder);
    for (const file of configFiles(folder)) this.addFile(file);
  }

  private report(errors: Message[], warnings: Message[]): BuildResult {
    return {
      files: [...this.files],
      errors: errors.map((message) => this.toFault("Build error", message)),
      warnings: warnings.map((message) => this.toFault("Warning", message)),
    };
  }

  private toFault(heading: string, { text, location }: Message): Fault {
    if (!location) {
      const message = existsSync(this.entry) ? text : "The game's entry file is missing.";
      return { heading, message, places: [{ file: this.entry, line: 1, column: 1 }] };
    }
    // esbuild counts columns in bytes.
    const before = Buffer.from(location.lineText).subarray(0, location.column).toString();
    const file = resolve(this.folder, location.file);
    const place = { file, line: location.line, column: before.length + 1 };
    return { heading, message: explain(text), places: [place] };
  }
}

function explain(text: string): string {
  const missing = /^Could not resolve "(.+)"$/.exec(text)?.[1];
  if (missing && (isBuiltin(missing) || missing.startsWith("node:") || missing === "vscode")) {
    return (
      `A game cannot import "${missing}": it gets nothing from Node or the editor, so that its ` +
      "ticks can be run again and it can run in a browser. Import files as assets, and keep data " +
      "with saved.set."
    );
  }
  if (missing && !missing.startsWith(".")) {
    return `Cannot find the package "${missing}". Install it, or begin a file's path with "./".`;
  }
  return missing ? `Cannot find the file "${missing}".` : text;
}
