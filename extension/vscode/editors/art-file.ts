import { posix } from "node:path";
import * as vscode from "vscode";
import { decodeText } from "../../assets/text";
import { anchorOf, locateArt } from "../../bundler/art-anchor";
import { artNameOf, editArt, openArt, type Art } from "../../bundler/text-art";
import type { Opened } from "../../editing/contents";
import { allCells, toGrid, type Grid } from "../../editing/grid";
import type { ArtAnchor } from "../../editing/messages";
import type { FormatProcess } from "../../node/format-process";
import { isSameUri } from "../uris";
import type { DocumentFile } from "./asset-file";
import { fileOf, kindOf, openWith, watchFile } from "./kinds";

/** VS Code refuses an edit if the text has changed since it was read, as when Save All has formatted it. */
const EDIT_TRIES = 3;

/** Save All saves every art at once, and each must find the source as the one before has left it. */
let writing: Promise<unknown> = Promise.resolve();

/**
 * The art of one `Sprite.fromText`, as if it were a file inside its source: `game.ts/hero (text art)`. VS Code keeps an
 * undo stack and a dirty mark for each address, so neither is the code's. Its bytes hold only the picture, so a change
 * of the code around it is no change of it.
 */
export class ArtFile implements DocumentFile {
  readonly viewType = "art";
  readonly kind = "sprite";
  readonly draftKind = "art";
  readonly status = { isText: true, isOpaque: true, change: "Its rows have changed in the code" };
  readonly advice = "Save As makes a PNG of this picture.";
  anchor: ArtAnchor | undefined;
  private readonly source: vscode.Uri;
  private readonly name: string | undefined;
  private lastRead: { text: string; art: Art } | undefined;

  constructor(
    readonly uri: vscode.Uri,
    private readonly formats: FormatProcess,
  ) {
    [this.source, this.name] = [fileOf(uri), artNameOf(uri.path)];
  }

  async read(): Promise<Uint8Array> {
    const document = await this.openSource();
    // The editor's watcher may have been told to leave the source's folder out, so a saved document can be stale.
    return this.bytesIn(document.isDirty ? document.getText() : await this.readDisk());
  }

  holdAnchor(hasEdits: boolean): void {
    if (!hasEdits) this.anchor = undefined;
    else if (this.lastRead) this.anchor ??= anchorOf(this.lastRead.text, this.lastRead.art);
  }

  watch(onChange: () => void): vscode.Disposable {
    return vscode.Disposable.from(
      watchFile(this.source, onChange),
      vscode.workspace.onDidChangeTextDocument(
        ({ document }) => isSameUri(document.uri, this.source) && onChange(),
      ),
    );
  }

  async decode(bytes: Uint8Array): Promise<Opened> {
    const { picture, ...remarks } = JSON.parse(decodeText(bytes));
    const { width, height, cells } = picture ?? {};
    return { content: picture && toGrid(width, height, Uint32Array.from(cells)), ...remarks };
  }

  check(content: unknown): void {
    if (this.lastRead) editArt(this.lastRead.text, this.lastRead.art, content as Grid);
  }

  /** Code that is unsaved is saved with the art. Left unsaved, the art would be lost to a Don't Save of that code. */
  write(content: unknown): Promise<Uint8Array> {
    const written = writing.then(() => this.editAndSave(content as Grid));
    writing = written.catch(() => {});
    return written;
  }

  private async editAndSave(picture: Grid): Promise<Uint8Array> {
    const document = await this.openSource();
    let isEdited = false;
    let name = "";
    for (let tries = 0; tries < EDIT_TRIES && !isEdited; tries++) {
      const [source, edit] = [document.getText(), new vscode.WorkspaceEdit()];
      const art = this.find(source);
      ({ name } = art);
      for (const { start, end, text } of editArt(source, art, picture)) {
        const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
        if (text !== source.slice(start, end)) edit.replace(document.uri, range, text);
      }
      isEdited = edit.size === 0 || (await vscode.workspace.applyEdit(edit));
    }
    if (isEdited) {
      const source = document.getText();
      const art = locateArt(source, name);
      this.anchor &&= art && anchorOf(source, art);
      const bytes = this.bytesIn(source);
      // Its result is false also if a key is typed meanwhile.
      await document.save();
      if (bytes.equals(this.bytesIn(await this.readDisk()))) return bytes;
    }
    throw new Error(`${this.sourceName} could not be saved.`);
  }

  async writeCopy(target: vscode.Uri, content: unknown): Promise<void> {
    if (kindOf(target.path) !== "sprite" || !content)
      throw new Error(
        "A copy of text art is a PNG. It needs a picture, and a name such as hero.png.",
      );
    const bytes = await this.formats.call("save", "sprite", content, new Uint8Array());
    await vscode.workspace.fs.writeFile(target, bytes);
  }

  async showText(): Promise<void> {
    await openWith(this.source, "default");
    const editor = vscode.window.activeTextEditor;
    if (!editor || !isSameUri(editor.document.uri, this.source)) return;
    const art = locateArt(editor.document.getText(), this.name ?? "", this.anchor);
    if (!art) return;
    const place = editor.document.positionAt(art.call);
    editor.selection = new vscode.Selection(place, place);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  private get sourceName(): string {
    return posix.basename(this.source.path);
  }

  private async openSource(): Promise<vscode.TextDocument> {
    return vscode.workspace.openTextDocument(this.source).then(undefined, () => {
      throw new Error(`${this.sourceName} is gone, or cannot be read.`);
    });
  }

  private async readDisk(): Promise<string> {
    return decodeText(await vscode.workspace.fs.readFile(this.source));
  }

  /** Art with a slip in it, such as a row that is too long, has no picture. */
  private bytesIn(text: string): Buffer {
    const art = this.find(text);
    this.lastRead = { text, art };
    try {
      const { content, ...remarks } = openArt(text, art);
      const picture = {
        width: content.width,
        height: content.height,
        cells: [...allCells(content)],
      };
      return Buffer.from(JSON.stringify({ picture, ...remarks }));
    } catch (error) {
      return Buffer.from(JSON.stringify({ readOnly: (error as Error).message }));
    }
  }

  private find(text: string): Art {
    const art = locateArt(text, this.name ?? "", this.anchor);
    if (art) return art;
    throw new Error(
      `${this.sourceName} has no Sprite.fromText art called ${this.name}. It may have been renamed or removed, or the code above it may have a slip.`,
    );
  }
}
