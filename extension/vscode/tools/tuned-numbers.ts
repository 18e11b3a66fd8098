import * as vscode from "vscode";
import { decodeText } from "../../assets/text";
import {
  draftNumbers,
  SavedNumbers,
  withNumbers,
  type NumberDraft,
} from "../../bundler/number-lines";
import { SourceFiles } from "../../bundler/source-files";
import { isSame } from "../../editing/patch";
import type { Drafts } from "../../node/drafts";
import { includesPath } from "../../paths/paths";

/** A typed number waits this long for its next digit, so that the game does not get the 0 of 0.5. */
const TYPING_MS = 400;

/**
 * Keeps the drafts of numbers in step with their documents. The game follows a line once a key has stepped a number in
 * it, and a file's top-level constants once they have sliders. Other unsaved numbers may be half typed, and wait for a save.
 */
export class TunedNumbers implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  /** Fires when the text of a file's document has changed and its draft has followed, and when it has been closed. */
  readonly onDidChange = this.changed.event;
  /** Each gives the files that have sliders in one panel. */
  readonly withSliders = new Set<() => string[]>();
  /** The shapes of the lines that the game follows. They outlast a save, so that Undo is followed after that too. */
  private readonly shapes = new WeakMap<vscode.TextDocument, Set<string>>();
  private readonly coming = new WeakMap<vscode.TextDocument, (text: string) => string>();
  private readonly typing = new Map<vscode.TextDocument, NodeJS.Timeout>();
  private readonly disk = new SourceFiles();
  private readonly read = new WeakMap<Buffer, SavedNumbers>();
  private readonly listeners: vscode.Disposable;
  private editing: Promise<unknown> = Promise.resolve();

  constructor(private readonly drafts: Drafts) {
    this.listeners = vscode.Disposable.from(
      this.changed,
      vscode.workspace.onDidCloseTextDocument((document) => this.update(document)),
      vscode.workspace.onDidChangeTextDocument(({ document, reason, contentChanges }) => {
        if (document.uri.scheme !== "file") return;
        // That a document has become dirty is told by itself, after the change that has made it so.
        const isTyped = contentChanges.length > 0 ? !reason : this.typing.has(document);
        if (!isTyped || (contentChanges.length === 0 && !document.isDirty))
          return this.update(document);
        clearTimeout(this.typing.get(document));
        this.typing.set(
          document,
          setTimeout(() => this.update(document), TYPING_MS),
        );
      }),
    );
  }

  dispose(): void {
    this.listeners.dispose();
    this.typing.forEach(clearTimeout);
  }

  /** A file as it is on disk. One that cannot be read has no numbers, and the build says why. */
  saved(file: string): SavedNumbers {
    try {
      const bytes = this.disk.read(file);
      if (!this.read.has(bytes)) this.read.set(bytes, new SavedNumbers(decodeText(bytes)));
      return this.read.get(bytes)!;
    } catch {
      return new SavedNumbers("");
    }
  }

  private draftOf({ uri }: vscode.TextDocument): NumberDraft | undefined {
    const draft = this.drafts.get(uri.fsPath);
    return draft?.kind === "numbers" ? (draft.content as NumberDraft) : undefined;
  }

  /** The documents of these files that have unsaved changes other than numbers which the game follows. */
  withUnsavedCode(files: string[]): vscode.TextDocument[] {
    // The two may differ in their line ends, and in a space that has been put before a number.
    const plain = (text: string): string =>
      text.replace(/\r\n/g, "\n").replace(/([-\w]) (?=[-\d])/g, "$1");
    return vscode.workspace.textDocuments.filter((document) => {
      const { isDirty, uri } = document;
      if (!isDirty || !includesPath(files, uri.fsPath)) return false;
      const draft = this.draftOf(document) ?? {};
      return plain(withNumbers(this.saved(uri.fsPath), draft)) !== plain(this.textOf(document));
    });
  }

  /** Runs edits one after another, since VS Code refuses an edit of a text that has changed since it was read. */
  inTurn<Result>(edit: () => Promise<Result>): Promise<Result> {
    const done = this.editing.then(edit);
    this.editing = done.catch(() => {});
    return done;
  }

  /** A document's text, with the edit that is on its way. */
  textOf(document: vscode.TextDocument): string {
    const text = document.getText();
    return this.coming.get(document)?.(text) ?? text;
  }

  /** Gives the game an edit that the document is about to get, or with undefined goes by the document again. */
  expect(document: vscode.TextDocument, edit: ((text: string) => string) | undefined): void {
    if (edit) this.coming.set(document, edit);
    else this.coming.delete(document);
    this.setDraft(document, []);
  }

  /** Brings the draft up to date at once. From now on the game follows the lines of `shapes` too. */
  update(document: vscode.TextDocument, shapes: string[] = []): void {
    if (document.uri.scheme !== "file") return;
    clearTimeout(this.typing.get(document));
    this.typing.delete(document);
    this.setDraft(document, shapes);
    this.changed.fire(document);
  }

  private setDraft(document: vscode.TextDocument, shapes: string[]): void {
    const { fsPath } = document.uri;
    const hasSliders = [...this.withSliders].some((files) => includesPath(files(), fsPath));
    const constants = hasSliders ? this.saved(fsPath).constants.map(({ shape }) => shape) : [];
    const followed = new Set([...(this.shapes.get(document) ?? []), ...shapes, ...constants]);
    if (followed.size === 0) return;
    this.shapes.set(document, followed);
    const content =
      (document.isDirty || this.coming.has(document)) && !document.isClosed
        ? draftNumbers(this.saved(fsPath).lines, followed, this.textOf(document))
        : undefined;
    if (!isSame(content, this.draftOf(document)))
      this.drafts.set(fsPath, content && { kind: "numbers", content });
  }
}
