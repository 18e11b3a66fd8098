import type * as vscode from "vscode";
import { moveSave, terminalSavesFolder } from "../node/saves/save-paths";
import type { Panels } from "./panels";
import type { Move } from "./workspace-games";

const KEY = "moves";
const MOVES_KEPT = 100;

type PastMove = Move & { atMs: number };

/** Takes a game's panels and its saves along to where its entry file is now. */
export async function followMove(panels: Panels, { from, to }: Move): Promise<void> {
  const { workspaceState } = panels.context;
  const moves = [...workspaceState.get<PastMove[]>(KEY, []), { from, to, atMs: Date.now() }];
  void workspaceState.update(KEY, moves.slice(-MOVES_KEPT));
  for (const panel of panels.all) if (panel.entry === from) await panel.move(to);
  for (const folder of [panels.services.savesFolder, terminalSavesFolder()]) {
    await moveSave(folder, from, to);
  }
}

/** A tab comes back from a window reload with the path that it was opened with. This is where that has gone. */
export function movedSince(memory: vscode.Memento, entry: string, sinceMs: number): string {
  const later = memory.get<PastMove[]>(KEY, []).filter(({ atMs }) => atMs > sinceMs);
  return later.reduce((path, { from, to }) => (path === from ? to : path), entry);
}
