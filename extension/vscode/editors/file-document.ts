import { createHash } from "node:crypto";
import { posix } from "node:path";
import * as vscode from "vscode";
import type { EditorKind } from "../../editing/contents";
import { History, type Revision } from "../../editing/history";
import type { Drafts } from "../../node/drafts";
import type { FormatProcess } from "../../node/format-process";
import { MAX_ASSET_BYTES, MB } from "../../protocol/limits";
import { KINDS, watchFile } from "./kinds";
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

/** A sprite, a map, a sound or a song that is open: its edits, its undo, and its dealings with the disk. */
export class FileDocument implements vscode.CustomDocument {
  readonly shared = new SharedContent(
    () => this.publish(),
    (label, extendsLast) => (extendsLast && this.amend()) || this.commit(label),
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
  private queue: Promise<unknown> = Promise.resolve();
  private watcher: vscode.Disposable | undefined;
  private isDisposed = false;

  constructor(
    readonly uri: vscode.Uri,
    readonly kind: EditorKind,
    private readonly formats: FormatProcess,
    private readonly drafts: Drafts,
    private readonly onEdit: (edit: DocumentEvent) => void,
  ) {
    this.shared.status = { isText: kind !== "sprite" };
  }

  get isDirty(): boolean {
    return this.step !== this.saved || this.shared.content !== this.history.content;
  }

  private get name(): string {
    return posix.basename(this.uri.path);
  }

  /** Rejects if there is no such file. One that cannot be understood opens, and says why. */
  async open({ backupId, untitledDocumentData }: vscode.CustomDocumentOpenContext): Promise<void> {
    if (backupId) {
      const [diskHash, backup] = backupId.split(" ");
      await this.take(await vscode.workspace.fs.readFile(vscode.Uri.parse(backup)));
      // VS Code has it as unsaved, with nothing to undo.
      this.diskHash = diskHash;
      this.saved = { ...this.saved };
      this.publish();
      await this.checkDisk();
    } else await this.take(untitledDocumentData ?? (await this.read()));
    this.watcher = watchFile(this.uri, () => void this.checkDisk());
  }

  dispose(): void {
    this.isDisposed = true;
    this.watcher?.dispose();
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
      if (this.shared.status.readOnly && !this.isDirty) return;
      const onDisk = await this.read().catch(() => undefined);
      if (onDisk?.length && hashOf(onDisk) !== this.diskHash) {
        if (!this.isDirty) return this.take(onDisk);
        await this.confirmOverwrite();
      }
      await this.untilSettled(async (content, step) => {
        const bytes = await this.encode(content);
        await vscode.workspace.fs.writeFile(this.uri, bytes);
        this.original = bytes;
        this.diskHash = hashOf(bytes);
        this.saved = step;
      });
      this.shared.tell({ hasConflict: false });
      this.publish();
    });
    this.stack.save();
  }

  async saveAs(target: vscode.Uri): Promise<void> {
    if (target.toString() === this.uri.toString()) return this.save();
    const [from, to] = [this.uri, target].map(({ path }) => posix.dirname(path));
    const moves = this.kind === "map" && from !== to && this.shared.content !== undefined;
    await this.untilSettled(async (content) => {
      const bytes = await this.encode(content);
      const moved = moves ? await this.formats.call("relocate", bytes, from, to) : bytes;
      await vscode.workspace.fs.writeFile(target, moved);
    });
  }

  revert(): Promise<void> {
    this.stack.revert(this.saved);
    return this.inTurn(async () => this.take(await this.read().catch(() => this.original)));
  }

  async backup(destination: vscode.Uri): Promise<vscode.CustomDocumentBackup> {
    await vscode.workspace.fs.writeFile(destination, await this.encode());
    return {
      id: `${this.diskHash} ${destination.toString()}`,
      delete: () => void vscode.workspace.fs.delete(destination).then(undefined, () => {}),
    };
  }

  /** Shows what has changed on disk, unless that would replace unsaved edits. */
  checkDisk(): Promise<void> {
    return this.inTurn(async () => {
      const bytes = await this.read().catch(() => undefined);
      const note = bytes ? undefined : "The file is gone from the disk. Saving makes it again.";
      if (note !== this.shared.status.note) this.shared.tell({ note });
      // Many programs empty a file before they write it.
      if (!bytes?.length) return;
      const isNews = hashOf(bytes) !== this.diskHash;
      if (isNews && !this.isDirty) await this.take(bytes, true);
      else if (isNews !== !!this.shared.status.hasConflict)
        this.shared.tell({ hasConflict: isNews });
    });
  }

  /** The author has seen that the file has changed, and will save over it. */
  keepEdits(): Promise<void> {
    return this.inTurn(async () => {
      this.diskHash = hashOf(await this.read().catch(() => this.original));
      this.shared.tell({ hasConflict: false });
    });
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

  private async read(): Promise<Uint8Array> {
    const { fs } = vscode.workspace;
    if ((await fs.stat(this.uri)).size <= MAX_ASSET_BYTES) return fs.readFile(this.uri);
    throw new Error(`${this.name} is larger than the limit of ${MAX_ASSET_BYTES / MB} MB.`);
  }

  private async encode(content: unknown = this.history.content): Promise<Uint8Array> {
    return this.shared.status.readOnly
      ? this.original
      : this.formats.call("save", this.kind, content, this.original);
  }

  /** Makes these bytes the saved content. With `sparesEdits` it gives way to a stroke that has come meanwhile. */
  private async take(bytes: Uint8Array, sparesEdits: boolean = false): Promise<void> {
    const { content, readOnly } = await this.formats
      .call("open", this.kind, bytes)
      .catch(({ message }: Error) => ({
        content: undefined,
        readOnly: `${this.name} cannot be opened: ${message}`,
      }));
    if (sparesEdits && this.isDirty) return this.shared.tell({ hasConflict: true });
    const isLocked = vscode.workspace.fs.isWritableFileSystem(this.uri.scheme) === false;
    [this.original, this.diskHash] = [bytes, hashOf(bytes)];
    this.history.goTo(this.saved.revision);
    const revision = this.history.add(content);
    // A redo would put the older file back, with one more edit.
    if (revision !== this.saved.revision)
      for (const step of this.stack.undone) step.revision = revision;
    this.step = Object.assign(this.saved, { revision });
    this.shared.tell({
      hasConflict: false,
      readOnly: readOnly ?? (isLocked ? "It is in a place that cannot be written to." : undefined),
    });
    this.shared.show(content);
  }

  private async confirmOverwrite(): Promise<void> {
    this.shared.tell({ hasConflict: true });
    const question = `${this.name} has changed on disk. Save over it?`;
    const detail = "The changes that were made there will be lost.";
    if (await vscode.window.showWarningMessage(question, { modal: true, detail }, "Overwrite"))
      return;
    throw new vscode.CancellationError();
  }

  private commit(label: string): void {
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
    if (!this.isDirty && this.shared.status.hasConflict) void this.checkDisk();
  }

  /** Without its mark, the tab would close with no question. */
  private keepDirtyMark(): void {
    if (this.isDirty && this.stack.looksSaved) this.onEdit({ document: this });
  }

  private publish(): void {
    const { content } = this.shared;
    const isDraft = this.isDirty && !this.isDisposed && content !== undefined;
    if (this.uri.scheme === "file") {
      this.drafts.set(
        this.uri.fsPath,
        isDraft ? { kind: KINDS[this.kind].draft, content } : undefined,
      );
    }
    this.changed.fire();
  }
}
