import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

const EXTENDS = /"extends"\s*:\s*("[^"]*"|\[[^\]]*\])/;

/** The files that tell esbuild what imports mean in a folder. It does not say which it has read. */
export function configFiles(folder: string): string[] {
  const tsconfig = findUp(folder, ["tsconfig.json", "jsconfig.json"]);
  const files = new Set(tsconfig ? [tsconfig] : []);
  for (const file of files) {
    // A tsconfig may have comments, so it is no JSON.
    const bases = existsSync(file) && EXTENDS.exec(readFileSync(file, "utf8"))?.[1];
    for (const [, base] of (bases || "").matchAll(/"(\.[^"]*?)(?:\.json)?"/g)) {
      files.add(resolve(dirname(file), `${base}.json`));
    }
  }
  const manifest = findUp(folder, ["package.json"]);
  return manifest ? [...files, manifest] : [...files];
}

function findUp(folder: string, names: string[]): string | undefined {
  const found = names.map((name) => join(folder, name)).find(existsSync);
  return found ?? (dirname(folder) === folder ? undefined : findUp(dirname(folder), names));
}
