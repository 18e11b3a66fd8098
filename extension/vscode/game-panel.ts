import * as vscode from "vscode";
import type { HostedMatch } from "../match/node/hosted-match";
import { forPage, readRuntime } from "../match/node/own-code";
import type { Drafts } from "../node/drafts";
import type { GameSource } from "../node/game-source";
import { OpenGame } from "../node/open-game";
import { ReplayCheck } from "../node/sharing/replay-check";
import type { Replay } from "../node/sharing/replay-file";
import { isWithin } from "../paths/paths";
import type { Clip } from "../protocol/frame";
import type { FromPresenter } from "../protocol/presenter-messages";
import type { FromRuntime } from "../protocol/runtime-messages";
import type { Place } from "../protocol/status";
import type { Supervisor } from "../runtime/supervisor";
import type { DebuggedGame } from "./debugging/debugged-game";
import type { CodeConsent } from "./match/code-consent";
import { showError } from "./plain-text";
import { PresenterPanel } from "./presenter-panel";
import { Problems } from "./problems";
import { isOn, readSettings } from "./settings";
import { showSource } from "./show-source";
import { PanelTools } from "./tools/panel-tools";
import type { TunedNumbers } from "./tools/tuned-numbers";
import { localFolders } from "./trust";

/** What a panel plays, and how. It is all that a window reload keeps. */
export interface PanelPlan {
  source: GameSource;
  /** Set for a game that was run from its source, which keeps running while its author types. */
  authoring: boolean;
}

export interface PanelServices {
  extension: vscode.Uri;
  distFolder: string;
  savesFolder: string;
  profilesFolder: string;
  output: vscode.OutputChannel;
  consent: CodeConsent;
  drafts: Drafts;
  numbers: TunedNumbers;
}

const HELD_BACK =
  "The newest code is not running, because Live Share guests can edit it. " +
  "Run Current Game asks you whether it may.";

/** A game that runs on this machine, alone or as a match, in one tab. */
export class GamePanel extends PresenterPanel {
  /** All that the game is built from. */
  files: string[] = [];
  /** Set while a debugger is attached. */
  debugged: DebuggedGame | undefined;
  readonly debuggerStopped = new vscode.EventEmitter<void>();
  /** Fires after each build, whether or not it has succeeded. */
  readonly built = new vscode.EventEmitter<void>();
  readonly tools: PanelTools;
  /** Fires when the page wants a command of the rewind tools to be run. */
  readonly toolCommand = new vscode.EventEmitter<{ name: string; args: unknown[] }>();
  private readonly game: OpenGame;
  private readonly problems = new Problems();
  private readonly replayCheck: ReplayCheck | undefined;

  /** The panel owns `match`, and ends it when it closes. */
  constructor(
    panel: vscode.WebviewPanel,
    readonly plan: PanelPlan,
    readonly services: PanelServices,
    readonly role: { match?: HostedMatch; isPreview?: boolean; replay?: Replay } = {},
  ) {
    const { match, replay } = role;
    // A match and a replay end with their window, so there is nothing to restore.
    const restore = match || replay ? null : { ...plan, openedAtMs: Date.now() };
    super(panel, services.extension, { isMatch: match !== undefined, restore });
    this.game = new OpenGame(plan.source, {
      ...services,
      match: match?.plan,
      replay,
      onLoad: (bundle) => void this.replayCheck?.run(bundle),
      workspaceOf: (file) => localFolders().find((folder) => isWithin(folder, file)),
      // A loop plays the saved code by itself, and a restart would end it.
      restartOnSave: () => isOn("restartOnSave") && !this.tools.view("loop"),
      mayRun: () => this.mayRun(),
      onLostSave: showError,
      onBuild: (result) => {
        // After a failed build the older code runs on, and the build may not have reached all its files.
        this.files = result.bundle ? result.files : [...new Set([...this.files, ...result.files])];
        this.problems.showBuild(result);
        this.built.fire();
      },
    });

    this.tools = new PanelTools(this.supervisor, (message) => match || this.present(message));
    this.replayCheck = replay && new ReplayCheck(services.distFolder, this.supervisor, replay);
    const { output } = services;
    this.supervisor
      .on("present", (message) => {
        if (message.type === "status") this.problems.showFault(message.fault);
        this.present(message);
      })
      .on("delegate", (message) => this.delegate(message))
      .on("end", () => this.closeWhenKeysAreUp())
      .on("report", (text) => output.appendLine(text))
      .on("log", (text) => output.appendLine(text))
      .once("log", () => plan.authoring && output.show(true));
    match?.on("chat", (chat) => this.present(chat));
  }

