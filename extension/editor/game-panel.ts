import * as vscode from "vscode";
import type { BuildResult } from "../protocol/build-messages";
import type { HostMessage, Place } from "../protocol/host-messages";
import { parsePresenterMessage, type PresenterMessage } from "../protocol/presenter-messages";
import type { GameSource } from "../runner/game-source";
import { OpenGame } from "../runner/open-game";
import type { Supervisor } from "../runner/supervisor";
import { loadPage } from "./page";
import { showError } from "./plain-text";
import { Problems } from "./problems";
import { isOn, onSettingsChange, readSettings, toggle } from "./settings";
import { showSource } from "./show-source";

/** What a panel plays, and how. It is all that a window reload keeps. */
export interface PanelPlan {
  source: GameSource;
  /** A game under development keeps running while its author types. */
  developing: boolean;
}

export interface PanelServices {
  extension: vscode.Uri;
  distFolder: string;
  savesFolder: string;
  output: vscode.OutputChannel;
}

/** One game in one tab. */
export class GamePanel {
  /** Resolves once the tab is closed, the process is gone and the saves are written. */
  readonly closed: Promise<void>;
  /** The game's source files and assets. */
  files: string[] = [];
  private readonly game: OpenGame;
  private readonly problems = new Problems();
  private pageReady = false;

  constructor(
    readonly panel: vscode.WebviewPanel,
    readonly plan: PanelPlan,
    services: PanelServices,
  ) {
    const { webview } = panel;
    panel.iconPath = vscode.Uri.joinPath(services.extension, "media", "icon.png");
    loadPage(webview, services.extension, plan);
    this.game = new OpenGame(plan.source, {
      ...services,
      restartOnSave: () => isOn("restartOnSave"),
      onBuild: (result) => this.showBuild(result),
    });

    const { output } = services;
    this.supervisor
      .on("present", (message) => this.present(message))
      .on("end", () => panel.dispose())
      .on("report", (text) => output.appendLine(text))
      .on("log", (text) => output.appendLine(text))
      .once("log", () => plan.developing && output.show(true));

    const owned = vscode.Disposable.from(
      this.problems,
      onSettingsChange(() => this.sendSettings()),
      webview.onDidReceiveMessage((value) => {
        const message = parsePresenterMessage(value);
        if (message) this.receive(message);
      }),
    );
    this.closed = new Promise((resolve) => {
      panel.onDidDispose(() => {
        owned.dispose();
        this.supervisor.removeAllListeners();
        resolve(this.game.dispose());
      });
    });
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
    this.supervisor.stop();
  }

  restart(): void {
    this.supervisor.reload(true);
  }

  develop(): void {
    this.plan.developing = true;
    this.sendSettings();
  }

  /** Ends the game and leaves the tab, which VS Code restores in the next window. */
  shutDown(): Promise<void> {
    this.supervisor.removeAllListeners();
    return this.game.dispose();
  }

  private receive(message: PresenterMessage): void {
    if (message.type === "toggle") return void toggle(message.setting).catch(showError);
    if (message.type === "open") return this.open(message);
    if (message.type === "ready") {
      this.pageReady = true;
      this.sendSettings();
    }
    this.supervisor.receive(message);
  }

  private present(message: HostMessage): void {
    if (message.type === "status") this.problems.showFault(message.fault);
    if (message.type === "frame") {
      if (message.stage) this.panel.title = message.stage.caption;
      // VS Code would send the whole buffer that these bytes arrived in.
      if (message.picture) message.picture.data = new Uint8Array(message.picture.data);
      for (const sound of message.sounds) {
        if (sound.type === "samples" && sound.pcm) sound.pcm = new Uint8Array(sound.pcm);
      }
    }
    // A page that loads later asks for all that it needs.
    if (this.pageReady) void this.panel.webview.postMessage(message);
  }

  private sendSettings(): void {
    const { settings, problems } = readSettings();
    this.present({
      ...settings,
      pauseOnBlur: !this.plan.developing || isOn("pauseWhileEditing"),
      restartOnSave: this.entry ? isOn("restartOnSave") : undefined,
    });
    const { board } = this.supervisor;
    if (problems.length === 0) board.withdraw("settings");
    else board.post({ kind: "settings", text: `In framepull.actions: ${problems.join(" ")}` });
  }

  private showBuild(result: BuildResult): void {
    this.files = result.files;
    this.problems.showBuild(result);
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
