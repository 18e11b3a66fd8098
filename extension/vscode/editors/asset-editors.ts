import * as vscode from "vscode";
import type { FromEditor } from "../../editing/messages";
import { FormatProcess } from "../../node/format-process";
import type { Panels } from "../panels";
import { showError } from "../plain-text";
import { showEditor, WEBVIEW_OPTIONS } from "./editor-page";
import type { DocumentEvent, FileDocument } from "./file-document";
import { fileOf, VIEW_TYPES, type ViewType } from "./kinds";
import { MapPage } from "./map-page";
import { OpenDocuments } from "./open-documents";
import { followCopy } from "./tabs";

/** The custom editors of sprites, text art, maps, sounds and songs. */
export class AssetEditors {
  readonly formats: FormatProcess;
  private readonly documents: OpenDocuments;
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly panels: Panels) {
    this.formats = new FormatProcess(panels.services.distFolder);
    this.documents = new OpenDocuments(panels, this.formats);
    const options = { webviewOptions: WEBVIEW_OPTIONS, supportsMultipleEditorsPerDocument: true };
    this.subscriptions = [
      this.formats,
      this.documents,
      ...VIEW_TYPES.map((viewType) =>
        vscode.window.registerCustomEditorProvider(
          `framepull.${viewType}`,
          this.provider(viewType),
          options,
        ),
      ),
    ];
    this.documents.restore().catch(showError);
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private provider(viewType: ViewType): vscode.CustomEditorProvider<FileDocument> {
    return {
      onDidChangeCustomDocument: (listener: (edit: DocumentEvent) => unknown) =>
        this.documents.onDidEdit(
          (edit) => edit.document.file.viewType === viewType && listener(edit),
        ),
      openCustomDocument: (uri, context) => this.documents.open(uri, viewType, context),
      resolveCustomEditor: (document, panel) => this.show(document, panel),
      saveCustomDocument: (document) => document.save(),
      saveCustomDocumentAs: async (document, target) => {
        await document.saveAs(target);
        if (document.kind === "sprite") followCopy(target);
      },
      revertCustomDocument: (document) => document.revert(),
      // VS Code asks a second too late for a reload, and forgets the answer at the next. The document has its own backup.
      backupCustomDocument: async (document) => {
        if (!document.backUp()) throw new Error("The unsaved edits could not be backed up.");
        return { id: "kept", delete: () => {} };
      },
    };
  }

  private async show(document: FileDocument, panel: vscode.WebviewPanel): Promise<void> {
    // Version 0.3.0 may have left a tab of art on the source itself, where Undo would be the code's.
    if (document.file.viewType === "art" && fileOf(document.uri) === document.uri)
      return document.file.showText().then(() => panel.dispose());
    // VS Code can hear of restored edits only now that it has the document.
    document.commit("Edits before the reload");
    // The editor's watcher may have been told to leave this folder out.
    panel.onDidChangeViewState(() => panel.active && void document.checkDisk());
    const mapPage =
      document.kind === "map" ? new MapPage(document, panel, this.panels, this.formats) : undefined;
    const onMessage = async (message: FromEditor): Promise<void> => {
      await mapPage?.receive(message);
      if (message.type !== "action") return;
      if (message.action === "openAsText") await document.file.showText();
      if (message.action === "keep") await document.keepEdits();
      if (message.action === "revert") {
        panel.reveal();
        await vscode.commands.executeCommand("workbench.action.files.revert");
      }
    };
    await showEditor(this.panels.context, document, panel, onMessage);
  }
}
