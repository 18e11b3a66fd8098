// What tests import as "framepull/driver".
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Game } from "framepull";
import { checkScale, encodePng, withLabels } from "../assets/screenshot";
import { Screen } from "../engine";
import { describeThrown } from "../node/describe-thrown";
import { buildGame } from "../node/live-build";
import { loadScript } from "../node/load-script";
import { JOB_SCRIPT_ID, jobError } from "../node/run-job";
import { toFailure } from "../runtime/faults";
import { Driver as PortableDriver, type DriveOptions } from "../simulation/driver";
import { checkGame } from "../simulation/loaded-game";
import { withWarnings } from "../simulation/saved/trouble";
import { DIST_FOLDER, findGame } from "./find-game";

export type { DriveOptions, Driver };

/** Plays a game with no window and no clock. Actions have their default bindings. */
class Driver<State> extends PortableDriver<State> {
  /** Draws the state, and writes the picture as a PNG file, with each pixel `scale` times as large. */
  writePng(file: string, scale: number = 1): this {
    const { width, height, pixels, labels } = this.screen;
    checkScale(width, height, scale);
    const copy = new Screen(width, height);
    copy.pixels.set(pixels);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, encodePng(withLabels(copy, labels), scale));
    return this;
  }
}

/** Starts a game that the test has imported. */
export function drive<State extends object, View>(
  game: Game<State, View>,
  options: DriveOptions = {},
): Driver<State> {
  return new Driver((origin) => withWarnings(checkGame(game, origin), console), options);
}

/** Builds a game from its folder or its entry file, assets and all, and starts it. A built-in id works too. */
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
