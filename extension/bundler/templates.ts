import { existsSync, readdirSync, statSync } from "node:fs";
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

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/**
 * These make the folder a project of its own. Without a package.json, npm and mocha would take the
 * nearest project above the folder for theirs, and `npm install` would change that project.
 */
const PROJECT_FILES = {
  "package.json": json({ private: true }),
  "tsconfig.json": json(TSCONFIG),
  ".gitignore": "node_modules\n",
};

/** What `git init` or `npm install` leaves in a folder that is still free for a game. */
const LEAVES_ROOM = /^(\..*|node_modules|package(-lock)?\.json)$/;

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

/** Writes a template into a folder, and returns the entry file. It writes over no file. */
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
    !(found.isDirectory() && readdirSync(folder).every((name) => LEAVES_ROOM.test(name)))
  ) {
    throw new Error(`${basename(folder)} exists, and is no empty folder. Choose another name.`);
  }
  await cp(join(distFolder, "templates", template), folder, { recursive: true });
  await copyFile(join(distFolder, "framepull.d.ts"), join(folder, "framepull.d.ts"));
  for (const [name, text] of Object.entries(PROJECT_FILES)) {
    if (!existsSync(join(folder, name))) await writeFile(join(folder, name), text);
  }
  const entry = join(folder, "game.ts");
  const source = await readFile(entry, "utf8");
  await writeFile(
    entry,
    source.replace(/^ {2}title: ".*"/m, () => `  id: "${id}",\n  title: ${JSON.stringify(title)}`),
  );
  return entry;
}
