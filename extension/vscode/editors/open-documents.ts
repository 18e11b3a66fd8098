import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { Backups, type Backup } from "../../node/backups";
import type { FormatProcess } from "../../node/format-process";
import type { Panels } from "../panels";
import { showError } from "../plain-text";
import { ArtFile } from "./art-file";
import { AssetFile } from "./asset-file";
import { FileDocument, type DocumentEvent } from "./file-document";
import { openWith, type ViewType } from "./kinds";
import { addressIn, replaceEditor, tabsOf, wakeTabs } from "./tabs";

/** In the workspace's state, which lives exactly as long as its tabs do. It names the folder of its backups. */
const BACKUPS_KEY = "backups";
/** VS Code does not say that a move has failed. A document that is still open after this time has stayed. */
const MOVE_MS = 3000;

/** The documents of all editors. Their unsaved edits outlast a reload of the window and a move of their files. */
export class OpenDocuments {
  private readonly edited = new vscode.EventEmitter<DocumentEvent>();
  readonly onDidEdit = this.edited.event;
  private readonly documents = new Map<string, FileDocument>();
  /** The documents from backups that VS Code has not asked for yet. Each promise is that of its restoring. */
  private readonly restored = new Map<FileDocument, Promise<void>>();
  /** The documents that have a tab with a dirty mark. */
  private readonly marked = new WeakSet<FileDocument>();
  /** The unsaved edits of the files that are being moved. */
  private moving: (Backup & { column?: vscode.ViewColumn })[] = [];
  private readonly backupsName: string;
  private readonly backups: Backups;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly panels: Panels,
    private readonly formats: FormatProcess,
  ) {
    const { workspaceState, globalStorageUri } = panels.context;
    this.backupsName = workspaceState.get(BACKUPS_KEY) ?? randomUUID();
    this.backups = new Backups(
      vscode.Uri.joinPath(globalStorageUri, "backups", this.backupsName).fsPath,
    );
    this.listeners = vscode.Disposable.from(
      vscode.window.tabGroups.onDidChangeTabs(() => this.followTabs()),
      vscode.window.tabGroups.onDidChangeTabGroups(() => this.followTabs()),
      vscode.workspace.onWillRenameFiles((event) => event.waitUntil(this.prepareMove(event))),
      vscode.workspace.onDidRenameFiles((event) => this.finishMove(event).catch(showError)),
    );
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** Gives the games and the tabs the edits that were unsaved when the window last closed. */
  async restore(): Promise<void> {
    for (const backup of this.backups.readAll(showError)) {
      const document = this.create(vscode.Uri.parse(backup.address), backup.viewType as ViewType);
      this.restored.set(document, document.restore(backup));
    }
    this.followTabs();
    const documents = [...this.restored.keys()];
    const isUnsaved = (tab: vscode.Tab): boolean => {
      const address = addressIn(tab);
      return address !== undefined && (tab.isDirty || this.documents.has(address));
    };
    await wakeTabs(isUnsaved, this.panels);
    // A browser that reloads may not have stored its newest tabs.
    for (const document of documents) {
      const { uri, viewType } = document.file;
      if (this.restored.has(document) && tabsOf(uri).length === 0) await openWith(uri, viewType);
    }
  }

  async open(
    uri: vscode.Uri,
    viewType: ViewType,
    context: vscode.CustomDocumentOpenContext,
  ): Promise<FileDocument> {
    void this.panels.context.workspaceState.update(BACKUPS_KEY, this.backupsName);
    const document = this.documents.get(uri.toString()) ?? this.create(uri, viewType);
    const restoring = this.restored.get(document);
    this.restored.delete(document);
    await (restoring ?? document.open(context));
    return document;
  }

  private create(uri: vscode.Uri, viewType: ViewType): FileDocument {
    const { formats, documents, backups } = this;
    const file =
      viewType === "art" ? new ArtFile(uri, formats) : new AssetFile(uri, viewType, formats);
    const { drafts } = this.panels.services;
    const document = new FileDocument(file, drafts, backups, (edit) => this.edited.fire(edit));
    documents.set(uri.toString(), document);
    formats.setWanted(true);
    document.onDidDispose(() => {
      documents.delete(uri.toString());
      this.restored.delete(document);
      formats.setWanted(documents.size > 0);
    });
    return document;
  }

  /** VS Code can discard edits and tell only their tabs, as for Don't Save when a window closes. */
  private followTabs(): void {
    for (const [address, document] of this.documents) {
      if (tabsOf(document.uri).some(({ isDirty }) => isDirty)) {
        if (!this.marked.has(document)) document.backUp();
        this.marked.add(document);
      } else if (this.marked.delete(document)) {
        this.backups.forget(address);
        if (this.restored.has(document)) document.dispose();
      }
    }
  }

  /** VS Code would drop the edits of a file that it moves, and for one in a moved folder ask to save them in the old place. */
  private async prepareMove({ files }: vscode.FileRenameEvent): Promise<void> {
    const leaving = [...this.documents].flatMap(([address, document]) =>
      document.isDirty && movedAddress(address, files) ? document : [],
    );
    this.moving = leaving.map(({ uri, unsaved }) => ({
      ...unsaved,
      column: tabsOf(uri)[0]?.group.viewColumn,
    }));
    for (const document of leaving) {
      await document.dropDirtyMark();
      setTimeout(() => document.keepDirtyMark(), MOVE_MS);
    }
  }

  private async finishMove({ files }: vscode.FileRenameEvent): Promise<void> {
    for (const { column, ...backup } of this.moving.splice(0)) {
      const address = movedAddress(backup.address, files);
      if (!address) continue;
      await replaceEditor(vscode.Uri.parse(address), backup.viewType as ViewType, column);
      const document = this.documents.get(address);
      await document?.restore(backup);
      document?.commit("Edits before the move");
    }
  }
}

/** Undefined unless the file, or a folder that it is in, is among those moved. */
function movedAddress(address: string, moves: vscode.FileRenameEvent["files"]): string | undefined {
  for (const { oldUri, newUri } of moves) {
    const [from, to] = [oldUri.toString(), newUri.toString()];
    if (`${address}/`.startsWith(`${from}/`)) return to + address.slice(from.length);
  }
  return undefined;
}
