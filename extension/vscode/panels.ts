import * as v from "valibot";
import * as vscode from "vscode";
import { parseInvite } from "../match/invite";
import type { HostedMatch } from "../match/node/hosted-match";
import type { JoinedMatch } from "../match/node/joined-match";
import { Drafts } from "../node/drafts";
import type { GameSource } from "../node/game-source";
import { moveSave, terminalSavesFolder } from "../node/saves/save-paths";
import type { Replay } from "../node/sharing/replay-file";
import { isSamePath } from "../paths/paths";
import { parse } from "../protocol/schemas";
import { movedSince, rememberMove } from "./game-moves";
import { GamePanel, type PanelPlan, type PanelServices } from "./game-panel";
import { CodeConsent } from "./match/code-consent";
import { GuestPanel, GuestPlanSchema, prepareGuest, type GuestPlan } from "./match/guest-panel";
import { LiveShare } from "./match/live-share";
import type { PresenterPanel } from "./presenter-panel";
import { keepBookmarkShown } from "./tools/bookmark";
import { TunedNumbers } from "./tools/tuned-numbers";
import { watchUnrunEdits } from "./tools/unrun-edits";
import type { Move } from "./workspace-games";

const VIEW_TYPE = "framepull.game";

const PlanSchema = v.object({
  source: v.union([
    v.object({ builtIn: v.pipe(v.string(), v.regex(/^[a-z-]+$/)) }),
    v.object({ entry: v.string() }),
  ]),
  authoring: v.optional(v.boolean(), false),
  openedAtMs: v.optional(v.number(), 0),
});

/** All open games, and which of them a command means. */
export class Panels {
  readonly services: PanelServices;
  readonly liveShare: LiveShare;
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when another panel becomes the current one, and when the current one shows a frame or stops. */
  readonly onDidChange = this.changed.event;
  private readonly toolCommand = new vscode.EventEmitter<{
    game: GamePanel;
    name: string;
    args: unknown[];
  }>();
  /** Fires when a game's page wants a command of the rewind tools to be run. */
  readonly onToolCommand = this.toolCommand.event;
  /** In the order in which they were last active. */
  private readonly open = new Set<PresenterPanel>();
  private readonly closing = new Set<Promise<void>>();

