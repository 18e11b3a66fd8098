// Everything that `npm start` and `npm test` load before `npm ci` has run uses only Node's modules.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = path.resolve(fileURLToPath(new URL("../..", import.meta.url)));
/** Holds what only makes the next run quicker. */
export const CACHE = path.join(ROOT, "node_modules/.cache/framepull");

/** A failure whose message says all that the user needs, so it is printed with no stack. */
export class SetupError extends Error {}

/** Runs a script's body, and turns a `SetupError` into one message and a failing exit code. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof SetupError ? `\n${error.message}` : error);
    process.exit(1);
  }
}

/** Returns the path of the first of these programs that is on PATH. */
export function which(...names) {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return names
    .flatMap((name) => endings.map((ending) => name + ending))
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
}

/**
 * Quotes a word for cmd.exe and the program behind it. A backslash before a quote would escape
 * it, and `%NAME%` would be replaced even inside quotes.
 */
const quoteForWindows = (word) =>
  word
    .split("%")
    .map((part) => `"${part.replace(/\\+$/, "$&$&")}"`)
    .join("^%");

/** The arguments of `spawn` or `spawnSync` for a program that runs in the checkout. */
export function spawning(program, args, options) {
  // Windows starts a .cmd file only through a shell, which splits at spaces.
  const shell = program.endsWith(".cmd");
  const quote = (word) => (shell ? quoteForWindows(word) : word);
  return [quote(program), args.map(quote), { cwd: ROOT, shell, ...options }];
}

/** Runs a program to its end. With `quiet`, its output shows only if it fails. */
export function run(program, args, { quiet = false, ...options } = {}) {
  const { status, error, stdout, stderr } = spawnSync(
    ...spawning(program, args, {
      stdio: quiet ? "pipe" : "inherit",
      encoding: "utf8",
      maxBuffer: Infinity,
      ...options,
    }),
  );
  if (status === 0) return;
  const output = [stdout, stderr, error?.message].filter(Boolean).join("\n");
  const command = [path.basename(program), ...args].join(" ").replace(/(?<=^.{200}).+/, "…");
  throw new SetupError(`${output}\nFailed: ${command}`.trim());
}

export const node = (args, options) => run(process.execPath, args, options);
export const NPM = which("npm") ?? "npm";
export const npm = (args, options) => run(NPM, args, options);
