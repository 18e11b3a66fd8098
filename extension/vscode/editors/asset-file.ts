import { dirname } from "node:path";
import * as vscode from "vscode";
import type { EditorKind, Opened } from "../../editing/contents";
import type { ArtAnchor, DocumentStatus, Draft } from "../../editing/messages";
import type { FormatProcess } from "../../node/format-process";
import { isSamePath } from "../../paths/paths";
import { MAX_ASSET_BYTES, MB } from "../../protocol/limits";
import { KINDS, openWith, watchFile, type ViewType } from "./kinds";

/** Where a document's content is saved: a file of its own, or a piece of a source file. */
export interface DocumentFile {
  readonly uri: vscode.Uri;
  readonly viewType: ViewType;
  /** The page that edits it. */
  readonly kind: EditorKind;
  readonly draftKind: Draft["kind"];
  readonly status: DocumentStatus;
  /** What the author can do while `read` fails. */
  readonly advice: string;
  /** What finds text art again while it has unsaved strokes. */
  anchor?: ArtAnchor;
  /** Sets the anchor when the first unsaved edit comes, and drops it with the last. */
  holdAnchor?(hasEdits: boolean): void;
  /** Rejects with a sentence for the author. */
  read(): Promise<Uint8Array>;
  /** Calls back when `read` may give something else. */
  watch(onChange: () => void): vscode.Disposable;
  decode(bytes: Uint8Array): Promise<Opened>;
  /** Throws if this content could not be written. */
  check?(content: unknown): void;
  /** Resolves with what `read` then gives. `original` is what the content came from. */
  write(content: unknown, original: Uint8Array): Promise<Uint8Array>;
  /** `content` is undefined if `original` could not be decoded. */
  writeCopy(target: vscode.Uri, content: unknown, original: Uint8Array): Promise<void>;
  showText(): Promise<void>;
}

/** The file of a sprite, a map, a sound or a song. */
export class AssetFile implements DocumentFile {
  readonly viewType: EditorKind;
  readonly draftKind: Draft["kind"];
  readonly status: DocumentStatus;
  readonly advice = "Saving makes it again.";

  constructor(
    readonly uri: vscode.Uri,
    readonly kind: EditorKind,
    private readonly formats: FormatProcess,
  ) {
    this.viewType = kind;
    this.draftKind = KINDS[kind].draft;
    this.status = { isText: kind !== "sprite" };
  }

  async read(): Promise<Uint8Array> {
    const { fs } = vscode.workspace;
    const { size } = await fs.stat(this.uri).then(undefined, (error: vscode.FileSystemError) => {
      throw error.code === "FileNotFound" ? new Error("The file is gone from the disk.") : error;
    });
    if (size <= MAX_ASSET_BYTES) return fs.readFile(this.uri);
    throw new Error(`The file is larger than the limit of ${MAX_ASSET_BYTES / MB} MB.`);
  }

  watch(onChange: () => void): vscode.Disposable {
    return watchFile(this.uri, onChange);
  }

  decode(bytes: Uint8Array): Promise<Opened> {
    return this.formats.call("open", this.kind, bytes);
  }

  async write(content: unknown, original: Uint8Array): Promise<Uint8Array> {
    const bytes = await this.formats.call("save", this.kind, content, original);
    await vscode.workspace.fs.writeFile(this.uri, bytes);
    return bytes;
  }

  async writeCopy(target: vscode.Uri, content: unknown, original: Uint8Array): Promise<void> {
    const [from, to] = [this.uri, target].map(({ fsPath }) => dirname(fsPath));
    let bytes = original;
    if (content !== undefined) {
      bytes = await this.formats.call("save", this.kind, content, original);
      if (this.kind === "map" && !isSamePath(from, to))
        bytes = await this.formats.call("relocate", bytes, from, to);
    }
    await vscode.workspace.fs.writeFile(target, bytes);
  }

  showText(): Promise<void> {
    return openWith(this.uri, "default");
  }
}
