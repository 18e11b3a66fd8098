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
export function registerStateView(panels: Panels): vscode.Disposable {
  const getChildren = async (parent?: Row): Promise<Row[]> => {
    const { current } = panels;
    try {
      if (!(current instanceof GamePanel))
        throw new Error("Only a game that runs on this machine shows its state.");
      const place = parent?.place ?? { path: [] };
      const { tick, nodes } = await (current.debugged?.browse(place) ??
        current.supervisor.ask("state", place));
      if (!parent) Object.assign(view, { description: `tick ${tick}`, message: undefined });
      return nodes.map((node, index) => {
        const key = node.place?.range ?? node.place?.path.at(-1) ?? `#${index}`;
        return { ...node, id: `${parent?.id ?? ""}/${JSON.stringify([key, !node.place])}` };
      });
    } catch (error) {
      Object.assign(view, { description: undefined, message: (error as Error).message });
      return [];
    }
  };

  const changed = new vscode.EventEmitter<void>();
  const treeDataProvider = { getChildren, getTreeItem, onDidChangeTreeData: changed.event };
  const view = vscode.window.createTreeView("framepull.state", { treeDataProvider });
  let timer: NodeJS.Timeout | undefined;
  const refreshSoon = (): void => {
    if (!view.visible) return;
    timer ??= setTimeout(() => {
      timer = undefined;
      changed.fire();
    }, REFRESH_MS);
  };
  const listeners = [view.onDidChangeVisibility(refreshSoon), panels.onDidChange(refreshSoon)];
  return vscode.Disposable.from(changed, view, ...listeners, {
    dispose: () => clearTimeout(timer),
  });
}

function getTreeItem({ id, label, preview, place }: Row): vscode.TreeItem {
  const { Collapsed, None } = vscode.TreeItemCollapsibleState;
  const tooltip = preview ? `${label}: ${preview}` : label;
  return { id, label, description: preview, tooltip, collapsibleState: place ? Collapsed : None };
}
