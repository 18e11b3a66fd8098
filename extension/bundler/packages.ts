// An npm package is built apart from the game, into a script that travels as an asset. So a save neither builds it
// again nor runs it again, and it stays as quick as the JIT has made it. A package for which that could make any
// difference stays in the game's script.
import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build, type Metafile } from "esbuild";
import { PACKAGES, type Assets } from "../protocol/script";
import { addAsset } from "./asset-modules";
import { buildOptions, outputOf } from "./build-options";
import { gamePlugin, isInstalled } from "./game-plugin";
import { fileKey } from "./file-key";
import { Instrumenter } from "./instrument/instrument";
import { OUTLINE_FONT } from "./outline-fonts";

interface BuiltPackage {
  /** The module that the game's build gets in its place. */
  standIn: string;
  assets: Assets;
  files: string[];
}

export class PackageBundler {
  /** By the path of the file that the game imports. */
  readonly apart = new Map<string, BuiltPackage>();
  /** The game's imports of packages, when `apart` was decided. */
  private planned: string | undefined;
  /** By each installed file, its time and size then. */
  private stamps: [path: string, stamp: string][] = [];

  constructor(private readonly folder: string) {}

  /** Call it before each build, since a package may have been updated. */
  forgetIfChanged(): void {
    if (this.stamps.some(([path, stamp]) => stampOf(path) !== stamp)) this.forget();
  }

  /** Decides from a build of the game which packages are apart. Returns whether it must be built again. */
  async plan(metafile: Metafile): Promise<boolean> {
    const entries = this.entriesOf(metafile);
    if (entries.join() === this.planned) return false;
    // Only a build with no stand-ins shows what the packages import.
    if (this.apart.size > 0) {
      this.forget();
      return true;
    }
    const closures = entries.map((entry) => closureOf(entry, metafile));
    const paths = closures.flat().map((input) => resolve(this.folder, input));
    this.stamps = paths.filter(isInstalled).map((path) => [path, stampOf(path)]);
    this.planned = entries.join();
    for (const [index, entry] of entries.entries()) {
      const others = new Set(closures.filter((_, at) => at !== index).flat());
      const isOwn = (input: string): boolean =>
        input.startsWith("(disabled)") || (this.isInstalled(input) && !others.has(input));
      const built = closures[index].every(isOwn) && (await this.buildApart(entry, metafile));
      if (built) this.apart.set(resolve(this.folder, entry), built);
    }
    return this.apart.size > 0;
  }

  private forget(): void {
    this.apart.clear();
    [this.planned, this.stamps] = [undefined, []];
  }

  private isInstalled(input: string): boolean {
    return isInstalled(resolve(this.folder, input));
  }

  /** The installed files that the game's own import. There are none if any of its files may be loaded during play. */
  private entriesOf({ inputs }: Metafile): string[] {
    const imports = Object.entries(inputs)
      .flatMap(([input, { imports }]) => (this.isInstalled(input) ? [] : imports))
      .filter(({ external }) => !external);
    if (imports.some(({ kind }) => kind !== "import-statement")) return [];
    return [...new Set(imports.map(({ path }) => path))]
      .filter((path) => this.isInstalled(path))
      .sort();
  }

  /** Undefined if the game's own build does without some of the package's files, which may need a web page. */
  private async buildApart(entry: string, game: Metafile): Promise<BuiltPackage | undefined> {
    if (!/\.[cm]?[jt]s$/.test(entry)) return undefined;
    // The letters of a .ttf are chosen in the game's own build. esbuild may put an import's attributes after its path.
    const isFont = (input: string): boolean => OUTLINE_FONT.test(input.split(" with {")[0]);
    if (closureOf(entry, game).some(isFont)) return undefined;
    const path = resolve(this.folder, entry);
    const [assets, files]: [Assets, string[]] = [{}, []];
    const { plugin } = gamePlugin({
      onFile: (file) => files.push(file),
      onAssets: (more) => Object.assign(assets, more),
    });
    const options = { ...buildOptions(this.folder), plugins: [plugin], metafile: true };
    const whole = await build({ ...options, entryPoints: [path], format: "esm", sourcemap: false });
    const used = new Set(usedInputs(game));
    if (!usedInputs(whole.metafile!).every((input) => used.has(input))) return undefined;

    // Listing the names keeps a misspelt import a build error. The default needs another name, or it would mean the whole module.
    const isModule = game.inputs[entry].format === "esm";
    const { exports } = Object.values(whole.metafile!.outputs)[0];
    const alias = (name: string): string => JSON.stringify(name === "default" ? "$default" : name);
    const from = JSON.stringify(path);
    const contents = isModule
      ? `export * from ${from}; export { ${exports.includes("default") ? "default as $default" : ""} } from ${from};`
      : `module.exports = require(${from});`;
    const sourcefile = `node_modules/${fileKey(entry)}.js`;
    const { outputFiles } = await build({
      ...options,
      stdin: { contents, sourcefile, resolveDir: this.folder },
    });
    const { code } = await new Instrumenter().instrument(...outputOf(outputFiles));
    const hash = addAsset(assets, Buffer.from(code));

    // esbuild names the game's variable for a module after the last part of this.
    const script = JSON.stringify(`${PACKAGES}${hash}/${basename(entry).replaceAll("@", "")}`);
    const names = exports.map((name) => `${alias(name)} as ${JSON.stringify(name)}`);
    // What it passes on from CommonJS cannot be listed.
    const rest = whole.outputFiles![0].text.includes("__reExport(")
      ? `export * from ${script};`
      : "";
    return {
      standIn: isModule
        ? `export { ${names} } from ${script}; ${rest}`
        : `module.exports = require(${script});`,
      assets,
      files,
    };
  }
}

/** A file and all that it imports, however indirectly. */
function closureOf(entry: string, { inputs }: Metafile): string[] {
  const found = new Set([entry]);
  for (const input of found)
    for (const { path, external } of inputs[input].imports) if (!external) found.add(path);
  return [...found];
}

/** The files that have code in a build's script. */
function usedInputs({ outputs }: Metafile): string[] {
  return Object.values(outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((input) => inputs[input].bytesInOutput > 0),
  );
}

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${stats?.ctimeMs} ${stats?.size}`;
}
