import { readdirSync, statSync } from "node:fs";
import { copyFile, cp, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { newGameId } from "./definition";

const TSCONFIG = {
  compilerOptions: {
    target: "ES2022",
    module: "ESNext",
    moduleResolution: "Bundler",
    lib: ["ES2023"],
    types: [],
    strict: true,
    allowJs: true,
    checkJs: true,
    resolveJsonModule: true,
    skipLibCheck: true,
    noEmit: true,
  },
  // Tests run in Node, whose types a game must not see. A .tsx is a tileset from Tiled.
  exclude: ["node_modules", "test", "**/*.test.*", "**/*.tsx"],
};

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** A folder name that every system allows. Empty if the name has no letter or digit. */
export function folderNameFor(name: string): string {
  const words =
    name
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.join("-").replace(RESERVED_ON_WINDOWS, "$&-game");
}

/** Writes a template into a folder, which must be new or have only hidden files, and returns the entry file. */
export async function writeGame(
  distFolder: string,
  template: string,
  folder: string,
  title: string,
  id: string = newGameId(title),
): Promise<string> {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (
    found &&
    !(found.isDirectory() && readdirSync(folder).every((name) => name.startsWith(".")))
  ) {
    throw new Error(`${basename(folder)} exists, and is no empty folder. Choose another name.`);
  }
  await cp(join(distFolder, "templates", template), folder, { recursive: true });
  await copyFile(join(distFolder, "framepull.d.ts"), join(folder, "framepull.d.ts"));
  await writeFile(join(folder, "tsconfig.json"), `${JSON.stringify(TSCONFIG, null, 2)}\n`);
  const entry = join(folder, "game.ts");
  const source = await readFile(entry, "utf8");
  await writeFile(
    entry,
    source.replace(/^ {2}title: ".*"/m, () => `  id: "${id}",\n  title: ${JSON.stringify(title)}`),
  );
  return entry;
}