  get supervisor(): Supervisor {
    return this.game.supervisor;
  }

  get entry(): string | undefined {
    return "entry" in this.plan.source ? this.plan.source.entry : undefined;
  }

  /** Brings the panel to the front first, in case the game has a question. */
  stop(): void {
    this.panel.reveal();
    this.withLeave("End Match", () => this.supervisor.stop());
  }

  restart(fromStart?: boolean): void {
    this.withLeave("Restart Match", () => this.supervisor.reload(true, false, fromStart));
  }

  /** The author has asked to run this game, which is open already. */
  startAuthoring(): void {
    this.plan.authoring = true;
    this.sendSettings();
    void this.game.runNewest();
  }

  /** The game's entry file has moved. */
  move(to: string): Promise<void> {
    const from = this.entry!;
    this.plan.source = { entry: to };
    return this.game.move(from, to);
  }

  /** After a rewind, the seconds before the moment that is shown are drawn again. */
  override async clip(): Promise<Clip> {
    if (this.recorder.isWhole) return super.clip();
    return (await this.supervisor.ask("clip").catch(() => undefined)) ?? super.clip();
  }

  protected receive(message: FromPresenter): void {
    const { match } = this.role;
    if (message.type === "open") return this.open(message);
    if (message.type === "restart") return this.restart(message.fromStart);
    if (message.type === "tool") return void (match || this.toolCommand.fire(message));
    if (message.type === "ready") this.tools.showAll();
    if (message.type === "chat") return match?.send(message);
    if (message.type === "ready" && match) {
      this.present({ type: "match", phase: "hosting", text: "", watching: false });
    }
    this.supervisor.receive(message);
  }

  protected override refusesClose(): boolean {
    if (this.guestsAtStake === 0) return false;
    this.withLeave("End Match", () => this.close());
    return true;
  }

  protected override sendSettings(): void {
    const { settings, problems } = readSettings();
    const { board } = this.supervisor;
    if (problems.length === 0) board.withdraw("settings");
    else board.post({ kind: "settings", text: `In framepull.actions: ${problems.join(" ")}` });
    if (!this.role.match) {
      settings.pauseOnBlur = !this.plan.authoring || isOn("pauseWhileEditing");
      settings.restartOnSave = this.entry ? isOn("restartOnSave") : undefined;
    }
    this.present(settings);
  }

  protected async end(): Promise<void> {
    this.replayCheck?.stop();
    this.problems.dispose();
    this.debuggerStopped.dispose();
    this.toolCommand.dispose();
    this.built.dispose();
    this.supervisor.removeAllListeners();
    await Promise.all([this.role.match?.close(), this.game.dispose()]);
  }

  private get guestsAtStake(): number {
    return this.role.isPreview ? 0 : (this.role.match?.guests ?? 0);
  }

  /** Does what would cost other people their match only once the host has said so. */
  private withLeave(action: "End Match" | "Restart Match", act: () => void): void {
    const guests = this.guestsAtStake;
    if (guests === 0) return act();
    const question = `${action === "End Match" ? "End" : "Restart"} the match for everyone?`;
    const detail = `${guests === 1 ? "One guest is" : `${guests} guests are`} in it, and all progress is lost.`;
    void vscode.window
      .showWarningMessage(question, { modal: true, detail }, action)
      .then((answer) => answer && !this.isEnding && act());
  }

  private delegate(message: Extract<FromRuntime, { type: "run" | "packet" }>): void {
    if (message.type === "packet") return this.present(message);
    const { program } = message;
    this.present({
      type: "run",
      program: program && { ...program, runtime: forPage(readRuntime(this.services.distFolder)) },
    });
  }

  private async mayRun(): Promise<boolean> {
    const { board } = this.supervisor;
    const allowed = await this.services.consent.check(() =>
      board.post({ kind: "held", text: HELD_BACK }),
    );
    if (allowed) board.withdraw("held");
    return allowed;
  }

  /** Opens only what the page was given to show. */
  private open(place: Place): void {
    const { fault, buildErrors } = this.supervisor.board.status;
    const shown = [...(fault?.places ?? []), ...buildErrors.flatMap(({ places }) => places)];
    if (shown.some(({ file }) => file === place.file)) {
      showSource(place, this.panel.viewColumn).catch(showError);
    }
  }
}
