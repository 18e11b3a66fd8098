import { existsSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join, relative, resolve } from "node:path";
import {
  context,
  transform,
  type BuildContext,
  type BuildFailure,
  type Message,
  type OnLoadResult,
} from "esbuild";
import type { Assets, BuildResult, Bundle } from "../protocol/script";
import type { Fault } from "../protocol/status";
import { buildOptions, outputOf } from "./build-options";
import { configFiles } from "./config-files";
import { DraftFiles } from "./draft-files";
import { gamePlugin, isInstalled } from "./game-plugin";
import { Instrumenter } from "./instrument/instrument";
import { hasLargeLetters, scriptNeedsFont } from "./needs-font";
import { PackageBundler } from "./packages";

/** Builds one game, again and again, keeping what has not changed. */
export class Bundler {
  private readonly context: Promise<BuildContext>;
  private readonly folder: string;
  /** esbuild follows links. Paths are given back as the editor knows them, through `folder`. */
  private readonly realFolder: string;
  readonly drafts = new DraftFiles();
  private files = new Set<string>();
  private configured = new Set<string>();
  private assets: Assets = {};
  /** The names and properties in the game's maps. */
  private assetText = "";
  private readonly instrumenter = new Instrumenter();
  /** An export has its packages in its one script, where what it does not use of them is left out. */
  private readonly packages: PackageBundler | undefined;

  /** `onPath` hears of each path that a build reads or looks for, before it does. */
  constructor(
    private readonly entry: string,
    private readonly onPath: (path: string) => void = () => {},
    private readonly forExport: boolean = false,
  ) {
    this.folder = dirname(entry);
    this.realFolder = existsSync(this.folder) ? realpathSync(this.folder) : this.folder;
    this.packages = forExport ? undefined : new PackageBundler(this.realFolder);
    this.context = context({
      ...buildOptions(this.realFolder, forExport),
      entryPoints: [join(this.realFolder, basename(entry))],
      metafile: true,
      plugins: [
        gamePlugin({
          onFile: (path) => this.addFile(path),
          onSearch: onPath,
          onAssets: (assets, text) => {
            Object.assign(this.assets, assets);
            this.assetText += text;
          },
          readDraft: (path) => this.drafts.read(path),
          loadInstalled: (path) => this.loadInstalled(path),
        }),
      ],
    });
  }

  async build(): Promise<BuildResult> {
    this.files = new Set([this.entry]);
    this.configured = new Set();
    this.assets = {};
    this.assetText = "";
    this.onPath(this.entry);
    this.addConfigs(this.realFolder);
    try {
      this.packages?.forgetIfChanged();
      const context = await this.context;
      let result = await context.rebuild();
      while (await this.packages?.plan(result.metafile!)) {
        this.assets = {};
        result = await context.rebuild();
      }
      const { outputFiles, warnings } = result;
      const bundle = await this.finish(...outputOf(outputFiles));
      return { ...this.report([], warnings), bundle };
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
    const needsFont = scriptNeedsFont(bundled) || hasLargeLetters(this.assetText);
    return { code: (await transform(code, options)).code, assets, needsFont };
  }

  private loadInstalled(path: string): OnLoadResult | undefined {
    const built = this.packages?.apart.get(path);
    if (!built) return undefined;
    Object.assign(this.assets, built.assets);
    for (const file of built.files) this.addFile(file);
    return { contents: built.standIn, loader: "js" };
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
