import { createHash } from "node:crypto";
import { posix } from "node:path";
import * as vscode from "vscode";
import type { EditorKind, Opened } from "../../editing/contents";
import { History, type Revision } from "../../editing/history";
import type { Backup, Backups } from "../../node/backups";
import type { Drafts } from "../../node/drafts";
import { showError } from "../plain-text";
import { isSameUri } from "../uris";
import type { DocumentFile } from "./asset-file";
import { SharedContent } from "./shared-content";
import { UndoStack } from "./undo-stack";

/** A place in VS Code's undo stack. The saved one comes to stand for another revision when the file changes on disk. */
interface Step {
  revision: Revision;
}

/** One with no undo only makes the document dirty, until it is saved or reverted. */
export type DocumentEvent =
  | vscode.CustomDocumentEditEvent<FileDocument>
  | vscode.CustomDocumentContentChangeEvent<FileDocument>;

const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

/** A sprite, text art, a map, a sound or a song that is open: its edits, its undo, and its dealings with the disk. */
export class FileDocument implements vscode.CustomDocument {
  readonly uri: vscode.Uri;
  readonly kind: EditorKind;
  readonly shared = new SharedContent(
    () => this.publish(),
    (label, extendsLast) => (extendsLast && this.amend()) || this.accept(label),
  );
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires for each change of the content, while it is being made too. */
  readonly onDidChange = this.changed.event;
  private readonly disposed = new vscode.EventEmitter<void>();
  readonly onDidDispose = this.disposed.event;
  private readonly history = new History<unknown>(undefined);
  private saved: Step = { revision: this.history.revision };
  private step = this.saved;
  private readonly stack = new UndoStack(this.step);
  /** The file that the content came from, or was last saved as. */
  private original: Uint8Array = new Uint8Array();
  /** The hash of the file on disk, as far as the author knows of it. */
  private diskHash = "";
  /** What the page says about that file while it is there. */
  private note: string | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly watcher: vscode.Disposable;
  private isDisposed = false;
  private isBackedUp = true;
  private skipsSave = false;

  constructor(
    readonly file: DocumentFile,
    private readonly drafts: Drafts,
    private readonly backups: Backups,
    private readonly onEdit: (edit: DocumentEvent) => void,
  ) {
    ({ uri: this.uri, kind: this.kind, status: this.shared.status } = file);
    this.watcher = file.watch(() => void this.checkDisk());
  }

  get isDirty(): boolean {
    return this.step !== this.saved || this.shared.content !== this.history.content;
  }

  get unsaved(): Backup {
    const { original, diskHash, shared, file } = this;
    const address = this.uri.toString();
    const { viewType, anchor } = file;
    return { address, viewType, anchor, original, diskHash, content: shared.content };
  }

  private get name(): string {
    return posix.basename(this.uri.path);
  }

  /** A file that cannot be read opens too, and says why. VS Code would remember a failure until the window reloads. */
  async open({ backupId, untitledDocumentData }: vscode.CustomDocumentOpenContext): Promise<void> {
    await this.inTurn(async () =>
      this.take(untitledDocumentData ?? (await this.file.read())),
    ).catch((error) => this.shared.tell({ readOnly: this.cannotOpen(error) }));
    // Up to version 0.3.0, a backup was a copy of the file, and its id a hash and that copy's address.
    const [diskHash, copy] = backupId?.split(" ") ?? [];
    const bytes =
      copy &&
      (await vscode.workspace.fs.readFile(vscode.Uri.parse(copy)).then(undefined, () => {}));
    if (!bytes) return;
    await this.restore({ ...this.unsaved, diskHash, ...(await this.file.decode(bytes)) });
  }

  /** Shows unsaved edits from before a reload or a move, at once in games. The next `commit` makes them one edit. */
  async restore({ original, diskHash, content, anchor }: Backup): Promise<void> {
    this.file.anchor = anchor;
    this.shared.show(content);
    await this.inTurn(async () => {
      await this.take(original, { edited: content });
      this.diskHash = diskHash;
    });
    await this.checkDisk();
  }

  dispose(): void {
    this.isDisposed = true;
    this.watcher.dispose();
    this.publish();
    this.disposed.fire();
    this.changed.dispose();
  }

  /** An edit that no page has made. */
  edit(content: unknown, label: string): void {
    this.shared.show(content);
    this.commit(label);
  }

  async save(): Promise<void> {
    await this.inTurn(async () => {
      if (this.skipsSave || (this.shared.status.readOnly && !this.isDirty)) return;
      const onDisk = await this.file.read().catch(() => undefined);
      if (onDisk?.length && hashOf(onDisk) !== this.diskHash) {
        if (!this.isDirty) return this.take(onDisk);
        await this.confirmOverwrite();
      }
      await this.untilSettled(async (content, step) => {
        this.original = await this.file.write(content, this.original);
        this.diskHash = hashOf(this.original);
        this.saved = step;
      });
      this.shared.tell({ hasConflict: false });
      this.publish();
    });
    this.stack.save();
  }

  async saveAs(target: vscode.Uri): Promise<void> {
    if (isSameUri(target, this.uri)) return this.save();
    await this.untilSettled((content) => this.file.writeCopy(target, content, this.original));
  }

  revert(): Promise<void> {
    this.stack.revert(this.saved);
    return this.inTurn(async () => this.take(await this.file.read().catch(() => this.original)));
  }

  /** Makes the backup match the edits, and says whether that has worked. A stroke is in it once it has ended. */
  backUp(): boolean {
    if (this.shared.content !== this.history.content) return this.isBackedUp;
    try {
      if (this.isDirty && !this.isDisposed) this.backups.keep(this.unsaved);
      else this.backups.forget(this.uri.toString());
      return (this.isBackedUp = true);
    } catch (error) {
      if (this.isBackedUp)
        showError(`A reload would lose the edits of ${this.name}: ${(error as Error).message}`);
      return (this.isBackedUp = false);
    }
  }