  constructor(readonly context: vscode.ExtensionContext) {
    const output = vscode.window.createOutputChannel("Framepull");
    this.liveShare = new LiveShare(context.extension.id);
    const consent = new CodeConsent(this.liveShare);
    const drafts = new Drafts();
    const numbers = new TunedNumbers(drafts);
    this.services = {
      extension: context.extensionUri,
      distFolder: context.asAbsolutePath("dist"),
      savesFolder: vscode.Uri.joinPath(context.globalStorageUri, "saves").fsPath,
      profilesFolder: vscode.Uri.joinPath(context.globalStorageUri, "profiles").fsPath,
      output,
      consent,
      drafts,
      numbers,
    };
    const serializer = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (panel, plan) => this.restore(panel, plan),
    });
    context.subscriptions.push(
      output,
      consent,
      numbers,
      serializer,
      this.changed,
      this.toolCommand,
    );
  }

  /** The games that run on this machine. */
  get all(): GamePanel[] {
    return [...this.open].filter((panel) => panel instanceof GamePanel);
  }

  /** All that those games are built from. */
  get files(): string[] {
    return this.all.flatMap(({ files }) => files);
  }

  /** The panel that was active last. */
  get current(): PresenterPanel | undefined {
    return [...this.open].at(-1);
  }

  /**
   * A tab's menu hands a command the tab's URI, which no API connects with a panel, and it leaves the
   * tab's group inactive. Listing that group's editors is the one harmless command that activates it.
   */
  async focusMenuOwner(argument: unknown): Promise<void> {
    if (!(argument instanceof vscode.Uri) || vscode.window.tabGroups.all.length < 2) return;
    const shown = [...this.open].filter(({ panel }) => panel.visible);
    if (shown.length === 1 && shown[0] === this.current) return;
    await vscode.commands.executeCommand("workbench.action.showEditorsInGroup", argument);
    await vscode.commands.executeCommand("workbench.action.closeQuickOpen");
  }

  requireSolo(): GamePanel {
    const current = this.requireCurrent();
    if (current instanceof GamePanel && !current.role.match) return current;
    throw new Error("A match has no past to go through. Save a replay of it, and open that.");
  }

  requireCurrent(): PresenterPanel {
    const { current } = this;
    if (!current) throw new Error("No game is open. Start one with Framepull: Play Game.");
    return current;
  }

  /** Opens a game. A workspace game has one panel, which is shown if it is there. */
  show(plan: PanelPlan, title: string): GamePanel {
    if ("entry" in plan.source) this.services.consent.reopen();
    const existing = this.panelOf(plan.source);
    if (existing) {
      if (plan.authoring) existing.startAuthoring();
      existing.panel.reveal();
      return existing;
    }
    return this.adopt(new GamePanel(this.createTab(title, plan.authoring), plan, this.services));
  }

  /** Opens the host's panel, in place of one in which the same workspace game runs alone. */
  showMatch(source: GameSource, title: string, match: HostedMatch, isPreview: boolean): GamePanel {
    const authoring = "entry" in source;
    if (authoring) this.services.consent.reopen();
    this.panelOf(source)?.close();
    const isBeside = authoring && vscode.window.activeTextEditor !== undefined;
    const tab = isPreview
      ? this.createTabIn(title, vscode.ViewColumn.Two)
      : this.createTab(title, isBeside);
    return this.adopt(
      new GamePanel(tab, { source, authoring }, this.services, { match, isPreview }),
    );
  }

  showReplay(
    { source, replay }: { source: GameSource; replay: Replay },
    tab: vscode.WebviewPanel = this.createTab(replay.game.title, false),
  ): void {
    if ("entry" in source) this.services.consent.reopen();
    this.adopt(new GamePanel(tab, { source, authoring: false }, this.services, { replay }));
  }

  /** With no plan, it is not restored after a window reload. */
  showGuest(
    plan: GuestPlan | null,
    guest: JoinedMatch,
    tab: vscode.WebviewPanel = this.createTab("Match", false),
  ): GuestPanel {
    return this.adopt(new GuestPanel(tab, this.services.extension, plan, guest));
  }

  createTabIn(title: string, column: vscode.ViewColumn): vscode.WebviewPanel {
    return vscode.window.createWebviewPanel(VIEW_TYPE, title, column);
  }

  /** Takes a game's panels and its saves along to where its entry file is now. */
  async followMove({ from, to }: Move): Promise<void> {
    rememberMove(this.context.workspaceState, { from, to });
    for (const panel of this.all)
      if (panel.entry && isSamePath(panel.entry, from)) await panel.move(to);
    for (const folder of [this.services.savesFolder, terminalSavesFolder()]) {
      await moveSave(folder, from, to);
    }
  }

  async dispose(): Promise<void> {
    await Promise.all([...[...this.open].map((panel) => panel.shutDown()), ...this.closing]);
  }

  private createTab(title: string, beside: boolean): vscode.WebviewPanel {
    return this.createTabIn(title, beside ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
  }

  /** The panel in which a workspace game is played. */
  panelOf(source: GameSource): GamePanel | undefined {
    return "entry" in source
      ? this.all.find(({ entry, role }) => entry && isSamePath(entry, source.entry) && !role.replay)
      : undefined;
  }

  private async restore(tab: vscode.WebviewPanel, plan: unknown): Promise<void> {
    const invite = v.is(GuestPlanSchema, plan) && parseInvite(plan.link);
    if (invite) {
      const guest = await prepareGuest(this.context, invite, plan);
      this.showGuest(plan, guest, tab);
      return guest.client.connect();
    }
    const kept = parse(PlanSchema, plan);
    if (kept && "entry" in kept.source) {
      const { workspaceState } = this.context;
      kept.source.entry = movedSince(workspaceState, kept.source.entry, kept.openedAtMs);
    }
    const allowed = (source: GameSource): boolean =>
      "builtIn" in source || (vscode.workspace.isTrusted && !this.panelOf(source));
    if (kept && allowed(kept.source)) this.adopt(new GamePanel(tab, kept, this.services));
    else tab.dispose();
  }

  private adopt<Panel extends PresenterPanel>(game: Panel): Panel {
    this.open.add(game);
    game.onDidChangeViewState(() => {
      if (game.panel.active && this.open.delete(game)) this.open.add(game);
      this.changed.fire();
    });
    const onChange = (): void => void (game === this.current && this.changed.fire());
    game.onDidShowFrame(onChange);
    if (game instanceof GamePanel) {
      game.debuggerStopped.event(onChange);
      game.toolCommand.event((command) => this.toolCommand.fire({ ...command, game }));
      if (game.entry && !game.role.match) {
        watchUnrunEdits(game);
        keepBookmarkShown(game);
      }
    }
    game.onDidClose(() => {
      this.open.delete(game);
      this.closing.add(game.closed);
      void game.closed.then(() => this.closing.delete(game.closed));
      this.publishContext();
    });
    this.publishContext();
    return game;
  }

  private publishContext(): void {
    this.changed.fire();
    void vscode.commands.executeCommand("setContext", "framepull.gameOpen", this.open.size > 0);
  }
}
