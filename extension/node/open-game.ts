import { setTimeout as sleep } from "node:timers/promises";
import type { MatchPlan } from "../protocol/runtime-messages";
import type { BuildResult, Bundle } from "../protocol/script";
import { formatFault } from "../runtime/faults";
import { Supervisor } from "../runtime/supervisor";
import type { Drafts } from "./drafts";
import { superviseProcess } from "./game-process";
import { readBuiltInGame, type GameSource } from "./game-source";
import { watchBuild } from "./live-build";
import { GameSaves } from "./saves/game-saves";
import type { Replay } from "./sharing/replay-file";

export interface OpenGameOptions {
  match?: MatchPlan;
  distFolder: string;
  savesFolder: string;
  /** Unsaved edits of its assets and numbers, which it runs with. */
  drafts?: Drafts;
  /** The workspace folder that holds a file. */
  workspaceOf?(file: string): string | undefined;
  restartOnSave?(): boolean;
  /** Asked before new code runs. */
  mayRun?(): Promise<boolean>;
  /** Called with each bundle that is run. */
  onLoad?(bundle: Bundle): void;
  onBuild?(result: BuildResult): void;
  /** Called if the game ends with saved data that could not be written. */
  onLostSave?(text: string): void;
  replay?: Replay;
}

/** Each version of a match's game goes to all who run it, so they get no more than one draft in this time. */
const MATCH_DRAFT_MS = 400;

/** A game with its saves, its process and, if it has source files, their hot reload. */
export class OpenGame {
  readonly supervisor: Supervisor;
  /** A build that has not been run. */
  private held: Bundle | undefined;
  /** Set while the game has no time for another draft. */
  private isBusy = false;
  private isPaused = false;
  private stopBuilding: (() => void) | undefined;
  private readonly saves: GameSaves;

  constructor(
    source: GameSource,
    private readonly options: OpenGameOptions,
  ) {
    const { distFolder, savesFolder, match, replay, onLostSave } = options;
    this.saves = new GameSaves(savesFolder, source, onLostSave);
    this.supervisor = superviseProcess(distFolder, this.saves, { match, replay });
    if ("entry" in source) {
      this.supervisor.on("present", (message) => {
        if (message.type === "frame") this.isPaused = message.time?.paused === true;
      });
      this.watch(source.entry);
      return;
    }
    readBuiltInGame(distFolder, source.builtIn, replay?.game.code).then(
      (bundle) => this.load(bundle, false),
      ({ message }: Error) => {
        this.supervisor.board.update({
          fault: { heading: "The game cannot load", message, places: [] },
        });
      },
    );
  }

  dispose(): Promise<void> {
    this.stopBuilding?.();
    return this.supervisor.dispose();
  }

  /** Follows the entry file to another path, and keeps the state and the saved data. */
  move(from: string, to: string): Promise<void> {
    this.watch(to);
    return this.saves.move(from, to);
  }

  private watch(entry: string): void {
    this.stopBuilding?.();
    const { distFolder, drafts } = this.options;
    this.stopBuilding = watchBuild(distFolder, entry, (result) => this.takeBuild(result), {
      drafts,
      workspace: this.options.workspaceOf?.(entry),
    });
  }

  private load(bundle: Bundle, restart: boolean): void {
    this.supervisor.load(bundle, restart);
    this.options.onLoad?.(bundle);
  }

  private takeBuild(result: BuildResult): void {
    const { supervisor, options } = this;
    supervisor.board.update({ buildErrors: result.errors });
    for (const error of result.errors) supervisor.emit("report", formatFault(error));
    options.onBuild?.(result);
    this.held = result.bundle ?? this.held;
    void this.runNewest();
  }

  /** Runs the newest build, unless it runs already or may not. */
  async runNewest(): Promise<void> {
    if (!this.held || (await this.options.mayRun?.()) === false) return;
    const { held, options } = this;
    if (!held || (held.isDraft && this.isBusy)) return;
    this.held = undefined;
    // A match is never restarted by a save, which would throw away everyone's round.
    this.load(held, !held.isDraft && !options.match && options.restartOnSave?.() === true);
    if (held.isDraft) await this.rest();
  }

  /** Waits for the reload, and leaves a game that is not paused as much time to play as that has taken. */
  private async rest(): Promise<void> {
    const startMs = performance.now();
    this.isBusy = true;
    await this.supervisor.ask("ping").catch(() => {});
    const playMs = Math.min(performance.now() - startMs, MATCH_DRAFT_MS);
    if (!this.isPaused) await sleep(this.options.match ? MATCH_DRAFT_MS : playMs);
    this.isBusy = false;
    void this.runNewest();
  }
}
