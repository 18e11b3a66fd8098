import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { StatePlace, StateRow } from "../protocol/state-rows";
import { GamePanel } from "./game-panel";
import type { Panels } from "./panels";
import { plainText } from "./plain-text";
import { runTool } from "./tools/tool-command";

const REFRESH_MS = 400;
const [WAIT_MS, MAX_WAIT_MS] = [30, 1500];

/** A row, and the tick that it was read at. */
export interface Row extends StateRow {
  tick: number;
  /** Stays the same from tick to tick, so that what is unfolded stays unfolded. */
  id: string;
  /** False in a match, which has no past. */
  hasTools: boolean;
}

/** The Game State view. It asks the game only for the rows that are unfolded, and only while it shows. */
export function registerStateView(panels: Panels): vscode.Disposable {
  let filter = "";
  const getChildren = async (parent?: Row): Promise<Row[]> => {
    const { current } = panels;
    try {
      if (!(current instanceof GamePanel))
        throw new Error("Only a game that runs on this machine shows its state.");
      const place: StatePlace = parent
        ? { path: parent.path, range: parent.range }
        : { path: [], filter: filter || undefined };
      const { tick, rows, isCut } = await (current.debugged?.browse(place) ??
        current.supervisor.ask("state", place));
      if (!parent) {
        view.description = `tick ${tick}`;
        view.message = filter ? describeFilter(filter, rows.length, isCut) : undefined;
      }
      // Two #private fields, or two symbols, may have one name.
      const keys = new Set<string>();
      return rows.map((row, at) => {
        const key = keys.size < keys.add(row.key).size ? row.key : at;
        return {
          ...row,
          tick,
          hasTools: !current.role.match,
          id: `${parent?.id ?? ""}/${JSON.stringify([key, row.hasChildren])}`,
        };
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
  const setFilter = (text: string): void => {
    filter = text.trim();
    void vscode.commands.executeCommand("setContext", "framepull.stateIsFiltered", !!filter);
    changed.fire();
  };
  // While the view is being refreshed it knows none of its rows, and a row's own command would be lost. So this waits for them.
  const showSelected = async (): Promise<void> => {
    for (let waitedMs = 0; !view.selection[0] && waitedMs < MAX_WAIT_MS; waitedMs += WAIT_MS)
      await sleep(WAIT_MS);
    const [row] = view.selection;
    if (row?.hasTools && row.kind === "value")
      await vscode.commands.executeCommand("framepull.showGraph", row);
  };
  const askForFilter = async (): Promise<void> => {
    panels.requireCurrent();
    await vscode.commands.executeCommand("framepull.state.focus");
    const before = filter;
    const text = await vscode.window.showInputBox({
      title: "Filter Game State",
      prompt: "Part of a name, such as hp or hero.x",
      value: filter,
      validateInput: (typed) => void setFilter(typed),
    });
    setFilter(text ?? before);
  };
  return vscode.Disposable.from(
    changed,
    view,
    view.onDidChangeVisibility(refreshSoon),
    view.onDidChangeSelection(showSelected),
    panels.onDidChange(refreshSoon),
    vscode.commands.registerCommand("framepull.filterState", () => runTool(askForFilter)),
    vscode.commands.registerCommand("framepull.clearStateFilter", () => setFilter("")),
    { dispose: () => clearTimeout(timer) },
  );
}

function describeFilter(filter: string, count: number, isCut: boolean = false): string {
  if (isCut) return `Some of the names with “${filter}”. The state is too large to list all.`;
  return count > 0 ? `Names with “${filter}”` : `No name has “${filter}”.`;
}

function getTreeItem(row: Row): vscode.TreeItem {
  const { id, label, name, preview, exact, hasChildren } = row;
  const kind = row.hasTools ? row.kind : undefined;
  const { Collapsed, None } = vscode.TreeItemCollapsibleState;
  return {
    id,
    label: plainText(label),
    description: preview,
    tooltip: exact ? `${name}: ${exact}` : name,
    collapsibleState: hasChildren ? Collapsed : None,
    contextValue: kind,
  };
}
