import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { findGames, gamesAt, isSearched, readGameEntry } from "../bundler/find-games";
import type { FoundGame } from "../bundler/find-games";
import { editorSpelling, isSamePath, isWithin, pathFrom } from "../paths/paths";
import { showError } from "./plain-text";
import { localFolders } from "./trust";

/** A copy or a checkout is many changes in a row. */
const SETTLE_MS = 200;
/** The first look is taken in every window, whatever its project, so it is a short one. */
const FIRST_LOOK = { depth: 2, files: 200 };

export interface Move {
  from: string;
  to: string;
}

/**
 * Keeps track of the workspace's games, and says when one has moved. Until a game has been seen, it
 * neither searches the workspace nor watches it.
 */
export class WorkspaceGames {
  games: FoundGame[] = [];
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly owned: vscode.Disposable[];
  private watching = false;
  private readonly touched = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private work = Promise.resolve();

  constructor(private readonly onMove: (move: Move) => Promise<void>) {
    const { workspace } = vscode;
    const look = async ({ uri }: vscode.TextDocument): Promise<void> => {
      if (uri.scheme === "file" && (await readGameEntry(uri.fsPath))) this.touch(uri.fsPath);
    };
    this.owned = [
      this.changed,
      workspace.onDidOpenTextDocument(look),
      workspace.onDidSaveTextDocument(look),
      workspace.onDidChangeWorkspaceFolders(
        () => this.watching && this.enqueue(() => this.search()),
      ),
      workspace.onDidRenameFiles(({ files }) => {
        for (const { oldUri, newUri } of files) {
          if (newUri.scheme === "file")
            this.enqueue(() => this.follow(oldUri.fsPath, newUri.fsPath));
        }
      }),
    ];
    for (const document of workspace.textDocuments) void look(document);
    void findGames(localFolders(), FIRST_LOOK.depth, FIRST_LOOK.files).then(
      ([game]) => game && this.touch(game.entry),
    );
  }

  /** Something at this path, which may be a game, has come, gone or changed. */
  touch(path: string): void {
    this.watch();
    this.touched.add(path);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const paths = [...this.touched];
      this.touched.clear();
      this.enqueue(async () => {
        for (const path of paths) if (await this.matters(path)) return this.search();
      });
    }, SETTLE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.owned).dispose();
  }

  private watch(): void {
    if (this.watching) return;
    this.watching = true;
    const watcher = vscode.workspace.createFileSystemWatcher("**/*");
    const hear = (uri: vscode.Uri): void => {
      if (isSearched(vscode.workspace.asRelativePath(uri, false))) this.touch(uri.fsPath);
    };
    const onChange = ({ fsPath }: vscode.Uri): void => {
      if (this.games.some(({ entry }) => isSamePath(entry, fsPath))) this.touch(fsPath);
    };
    this.owned.push(
      watcher,
      watcher.onDidCreate(hear),
      watcher.onDidDelete(hear),
      watcher.onDidChange(onChange),
    );
  }

  private enqueue(work: () => Promise<void>): void {
    this.work = this.work.then(work).catch(showError);
  }

  /** Whether a search would find something other than the last did. A plain save needs none. */
  private async matters(path: string): Promise<boolean> {
    const keys = (games: FoundGame[]): string =>
      JSON.stringify(games.map(({ entry, id }) => [editorSpelling(entry), id]).sort());
    const known = this.games.filter(({ entry }) => isWithin(path, entry));
    return keys(known) !== keys(await gamesAt(path));
  }

  /** A file or a folder was renamed in the editor. */
  private async follow(oldPath: string, newPath: string): Promise<void> {
    const moved = await gamesAt(newPath);
    for (const { entry } of moved) {
      await this.onMove({ from: join(oldPath, pathFrom(newPath, entry)), to: entry });
    }
    if (moved.length > 0) this.touch(newPath);
  }

  private async search(): Promise<void> {
    const before = this.games;
    const found = await findGames(localFolders());
    // Folders of a workspace may lie inside each other.
    this.games = [...new Map(found.map((game) => [game.entry, game])).values()];
    // A game that another program has moved is known again by its id.
    const arrived = this.games.filter((game) => !before.some(({ entry }) => entry === game.entry));
    for (const { id, entry } of before) {
      const same = arrived.find((game) => id !== undefined && game.id === id);
      if (same && !existsSync(entry)) await this.onMove({ from: entry, to: same.entry });
    }
    this.changed.fire();
  }
}
