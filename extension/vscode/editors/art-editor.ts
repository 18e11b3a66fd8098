import * as vscode from "vscode";
import { decodeText } from "../../assets/text";
import { applyEdits, editArt, findArt, openArt, type Art } from "../../bundler/text-art";
import type { Grid } from "../../editing/grid";
import type { Drafts } from "../../node/drafts";
import type { Panels } from "../panels";
import { showError } from "../plain-text";
import { showEditor } from "./editor-page";
import { openWith, watchFile } from "./kinds";
import { SharedContent } from "./shared-content";

/** The sprite editor on the art of a `Sprite.fromText`. Each edit is one of the source's text, which has the undo and the dirty mark. */
export class ArtEditor implements vscode.CustomTextEditorProvider {
  private readonly pages = new Map<string, ArtPage>();

  constructor(private readonly panels: Panels) {}

  async open(uri: vscode.Uri, name: string): Promise<void> {
    await this.panels.context.workspaceState.update(`art ${uri.toString()}`, name);
    this.pages.get(uri.toString())?.choose(name);
    await openWith(uri, "art");
  }

  async resolveCustomTextEditor(
    document: vscode.TextDocument,
    panel: vscode.WebviewPanel,
  ): Promise<void> {
    const { context, services } = this.panels;
    const { uri } = document;
    const page = new ArtPage(document, services.drafts);
    this.pages.set(uri.toString(), page);
    panel.onDidDispose(() => {
      if (this.pages.get(uri.toString()) === page) this.pages.delete(uri.toString());
      page.dispose();
    });
    await page.readSaved();
    page.choose(
      context.workspaceState.get(`art ${uri.toString()}`) ?? findArt(document.getText())[0]?.name,
    );
    await showEditor(context, { kind: "sprite", uri, shared: page.shared }, panel, (message) => {
      if (message.type === "action" && message.action === "openAsText") page.revealInText();
    });
  }
}

class ArtPage {
  readonly shared = new SharedContent(
    () => this.publish(),
    () => void (this.writing = this.writing.then(() => this.write()).catch(showError)),
  );
  private name: string | undefined;
  /** The file on disk. */
  private savedText = "";
  private writing: Promise<void> = Promise.resolve();
  private isWriting = false;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly drafts: Drafts,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.document === document && event.contentChanges.length > 0 && !this.isWriting)
          this.refresh();
      }),
      vscode.workspace.onDidSaveTextDocument((saved) => saved === document && this.readSaved()),
      watchFile(document.uri, () => void this.readSaved()),
    );
  }

  dispose(): void {
    this.listeners.dispose();
    this.shared.show(undefined);
  }

  choose(name: string | undefined): void {
    this.name = name;
    this.refresh();
  }

  /** Call it once the source has been opened as text. */
  revealInText(): void {
    const { document } = this;
    const editor = vscode.window.activeTextEditor;
    const art = this.find(document.getText());
    if (!art || editor?.document !== document) return;
    const place = document.positionAt(art.call);
    editor.selection = new vscode.Selection(place, place);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  async readSaved(): Promise<void> {
    this.savedText = await vscode.workspace.fs
      .readFile(this.document.uri)
      .then(decodeText, () => "");
    this.publish();
  }

  private find(source: string): Art | undefined {
    return findArt(source).find(({ name }) => name === this.name);
  }

  private refresh(): void {
    const source = this.document.getText();
    const art = this.find(source);
    try {
      if (!art)
        throw new Error(
          `There is no Sprite.fromText art${this.name ? ` called ${this.name}` : ""} in this file.`,
        );
      const { content, readOnly, note } = openArt(source, art);
      this.shared.tell({
        isText: true,
        isOpaque: true,
        readOnly,
        note: note || `Text art: ${art.name}`,
      });
      this.shared.show(content);
    } catch (error) {
      this.shared.tell({ isText: true, readOnly: (error as Error).message, note: undefined });
      this.shared.show(undefined);
    }
  }

  private async write(): Promise<void> {
    const { document, shared } = this;
    const source = document.getText();
    const art = this.find(source);
    if (!art || shared.status.readOnly) return;
    try {
      const edit = new vscode.WorkspaceEdit();
      for (const { start, end, text } of editArt(source, art, shared.content as Grid)) {
        if (text === source.slice(start, end)) continue;
        edit.replace(
          document.uri,
          new vscode.Range(document.positionAt(start), document.positionAt(end)),
          text,
        );
      }
      this.isWriting = true;
      if (edit.size > 0 && !(await vscode.workspace.applyEdit(edit)))
        throw new Error("The art could not be written into its file.");
    } catch (error) {
      this.refresh();
      throw error;
    } finally {
      this.isWriting = false;
    }
  }

  /** A game gets the saved code with the unsaved art, since the rest of the unsaved text may be half typed. */
  private publish(): void {
    const { document, shared, savedText } = this;
    if (document.uri.scheme !== "file") return;
    const unsaved = document.getText();
    let text = savedText;
    for (const art of shared.content ? findArt(unsaved) : []) {
      try {
        const isOwn = art.name === this.name;
        // Finding art reads the whole source, which is too slow to do for each one at every stroke.
        if (!isOwn && savedText.includes(unsaved.slice(art.call, art.text.end + 1))) continue;
        const saved = findArt(text).find(({ name }) => name === art.name);
        const picture = isOwn ? (shared.content as Grid) : openArt(unsaved, art).content;
        if (saved?.legend) text = applyEdits(text, editArt(text, saved, picture));
      } catch {
        // Art with a slip in it stays as it is saved.
      }
    }
    this.drafts.set(
      document.uri.fsPath,
      text === savedText ? undefined : { kind: "text", content: text },
    );
  }
}
