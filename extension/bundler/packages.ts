// A game's npm packages are built apart from its own files, into one script that travels as an asset. So a save
// neither builds them again nor runs them again, and they stay as quick as the JIT has made them.
import { statSync } from "node:fs";
import { basename, relative } from "node:path";
import { build, type BuildFailure, type BuildOptions, type OnLoadResult } from "esbuild";
import { PACKAGES, type Assets } from "../protocol/script";
import { HASH_LENGTH, toAsset } from "./asset-modules";
import { buildOptions, outputOf } from "./build-options";
import { gamePlugin } from "./game-plugin";
import { fileKey, Instrumenter } from "./instrument/instrument";

/** Stands for the hash of the packages' script until that has been built. */
const UNLINKED = `${PACKAGES}${"_".repeat(HASH_LENGTH)}/`;
const IMPORTED_KEY = new RegExp(`(?<=${UNLINKED})\\w+`, "g");

/** A file of a package that the game imports. */
interface Entry {
  /** The module that the game's build gets in its place. */
  standIn: string;
  /** The line with which the packages' script exports it. */
  exporter: string;
}

interface Built {
  source: string;
  hash: string;
  assets: Assets;
  files: string[];
}

export class PackageBundler {
  private readonly entries = new Map<string, Entry>();
  /** By each file that has been read, its time and size then. */
  private readonly stamps = new Map<string, string>();
  private built: Built | undefined;

  constructor(private readonly folder: string) {}

  /** Call it before each build, since a package may have been updated. */
  forgetIfChanged(): void {
    if ([...this.stamps].every(([path, stamp]) => stampOf(path) === stamp)) return;
    this.entries.clear();
    this.stamps.clear();
    this.built = undefined;
  }

  /** A module that has the same exports as a package's file, and takes them from the packages' script. */
  async standIn(path: string): Promise<OnLoadResult> {
    // Two versions of a package differ only in the start of their paths.
    const key = fileKey(relative(this.folder, path).replaceAll("node_modules", ""));
    try {
      if (!this.entries.has(key)) this.entries.set(key, await this.readEntry(path, key));
    } catch (error) {
      return { errors: (error as BuildFailure).errors };
    }
    return { contents: this.entries.get(key)!.standIn, loader: "js" };
  }

  /** Builds the packages that a game's script imports, in its order, and writes their hash into the script. No column moves. */
  async link(code: string): Promise<({ code: string } & Built) | undefined> {
    const keys = [...new Set(code.match(IMPORTED_KEY))];
    if (keys.length === 0) return undefined;
    const source = keys.map((key) => this.entries.get(key)!.exporter).join("\n");
    if (source !== this.built?.source) {
      const { outputFiles, assets, files } = await this.run({
        stdin: {
          contents: source,
          resolveDir: this.folder,
          sourcefile: "node_modules/packages.js",
        },
      });
      const script = new Instrumenter().instrument(...outputOf(outputFiles)).code;
      const { hash, deflated } = toAsset(Buffer.from(script));
      this.built = { source, hash, assets: { ...assets, [hash]: deflated }, files };
    }
    return { ...this.built, code: code.replaceAll(UNLINKED, `${PACKAGES}${this.built.hash}/`) };
  }

  private async readEntry(path: string, key: string): Promise<Entry> {
    const { metafile, outputFiles } = await this.run({
      entryPoints: [path],
      format: "esm",
      metafile: true,
      sourcemap: false,
    });
    const [{ exports, entryPoint }] = Object.values(metafile!.outputs);
    // esbuild names the game's variable for a module after the last part of this.
    const name = JSON.stringify(`${UNLINKED}${key}/${basename(path)}`);
    const file = JSON.stringify(path);
    if (metafile!.inputs[entryPoint!].format !== "esm") {
      return {
        standIn: `module.exports = require(${name});`,
        exporter: `var _${key} = require(${file}); export { _${key} };`,
      };
    }
    // Listing the names keeps a misspelt import a build error. Those that come from CommonJS cannot be listed.
    const names = exports.filter((each) => each !== "default").map((each) => JSON.stringify(each));
    const lines = [
      `export { ${names} } from ${name};`,
      exports.includes("default") ? `export default require(${name}).default;` : "",
      outputFiles![0].text.includes("__reExport(") ? `export * from ${name};` : "",
    ];
    return { standIn: lines.join("\n"), exporter: `export * as _${key} from ${file};` };
  }

  private async run(
    options: BuildOptions,
  ): Promise<Awaited<ReturnType<typeof build>> & Pick<Built, "assets" | "files">> {
    const [assets, files]: [Assets, string[]] = [{}, []];
    const plugin = gamePlugin({
      onFile: (path) => {
        files.push(path);
        this.stamps.set(path, stampOf(path));
      },
      onAsset: ({ hash, deflated }) => (assets[hash] = deflated),
    });
    const result = await build({ ...buildOptions(this.folder), ...options, plugins: [plugin] });
    return { ...result, assets, files };
  }
}

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${stats?.ctimeMs} ${stats?.size}`;
}
