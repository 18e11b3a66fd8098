import type * as vscode from "vscode";
import { isSamePath } from "../paths/paths";
import type { Move } from "./workspace-games";

const KEY = "moves";
const MOVES_KEPT = 100;

type PastMove = Move & { atMs: number };

export function rememberMove(memory: vscode.Memento, move: Move): void {
  const moves = [...memory.get<PastMove[]>(KEY, []), { ...move, atMs: Date.now() }];
  void memory.update(KEY, moves.slice(-MOVES_KEPT));
}

/** A tab comes back from a window reload with the path that it was opened with. This is where that has gone. */
export function movedSince(memory: vscode.Memento, entry: string, sinceMs: number): string {
  const later = memory.get<PastMove[]>(KEY, []).filter(({ atMs }) => atMs > sinceMs);
  return later.reduce((path, { from, to }) => (isSamePath(path, from) ? to : path), entry);
}
