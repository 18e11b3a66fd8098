// Everything that `npm start` and `npm test` load before `npm ci` has run uses only Node's modules.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";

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
  if (!program.endsWith(".cmd")) return [program, args, { cwd: ROOT, ...options }];
  // Windows starts a .cmd file only through a shell, which takes one line and splits it at spaces.
  const line = [program, ...args].map(quoteForWindows).join(" ");
  return [line, [], { cwd: ROOT, shell: true, ...options }];
}

/** The body of a thread, since the main thread is blocked while it waits for a program. */
const REMINDER = `
  const { command, afterMs } = require("node:worker_threads").workerData;
  const remind = (waitedMs) => {
    require("node:fs").writeSync(2, \`Still running after \${waitedMs / 1000} s: \${command}\\n\`);
    setTimeout(remind, waitedMs, 2 * waitedMs);
  };
  setTimeout(remind, afterMs, afterMs);`;

/**
 * Runs a program to its end, and never waits for it in silence.
 * @param options.quiet Shows the program's output only if it fails.
 * @param options.remindMs When to say that the program is still running. It is said again each time
 *   the wait has doubled. 0 turns that off, for a program that reports its own progress.
 * @param options.timeout When to give up, in milliseconds. By default only a quiet program has a
 *   limit, since any other may be waiting for the user's answer.
 */
export function run(program, args, { quiet = false, remindMs = 30_000, ...options } = {}) {
  const { timeout = quiet ? 15 * 60_000 : undefined } = options;
  const command = [path.basename(program), ...args].join(" ").replace(/(?<=^.{200}).+/, "…");
  const workerData = { command, afterMs: remindMs };
  const reminder = remindMs && new Worker(REMINDER, { eval: true, execArgv: [], workerData });
  const { status, error, stdout, stderr } = spawnSync(
    ...spawning(program, args, {
      stdio: quiet ? "pipe" : "inherit",
      encoding: "utf8",
      maxBuffer: Infinity,
      killSignal: "SIGKILL",
      ...options,
      timeout,
    }),
  );
  if (reminder) void reminder.terminate();
  if (status === 0 && !error) return;
  const ending =
    error?.code === "ETIMEDOUT"
      ? [`Gave up after ${timeout / 1000} s: ${command}`]
      : [error?.message, `Failed: ${command}`];
  throw new SetupError([stdout, stderr, ...ending].filter(Boolean).join("\n").trim());
}

export const node = (args, options) => run(process.execPath, args, options);
export const NPM = which("npm") ?? "npm";
export const npm = (args, options) => run(NPM, args, options);
