import * as v from "valibot";
import * as vscode from "vscode";
import { GamePanel, type PanelPlan, type PanelServices } from "./game-panel";

const VIEW_TYPE = "framepull.game";

const PlanSchema = v.object({
  source: v.union([
    v.object({ builtIn: v.pipe(v.string(), v.regex(/^[a-z-]+$/)) }),
    v.object({ entry: v.string() }),
  ]),
  developing: v.boolean(),
});

/** All open games, and which of them a command means. */
export class Panels {
  readonly services: PanelServices;
  /** The one that was active last comes last. */
  private readonly open = new Set<GamePanel>();
  private readonly closing = new Set<Promise<void>>();

  constructor(context: vscode.ExtensionContext) {
    const output = vscode.window.createOutputChannel("Framepull");
    this.services = {
      extension: context.extensionUri,
      distFolder: context.asAbsolutePath("dist"),
      savesFolder: vscode.Uri.joinPath(context.globalStorageUri, "saves").fsPath,
      output,
    };
    const serializer = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: async (panel, plan) => {
        if (v.is(PlanSchema, plan) && this.mayRestore(plan)) this.adopt(panel, plan);
        else panel.dispose();
      },
    });
    context.subscriptions.push(output, serializer);
  }

  get all(): GamePanel[] {
    return [...this.open];
  }

  requireCurrent(): GamePanel {
    const current = this.all.at(-1);
    if (!current) throw new Error("No game is open. Start one with Framepull: Play Game.");
    return current;
  }

  /** Opens a game. A workspace game has one panel, which is shown if it is there. */
  show(plan: PanelPlan, title: string): GamePanel {
    const existing = this.panelOf(plan);
    if (existing) {
      if (plan.developing) existing.develop();
      existing.panel.reveal();
      return existing;
    }
    const column = plan.developing ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    return this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, title, column), plan);
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.all.map((game) => game.shutDown()), ...this.closing]);
  }

  private panelOf({ source }: PanelPlan): GamePanel | undefined {
    return "entry" in source ? this.all.find(({ entry }) => entry === source.entry) : undefined;
  }

  private mayRestore(plan: PanelPlan): boolean {
    return "builtIn" in plan.source || (vscode.workspace.isTrusted && !this.panelOf(plan));
  }

  private adopt(panel: vscode.WebviewPanel, plan: PanelPlan): GamePanel {
    const game = new GamePanel(panel, plan, this.services);
    this.open.add(game);
    panel.onDidChangeViewState(() => {
      if (panel.active && this.open.delete(game)) this.open.add(game);
    });
    panel.onDidDispose(() => {
      this.open.delete(game);
      this.closing.add(game.closed);
      void game.closed.then(() => this.closing.delete(game.closed));
      this.publishContext();
    });
    this.publishContext();
    return game;
  }

  private publishContext(): void {
    void vscode.commands.executeCommand("setContext", "framepull.gameOpen", this.open.size > 0);
  }
}
