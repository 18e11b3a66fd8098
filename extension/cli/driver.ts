// What tests import as "framepull/driver".
import type { Game } from "framepull";
import { describeThrown } from "../node/describe-thrown";
import { buildGame } from "../node/live-build";
import { loadScript } from "../node/load-script";
import { JOB_SCRIPT_ID, jobError } from "../node/run-job";
import { toFailure } from "../runtime/faults";
import { Driver, type DriveOptions } from "../simulation/driver";
import { checkGame } from "../simulation/loaded-game";
import { DIST_FOLDER, findGame } from "./find-game";

export type { DriveOptions, Driver };

/** Starts a game that the test has imported. */
export function drive<State extends object, View>(
  game: Game<State, View>,
  options: DriveOptions = {},
): Driver<State> {
  return new Driver((origin) => checkGame(game, origin), options);
}

/** Builds a game from its entry file, assets and all, and starts it. A built-in id works too. */
export async function driveFile<State extends object = Record<string, unknown>>(
  entry: string,
  options: DriveOptions = {},
): Promise<Driver<State>> {
  const { bundle } = await buildGame(DIST_FOLDER, await findGame(entry));
  const explain = (error: unknown): Error => jobError(toFailure(error, describeThrown), bundle);
  return new Driver(
    (origin) => loadScript({ id: JOB_SCRIPT_ID, ...bundle }, origin),
    options,
    explain,
  );
}
