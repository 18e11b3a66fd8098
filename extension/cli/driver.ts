// What tests import as "framepull/driver".
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import type { Game } from "framepull";
import { checkScale, encodePng, withLabels } from "../assets/screenshot";
import { Screen } from "../engine";
import { describeThrown } from "../node/describe-thrown";
import type { GameSource } from "../node/game-source";
import { buildGame } from "../node/live-build";
import { loadScript } from "../node/load-script";
import { JOB_SCRIPT_ID, jobError } from "../node/run-job";
import { codeHash, gameName, replayJson } from "../node/sharing/replay-file";
import type { Origin } from "../protocol/record";
import type { Bundle } from "../protocol/script";
import { toFailure } from "../runtime/faults";
import { Driver as PortableDriver, type DriveOptions } from "../simulation/driver";
import { checkGame, type LoadedGame } from "../simulation/loaded-game";
import { SOLO_PLAYER } from "../simulation/players";
import { withWarnings } from "../simulation/saved/trouble";
import { DriverLog } from "./driver-log";
import { DIST_FOLDER, findGame } from "./find-game";

export type { DriveOptions, Driver };

/**
 * Plays a game with no window and no clock. Actions have their default bindings.
 * @example
 * ```ts
 * const game: Driver<Point> = await driveFile("square");
 * game.hold("ArrowRight").step(10);
 * game.state.x; // 208
 * ```
 */
class Driver<State> extends PortableDriver<State> {
  private readonly log: DriverLog;

  /** @internal `built` is given for a game that has been built from its files. */
  constructor(
    load: (origin: Origin) => LoadedGame,
    options: DriveOptions,
    private readonly built?: { source: GameSource; bundle: Bundle },
  ) {
    super(
      load,
      options,
      built && ((error) => jobError(toFailure(error, describeThrown), built.bundle)),
    );
    this.log = new DriverLog(this, load);
  }

  /** The game's state. A test may change it to set a scene. */
  override get state(): State {
    this.log.isExposed = true;
    return super.state;
  }

  /**
   * Runs ticks.
   * @example
   * ```ts
   * const game = await driveFile("square");
   * game.step(60).tick; // 60
   * ```
   */
  override step(ticks: number = 1): this {
    this.log.beforeStep(ticks);
    return super.step(ticks);
  }

  /**
   * Writes the ticks so far as a replay, which the editor opens at its end or at the tick that threw. If the test has
   * changed the state, the replay starts after the last such change.
   * @example
   * ```ts
   * const game = await driveFile("square");
   * game.hold("ArrowRight").step(300).saveReplay("failures/square.replay");
   * ```
   */
  saveReplay(file: string): this {
    const { built, simulation, log, player = null } = this;
    const { id, title } = simulation.game;
    const json = replayJson({
      ...log.recording,
      game: {
        id,
        title,
        name: built ? gameName(built.source) : "",
        code: built ? codeHash(built.bundle) : "",
      },
      viewer: player === SOLO_PLAYER.id ? undefined : player,
      // A game that the test has imported has no names, and so not the hash that it has in the editor.
      report: { from: "test", check: built && log.check },
    });
    writeFile(file, gzipSync(json));
    return this;
  }

  /**
   * Draws the state, and writes the picture as a PNG file, with each pixel `scale` times as large.
   * @example
   * ```ts
   * const game = await driveFile("square");
   * game.step(60).writePng("pictures/square.png", 2);
   * ```
   */
  writePng(file: string, scale: number = 1): this {
    const { width, height, pixels, labels } = this.screen;
    checkScale(width, height, scale);
    const copy = new Screen(width, height);
    copy.pixels.set(pixels);
    writeFile(file, encodePng(withLabels(copy, labels), scale));
    return this;
  }
}

function writeFile(file: string, bytes: Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, bytes);
}

/**
 * Starts a game that the test has imported.
 * @example
 * ```ts
 * const counter = defineGame({
 *   init: () => ({ presses: 0 }),
 *   update(state, { input }) {
 *     if (input.pressed("fire")) state.presses++;
 *   },
 *   draw() {},
 * });
 * drive(counter).tap("fire").tap("fire").state.presses; // 2
 * ```
 */
export function drive<State extends object, View>(
  game: Game<State, View>,
  options: DriveOptions = {},
): Driver<State> {
  return new Driver((origin) => withWarnings(checkGame(game, origin), console), options);
}

/**
 * Builds a game from its folder or its entry file, assets and all, and starts it. A built-in id works too.
 * @example
 * ```ts
 * const game = await driveFile("square");
 * game.hold("ArrowRight").step(10);
 * game.screen.getPixel(208, 128); // 0xff0000
 * ```
 */
export async function driveFile<State extends object = Record<string, unknown>>(
  entry: string,
  options: DriveOptions = {},
): Promise<Driver<State>> {
  const source = await findGame(entry);
  const { bundle } = await buildGame(DIST_FOLDER, source);
  return new Driver((origin) => loadScript({ id: JOB_SCRIPT_ID, ...bundle }, origin), options, {
    source,
    bundle,
  });
}
