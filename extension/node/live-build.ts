import { platform } from "node:os";
import { withKnown, type BuildResult, type Bundle } from "../protocol/script";
import { formatFault } from "../runtime/faults";
import { Child } from "./child";
import type { Drafts } from "./drafts";
import { type GameSource, readBuiltInGame } from "./game-source";

interface BuildOptions {
  purpose?: "run" | "export";
  /** Unsaved edits, which take the place of what is on disk. */
  drafts?: Drafts;
  /** Set to watch no files, when only the first build is wanted. */
  once?: boolean;
  /** The folder in which the game's own folder, or one above it, may be renamed. */
  workspace?: string;
}

/** Starts a builder process, which reports its first build and then each one that differs. Returns its stop. */
export function watchBuild(
  distFolder: string,
  entry: string,
  onBuild: (result: BuildResult) => void,
  { purpose = "run", drafts, once, workspace = "" }: BuildOptions = {},
): () => void {
  let stopped = false;
  let last: Bundle | undefined;
  const report = (result: BuildResult): void => {
    if (result.bundle) last = result.bundle = withKnown(result.bundle, last);
    if (!stopped) onBuild(result);
  };
  const args = [entry, purpose, String(drafts?.size ?? 0), once ? "once" : "watch"];
  // On Windows, no folder above a watched one can be renamed. With this limit, Watchpack opens a single recursive watch
  // on the folder that holds all the others. The workspace is made one of them, so that all inside it stays free.
  const isWindows = platform() === "win32";
  const env = isWindows ? { WATCHPACK_WATCHER_LIMIT: "1" } : {};
  if (isWindows) args.push(workspace);
  // Left to itself, the young generation grows by 30 MB over a few hundred builds.
  const options = { args, env, execArgv: ["--max-semi-space-size=1"] };
  const child = new Child(distFolder, "builder", options, report);
  void child.ended.then(({ cause, stderr }) => {
    const message = `${/^\w*Error.*/m.exec(stderr)?.[0] ?? cause}\nClose the game and run it again.`;
    const errors = [{ heading: "Building has stopped", message, places: [] }];
    report({ files: [entry], errors, warnings: [] });
  });
  const stopFeeding = drafts?.feed((message) => child.send(message));
  return () => {
    stopped = true;
    stopFeeding?.();
    child.kill();
  };
}

/** Builds a game once, in a process of its own. No code of the game runs. */
export function buildApart(
  distFolder: string,
  entry: string,
  options?: BuildOptions,
): Promise<BuildResult> {
  return new Promise((resolve) => {
    const onBuild = (result: BuildResult): void => {
      stop();
      resolve(result);
    };
    const stop = watchBuild(distFolder, entry, onBuild, { ...options, once: true });
  });
}

/** A game's code, all that it is built from, and its build's warnings as text. Rejects with its build errors. */
export async function buildGame(
  distFolder: string,
  source: GameSource,
  options?: BuildOptions,
): Promise<{ bundle: Bundle; files: string[]; warnings: string[] }> {
  if ("builtIn" in source)
    return { bundle: await readBuiltInGame(distFolder, source.builtIn), files: [], warnings: [] };
  const { bundle, errors, files, warnings } = await buildApart(distFolder, source.entry, options);
  if (!bundle) throw new Error(errors.map(formatFault).join("\n"));
  return { bundle, files, warnings: warnings.map(formatFault) };
}
