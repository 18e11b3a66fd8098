import * as vscode from "vscode";
import type { StateNode } from "../protocol/queries";
import { GamePanel } from "./game-panel";
import type { Panels } from "./panels";

const REFRESH_MS = 400;

interface Row extends StateNode {
  /** Stays the same from tick to tick, so that what is unfolded stays unfolded. */
  id: string;
}

/** The Game State view. It asks the game only for the rows that are unfolded, and only while it shows. */
export class StateView implements vscode.TreeDataProvider<Row> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("framepull.state", {
    treeDataProvider: this,
  });
  private readonly owned: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly panels: Panels) {
    this.owned = vscode.Disposable.from(
      this.changed,
      this.view,
      this.view.onDidChangeVisibility(() => this.refreshSoon()),
      panels.onDidChange(() => this.refreshSoon()),
    );
  }

  getTreeItem({ id, label, preview, place }: Row): vscode.TreeItem {
    const { Collapsed, None } = vscode.TreeItemCollapsibleState;
    const tooltip = preview ? `${label}: ${preview}` : label;
    return { id, label, description: preview, tooltip, collapsibleState: place ? Collapsed : None };
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    const { current } = this.panels;
    try {
      if (!(current instanceof GamePanel))
        throw new Error("Only a game that runs on this machine shows its state.");
      const place = parent?.place ?? { path: [] };
      const { tick, nodes } = await (current.debugged?.browse(place) ??
        current.supervisor.ask("state", place));
      if (!parent) Object.assign(this.view, { description: `tick ${tick}`, message: undefined });
      return nodes.map((node, index) => {
        const key = node.place?.range ?? node.place?.path.at(-1) ?? `#${index}`;
        return { ...node, id: `${parent?.id ?? ""}/${JSON.stringify([key, !node.place])}` };
      });
    } catch (error) {
      Object.assign(this.view, { description: undefined, message: (error as Error).message });
      return [];
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.owned.dispose();
  }

  private refreshSoon(): void {
    if (!this.view.visible) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.changed.fire();
    }, REFRESH_MS);
  }
}
