const { createHash } = require("node:crypto");
const fs = require("node:fs/promises");
const path = require("node:path");

const ASSET_TYPES = "extension/engine/asset-imports.d.ts";
const STAMP = "dist/types/stamp";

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

/** Writes the npm package's types, and the one file of types that New Game copies. */
async function buildTypes() {
  const sources = (await fs.readdir("extension", { recursive: true }))
    .filter((file) => /^(engine|protocol|simulation|runtime|node|cli).*\.ts$/.test(file))
    .map((file) => path.join("extension", file));
  const hash = createHash("sha256");
  for (const file of [__filename, ...sources.sort()]) hash.update(await fs.readFile(file));
  const stamp = hash.digest("hex");
  // This is the one slow step of the build.
  if (stamp === (await fs.readFile(STAMP, "utf8").catch(() => ""))) return;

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
  await fs.writeFile(STAMP, stamp);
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
