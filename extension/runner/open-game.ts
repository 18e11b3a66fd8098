import { LiveBuild } from "../bundler/live-build";
import type { BuildResult } from "../protocol/build-messages";
import type { Bundle } from "../protocol/game-messages";
import { readBuiltInGame, type GameSource } from "./game-source";
import { SaveStore, savePath } from "./save-store";
import { formatFault } from "./source-places";
import { Supervisor, type Role } from "./supervisor";

export interface OpenGameOptions extends Role {
  distFolder: string;
  savesFolder: string;
  restartOnSave?(): boolean;
  /** Asked before new code runs. */
  mayRun?(): Promise<boolean>;
  /** Called with each bundle that is run. */
  onLoad?(bundle: Bundle): void;
  onBuild?(result: BuildResult): void;
}

/** A game with its saves, its process and, if it has source files, their hot reload. */
export class OpenGame {
  readonly supervisor: Supervisor;
  /** A build that has not been run. */
  private held: Bundle | undefined;
  private readonly build: LiveBuild | undefined;

  constructor(
    readonly source: GameSource,
    private readonly options: OpenGameOptions,
  ) {
    const { distFolder, savesFolder } = options;
    this.supervisor = new Supervisor(
      distFolder,
      new SaveStore(savePath(savesFolder, source)),
      options,
    );
    if ("entry" in source) {
      this.build = new LiveBuild(distFolder, source.entry);
      this.build.on("build", (result) => this.takeBuild(result));
      return;
    }
    readBuiltInGame(distFolder, source.builtIn).then(
      (bundle) => this.load(bundle, false),
      ({ message }: Error) => {
        this.supervisor.board.setFault({ heading: "The game cannot load", message, places: [] });
      },
    );
  }

  dispose(): Promise<void> {
    this.build?.dispose();
    return this.supervisor.dispose();
  }

  private load(bundle: Bundle, restart: boolean): void {
    this.supervisor.load(bundle, restart);
    this.options.onLoad?.(bundle);
  }

  private takeBuild(result: BuildResult): void {
    const { supervisor, options } = this;
    supervisor.board.setBuildErrors(result.errors);
    for (const error of result.errors) supervisor.emit("report", formatFault(error));
    options.onBuild?.(result);
    this.held = result.bundle ?? this.held;
    void this.runNewest();
  }

  /** Runs the newest build, unless it runs already or may not. */
  async runNewest(): Promise<void> {
    if (!this.held || (await this.options.mayRun?.()) === false) return;
    // A match is never restarted by a save, which would throw away everyone's round.
    const restart = !this.options.match && this.options.restartOnSave?.();
    if (this.held) this.load(this.held, restart === true);
    this.held = undefined;
  }
}