  /** Shows what has changed on disk, unless that would replace unsaved edits. */
  checkDisk(): Promise<void> {
    return this.inTurn(async () => {
      let { note } = this;
      const bytes = await this.file.read().catch(({ message }: Error) => {
        note = `${message} ${this.file.advice}`;
      });
      if (note !== this.shared.status.note) this.shared.tell({ note });
      // Many programs empty a file before they write it.
      if (!bytes?.length) return;
      const isNews = hashOf(bytes) !== (this.isDirty ? this.diskHash : hashOf(this.original));
      if (isNews && !this.isDirty) await this.take(bytes, { sparesEdits: true });
      else if (isNews !== !!this.shared.status.hasConflict)
        this.shared.tell({ hasConflict: isNews });
    });
  }

  /** The author has seen that the file has changed, and will save over it. */
  keepEdits(): Promise<void> {
    return this.inTurn(async () => {
      this.diskHash = hashOf(await this.file.read().catch(() => this.original));
      this.shared.tell({ hasConflict: false });
      this.backUp();
    });
  }

  /** Lets the tab close with no question, and writes nothing. Only a save takes the mark from a hidden tab. */
  async dropDirtyMark(): Promise<void> {
    this.skipsSave = true;
    try {
      await vscode.workspace.save(this.uri);
    } finally {
      this.skipsSave = false;
    }
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  /** VS Code takes all edits for saved that have come by the end of a save, so one that comes meanwhile is written too. */
  private async untilSettled(
    write: (content: unknown, step: Step) => Promise<void>,
  ): Promise<void> {
    let written: Step;
    do {
      written = this.step;
      await write(this.history.content, written);
    } while (written !== this.step);
  }

  private cannotOpen({ message }: Error): string {
    return `${this.name} cannot be opened: ${message}`;
  }

  /**
   * Makes these bytes the saved content, and shows that or else `edited`. With `sparesEdits` it gives way to a stroke
   * that has come meanwhile.
   */
  private async take(
    bytes: Uint8Array,
    { sparesEdits, edited }: { sparesEdits?: boolean; edited?: unknown } = {},
  ): Promise<void> {
    const { content, readOnly, note } = await this.file
      .decode(bytes)
      .catch((error): Opened => ({ content: undefined, readOnly: this.cannotOpen(error) }));
    if (sparesEdits && this.isDirty) return this.shared.tell({ hasConflict: true });
    const isLocked = vscode.workspace.fs.isWritableFileSystem(this.uri.scheme) === false;
    [this.original, this.diskHash, this.note] = [bytes, hashOf(bytes), note];
    this.history.goTo(this.saved.revision);
    const revision = this.history.add(content);
    // A redo would put the older file back, with one more edit.
    if (revision !== this.saved.revision)
      for (const step of this.stack.undone) step.revision = revision;
    this.step = Object.assign(this.saved, { revision });
    this.shared.tell({
      hasConflict: false,
      note,
      readOnly: readOnly ?? (isLocked ? "It is in a place that cannot be written to." : undefined),
    });
    this.shared.show(edited ?? content);
  }

  private async confirmOverwrite(): Promise<void> {
    this.shared.tell({ hasConflict: true });
    const { change = "The file has changed on disk" } = this.shared.status;
    const question = `Save over ${this.name}? ${change}.`;
    const detail = "The changes that were made there will be lost.";
    if (await vscode.window.showWarningMessage(question, { modal: true, detail }, "Overwrite"))
      return;
    throw new vscode.CancellationError();
  }

  /** Takes a page's edit back if the file could not hold it. */
  private accept(label: string): void {
    try {
      this.file.check?.(this.shared.content);
    } catch (error) {
      this.shared.show(this.history.content);
      showError(error);
    }
    this.commit(label);
  }

  /** Makes the changes that show one step of undo. */
  commit(label: string): void {
    const revision = this.history.add(this.shared.content);
    if (revision !== this.step.revision) {
      this.stack.push(this.step, (this.step = { revision }));
      this.keepDirtyMark();
      this.onEdit({
        document: this,
        label,
        undo: () => this.goTo(this.stack.undo()),
        redo: () => this.goTo(this.stack.redo()),
      });
    }
    this.publish();
  }

  /** Adds the changes to the last step of undo, as for a further letter in a field. Returns false if they need their own. */
  private amend(): boolean {
    const step = { revision: this.history.add(this.shared.content) };
    if (this.step === this.saved || !this.stack.amend(step)) return false;
    this.step = step;
    this.publish();
    return true;
  }

  private goTo(step: Step): void {
    // The file on disk is one that cannot be edited, and no older content may be written over it.
    if (this.shared.status.readOnly) return;
    this.step = step;
    this.history.goTo(step.revision);
    this.shared.show(this.history.content);
    this.keepDirtyMark();
    if (!this.isDirty) void this.checkDisk();
  }

  /** Without its mark, the tab would close with no question. */
  keepDirtyMark(): void {
    if (this.isDirty && !this.isDisposed && this.stack.looksSaved) this.onEdit({ document: this });
  }

  private publish(): void {
    const { content } = this.shared;
    const isDraft = this.isDirty && !this.isDisposed && content !== undefined;
    this.file.holdAnchor?.(isDraft);
    if (this.uri.scheme === "file") {
      this.drafts.set(
        this.uri.fsPath,
        isDraft ? { kind: this.file.draftKind, content, anchor: this.file.anchor } : undefined,
      );
    }
    this.backUp();
    this.changed.fire();
  }
}
