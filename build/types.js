const fs = require("node:fs/promises");
const { stampOf, unlessUpToDate } = require("./up-to-date");

const ASSET_TYPES = "extension/engine/asset-imports.d.ts";

const CONSOLE = `
/** Writes to the Framepull output channel. */
interface Console {
  log(...data: unknown[]): void;
  info(...data: unknown[]): void;
  warn(...data: unknown[]): void;
  error(...data: unknown[]): void;
}
declare var console: Console;
`;

/** This is the one slow step of the build, so it has a stamp of its own. */
function buildTypes() {
  const folders = ["engine", "protocol", "simulation", "runtime", "node", "cli"];
  const stamp = stampOf(["build/types.js", ...folders.map((name) => `extension/${name}`)]);
  return unlessUpToDate("dist/types/stamp", stamp, writeTypes);
}

/** Writes the npm package's types, and the one file of types that New Game copies. */
async function writeTypes() {
  await fs.rm("dist/types", { recursive: true, force: true });
  emitDeclarations(["extension/engine/index.ts", "extension/cli/driver.ts"]);
  const assetTypes = await fs.readFile(ASSET_TYPES, "utf8");
  await fs.writeFile("dist/types/engine/asset-imports.d.ts", assetTypes);
  await fs.writeFile(
    "dist/types/index.d.ts",
    '/// <reference path="./engine/asset-imports.d.ts" />\nexport * from "./engine/index";\n',
  );

  const { generateDtsBundle } = require("dts-bundle-generator");
  const output = { noBanner: true, exportReferencedTypes: false };
  const [engine] = generateDtsBundle([{ filePath: "extension/engine/index.ts", output }]);
  const body = engine
    .replace(/^(export )?declare /gm, "$1")
    // The generator avoids the DOM's Screen, which a module may shadow. Hovers would show its alias.
    .replace(/\bScreen\$1( as Screen)?/g, "Screen")
    .replaceAll("\t", "  ");
  await fs.writeFile(
    "dist/framepull.d.ts",
    `// Framepull's API, for completion and type checks.\n\ndeclare module "framepull" {\n` +
      `${body.replace(/^(?=.)/gm, "  ")}}\n\n${assetTypes}${CONSOLE}`,
  );
}

function emitDeclarations(entries) {
  const ts = require("typescript");
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  const emit = { noEmit: false, declaration: true, emitDeclarationOnly: true, noCheck: true };
  ts.createProgram(entries, {
    ...options,
    ...emit,
    rootDir: "extension",
    outDir: "dist/types",
  }).emit();
}

module.exports = { buildTypes };
