import { existsSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import {
  context,
  type BuildContext,
  type BuildFailure,
  type Message,
  type OnLoadResult,
} from "esbuild";
import { DiskNames, realPath } from "../paths/on-disk";
import { pathFrom } from "../paths/paths";
import type { Assets, BuildResult, Bundle } from "../protocol/script";
import type { Fault } from "../protocol/status";
import { buildOptions, outputOf } from "./build-options";
import { configFiles } from "./config-files";
import { DraftFiles } from "./draft-files";
import { gamePlugin, isInstalled, type GamePlugin } from "./game-plugin";
import { Instrumenter } from "./instrument/instrument";
import { hasLargeLetters, scriptNeedsFont } from "./needs-font";
import { findPackageFiles } from "./package-files";
import { PackageBundler } from "./packages";
import { LayerUses } from "./used-layers";

type Rebuilt = Awaited<ReturnType<BuildContext["rebuild"]>>;

/** Builds one game, again and again, keeping what has not changed. */
export class Bundler {
  private readonly context: Promise<BuildContext>;
  private readonly folder: string;
  /** esbuild follows links. Paths are given back as the editor knows them, through `folder`. */
  private readonly realFolder: string;
  readonly drafts = new DraftFiles();
  private files = new Set<string>();
  private configured = new Set<string>();
  /** By file. `text` has the names and properties of a map. */
  private readonly assets = new Map<string, { assets: Assets; text?: string }>();
  private readonly loader: GamePlugin;
  private readonly layerUses = new LayerUses();
  private last: BuildResult | undefined;
  private readonly instrumenter: Instrumenter;
  /** An export has its packages in its one script, where what it does not use of them is left out. */
  private readonly packages: PackageBundler | undefined;

  /** `onPath` hears of each path that a build reads or looks for, before it does. */
  constructor(
    private readonly entry: string,
    private readonly onPath: (path: string) => void = () => {},
    private readonly forExport: boolean = false,
  ) {
    this.folder = dirname(entry);
    this.realFolder = realPath(this.folder);
    this.instrumenter = new Instrumenter(forExport);
    this.packages = forExport ? undefined : new PackageBundler(this.realFolder);
    this.loader = gamePlugin({
      onFile: (path) => this.addFile(path),
      onSearch: onPath,
      onAssets: (assets, text, path) => this.assets.set(path, { assets, text }),
      readDraft: (path) => this.drafts.read(path),
      layerUses: this.layerUses,
      loadInstalled: (path) => this.loadInstalled(path),
    });
    this.context = context({
      ...buildOptions(this.realFolder, forExport),
      entryPoints: [new DiskNames(this.realFolder).spell(join(this.realFolder, basename(entry)))],
      metafile: true,
      plugins: [this.loader.plugin],
    });
  }

  async build(): Promise<BuildResult> {
    this.files = new Set([this.entry]);
    this.configured = new Set();
    this.last = undefined;
    this.onPath(this.entry);
    this.addConfigs(this.realFolder);
    try {
      this.packages?.forgetIfChanged();
      let result = await this.rebuild();
      while (await this.mustRebuild(result)) result = await this.rebuild();
      const { outputFiles, warnings } = result;
      const bundle = await this.finish(...outputOf(outputFiles));
      return (this.last = { ...this.report([], warnings), bundle });
    } catch (error) {
      const { errors, warnings } = error as BuildFailure;
      if (!errors) throw error;
      return this.report(errors, warnings);
    }
  }

  /**
   * The last build with what these files hold now, if they are pictures and maps whose edits have changed nothing else in
   * the script. That is what a stroke does, and it is several times quicker than a build. Otherwise it gives nothing.
   */
  async swapAssets(paths: Iterable<string>): Promise<BuildResult | undefined> {
    const { last } = this;
    if (!last) return undefined;
    let { code } = last.bundle!;
    for (const path of paths) {
      const swap =
        this.assets.has(path) &&
        (await this.loader.reload(path, this.realFolder).catch(() => undefined));
      if (!swap || !code.includes(swap[0])) return undefined;
      code = code.replace(...swap);
    }
    // A map may have gained a letter.
    if (this.loader.fontsLag()) return undefined;
    return (this.last = { ...last, bundle: { ...last.bundle, code, assets: this.listAssets() } });
  }

  async dispose(): Promise<void> {
    await (await this.context).dispose();
  }

  /** Which packages can be built apart, and which layers of Aseprite files are used, shows only in a finished build. */
  private async mustRebuild({ metafile, outputFiles }: Rebuilt): Promise<boolean> {
    return (await this.packages?.plan(metafile!)) || this.layerUses.plan(outputOf(outputFiles)[0]);
  }

  /** Which letters a font needs shows only once all files are loaded. A font may also have failed for having too many. */
  private async rebuild(): ReturnType<BuildContext["rebuild"]> {
    const context = await this.context;
    const run = (): ReturnType<BuildContext["rebuild"]> => {
      this.assets.clear();
      return context.rebuild();
    };
    const first = run();
    await first.catch(() => {});
    return this.loader.fontsLag() ? run() : first;
  }

  private async finish(bundled: string, json: string): Promise<Bundle> {
    const { code, shifts, outlines } = await this.instrumenter.instrument(bundled, json);
    const assets = this.listAssets();
    if (!this.forExport)
      return { code, assets, outlines, sourceMap: { json, entry: this.entry, shifts } };
    const needsFont =
      scriptNeedsFont(bundled) ||
      [...this.assets.values()].some(({ text = "" }) => hasLargeLetters(text));
    return { code, assets, needsFont };
  }

  /** Files are loaded in no fixed order. */
  private listAssets(): Assets {
    const all = [...this.assets.values()].flatMap(({ assets }) => Object.entries(assets));
    return Object.fromEntries(all.sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  private loadInstalled(path: string): OnLoadResult | undefined {
    const built = this.packages?.apart.get(path);
    if (!built) return undefined;
    this.assets.set(path, { assets: built.assets });
    for (const file of built.files) this.addFile(file);
    return { contents: built.standIn, loader: "js" };
  }

  private addFile(path: string): void {
    const { folder, realFolder } = this;
    this.files.add(folder === realFolder ? path : resolve(folder, pathFrom(realFolder, path)));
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
      // Files are loaded in no fixed order, and a result that differs from the last is a reload.
      files: [...this.files].sort(),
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
    return {
      heading,
      message: this.explain(text, resolve(this.realFolder, location.file)),
      places: [place],
    };
  }

  /** For a package that cannot be found, it also tells `onPath` where that would be. */
  private explain(text: string, importer: string): string {
    if (text.startsWith("Top-level await")) {
      return (
        "A game cannot use await outside a function: its files must load at once, so that a save can swap them. " +
        "Import files as assets, and use a generator for what has to wait."
      );
    }
    const missing = /^Could not resolve "(.+)"$/.exec(text)?.[1];
    if (!missing) return text;
    if (isBuiltin(missing) || missing.startsWith("node:") || missing === "vscode") {
      return (
        `A game cannot import "${missing}": it gets nothing from Node or the editor, so that its ` +
        "ticks can be run again and it can run in a browser. Import files as assets, and keep data " +
        "with saved.set."
      );
    }
    if (missing.startsWith(".")) {
      // An installed package may be only half unpacked, and its files are not watched otherwise.
      this.onPath(resolve(importer, "..", missing));
      return `Cannot find the file "${missing}".`;
    }
    const { isThere, awaited } = findPackageFiles(missing, dirname(importer));
    for (const path of awaited) this.onPath(path);
    return isThere
      ? `The package is there, but has no file for "${missing}". Check the name, or build the package.`
      : `Cannot find the package "${missing}". Install it, or begin a file's path with "./".`;
  }
}
