import * as vscode from "vscode";
import type { EditorKind } from "../../editing/contents";
import type { FromEditor } from "../../editing/messages";
import { FormatProcess } from "../../node/format-process";
import type { Panels } from "../panels";
import { showError } from "../plain-text";
import { ArtEditor } from "./art-editor";
import { showEditor, WEBVIEW_OPTIONS } from "./editor-page";
import { FileDocument, type DocumentEvent } from "./file-document";
import { KINDS, openWith } from "./kinds";
import { MapPage } from "./map-page";

const COPY_OPENS_MS = 5000;

/** The custom editors of sprites, maps, sounds and songs. */
export class AssetEditors {
  readonly formats: FormatProcess;
  readonly art: ArtEditor;
  private readonly documents = new Set<FileDocument>();
  /** VS Code drops the unsaved edits of a file that it moves. They wait here, by its new address. */
  private readonly moving = new Map<string, { kind: EditorKind; content: unknown }>();
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly panels: Panels) {
    this.formats = new FormatProcess(panels.services.distFolder);
    this.art = new ArtEditor(panels);
    const options = { webviewOptions: WEBVIEW_OPTIONS, supportsMultipleEditorsPerDocument: true };
    this.subscriptions = [
      this.formats,
      vscode.window.registerCustomEditorProvider("framepull.art", this.art, {
        webviewOptions: WEBVIEW_OPTIONS,
      }),
      ...(Object.keys(KINDS) as EditorKind[]).map((kind) =>
        vscode.window.registerCustomEditorProvider(
          `framepull.${kind}`,
          this.provider(kind),
          options,
        ),
      ),
      vscode.workspace.onWillRenameFiles(({ files }) =>
        files.forEach((move) => this.keepEdits(move)),
      ),
      vscode.workspace.onDidRenameFiles(() => this.reopenMoved().catch(showError)),
    ];
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private provider(kind: EditorKind): vscode.CustomEditorProvider<FileDocument> {
    const edited = new vscode.EventEmitter<DocumentEvent>();
    return {
      onDidChangeCustomDocument: edited.event,
      openCustomDocument: async (uri, context) => {
        const document = new FileDocument(
          uri,
          kind,
          this.formats,
          this.panels.services.drafts,
          (edit) => edited.fire(edit),
        );
        this.documents.add(document);
        this.formats.setWanted(true);
        document.onDidDispose(() => {
          this.documents.delete(document);
          this.formats.setWanted(this.documents.size > 0);
        });
        await document.open(context).catch((error) => {
          document.dispose();
          throw error;
        });
        return document;
      },
      resolveCustomEditor: (document, panel) => this.show(document, panel),
      saveCustomDocument: (document) => document.save(),
      saveCustomDocumentAs: async (document, target) => {
        await document.saveAs(target);
        if (kind === "sprite") followCopy(target);
      },
      revertCustomDocument: (document) => document.revert(),
      backupCustomDocument: (document, { destination }) => document.backup(destination),
    };
  }

  private async show(document: FileDocument, panel: vscode.WebviewPanel): Promise<void> {
    // The editor's watcher may have been told to leave this folder out.
    panel.onDidChangeViewState(() => panel.active && void document.checkDisk());
    const mapPage =
      document.kind === "map" ? new MapPage(document, panel, this.panels, this.formats) : undefined;
    const onMessage = async (message: FromEditor): Promise<void> => {
      await mapPage?.receive(message);
      if (message.type !== "action") return;
      if (message.action === "keep") await document.keepEdits();
      if (message.action === "revert") {
        panel.reveal();
        await vscode.commands.executeCommand("workbench.action.files.revert");
      }
    };
    await showEditor(this.panels.context, document, panel, onMessage);
    const address = document.uri.toString();
    const carried = this.moving.get(address);
    if (this.moving.delete(address)) document.edit(carried!.content, "Edits before the move");
  }

  private async reopenMoved(): Promise<void> {
    for (const [address, { kind }] of [...this.moving]) {
      const uri = vscode.Uri.parse(address);
      if (await vscode.workspace.fs.stat(uri).then(Boolean, () => false))
        await replaceEditor(uri, kind);
      // A move that has failed has left its entry behind.
      else this.moving.delete(address);
    }
  }

  private keepEdits({ oldUri, newUri }: { oldUri: vscode.Uri; newUri: vscode.Uri }): void {
    const [from, to] = [oldUri.toString(), newUri.toString()];
    for (const { uri, kind, isDirty, shared } of this.documents) {
      const address = uri.toString();
      if (isDirty && `${address}/`.startsWith(`${from}/`))
        this.moving.set(to + address.slice(from.length), { kind, content: shared.content });
    }
  }
}

/** VS Code opens a file that has a new name in its usual editor, which for a PNG is another. */
function isInOtherEditor({ input }: vscode.Tab, uri: vscode.Uri): boolean {
  return (
    input instanceof vscode.TabInputCustom &&
    input.uri.toString() === uri.toString() &&
    !input.viewType.startsWith("framepull.")
  );
}

async function replaceEditor(uri: vscode.Uri, kind: EditorKind): Promise<void> {
  await openWith(uri, kind);
  const { tabGroups } = vscode.window;
  await tabGroups.close(
    tabGroups.all.flatMap(({ tabs }) => tabs.filter((tab) => isInOtherEditor(tab, uri))),
  );
}

/** The copy's tab comes a moment after Save As. */
function followCopy(uri: vscode.Uri): void {
  const listener = vscode.window.tabGroups.onDidChangeTabs(({ opened }) => {
    if (!opened.some((tab) => isInOtherEditor(tab, uri))) return;
    listener.dispose();
    replaceEditor(uri, "sprite").catch(showError);
  });
  setTimeout(() => listener.dispose(), COPY_OPENS_MS);
}
