// Compiles code against the built types that users get.
import path from "node:path";
import ts from "typescript";

const ENGINE = "dist/framepull.d.ts";
export const DRIVER = "dist/types/cli/driver.d.ts";

/** Those of the tsconfig.json that New Game writes. */
const OPTIONS = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  lib: ["lib.es2023.d.ts"],
  types: [],
  strict: true,
  skipLibCheck: true,
  paths: { "framepull/driver": [path.resolve(DRIVER)] },
};

const parsed = new Map();

/** A program of the API's types, and of files that are given as text. */
export function programWith(files = {}) {
  const host = ts.createCompilerHost(OPTIONS);
  const { getSourceFile } = host;
  host.getSourceFile = (name, version) => {
    if (name in files) return ts.createSourceFile(name, files[name], version);
    if (!parsed.has(name)) parsed.set(name, getSourceFile(name, version));
    return parsed.get(name);
  };
  return ts.createProgram([ENGINE, DRIVER, ...Object.keys(files)], OPTIONS, host);
}

/** The compiler's complaints about `files`. The `helpers` are compiled with them, but not checked. */
export function typeErrors(files, helpers = {}) {
  const program = programWith({ ...files, ...helpers });
  return Object.keys(files)
    .map((name) => program.getSourceFile(name))
    .flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ])
    .map(
      ({ file, messageText }) =>
        `${file.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
    );
}
