import * as vscode from "vscode";
import { inlinePage } from "../node/inline-page";
import type { Clip } from "../protocol/frame";
import { CHAT_LINES_KEPT } from "../protocol/limits";
import {
  FromPresenterSchema,
  type FromPresenter,
  type ToPresenter,
} from "../protocol/presenter-messages";
import type { ChatLine } from "../protocol/relay-messages";
import { parse } from "../protocol/schemas";
import { ClipRecorder } from "../runtime/clip-recorder";
import { showError } from "./plain-text";
import { onSettingsChange, readSettings, toggle } from "./settings";

/** A tab with the presenter in it. Subclasses say where its frames come from. */
export abstract class PresenterPanel {
  /** Resolves once the tab is closed and all that was behind it has ended. */
  readonly closed: Promise<void>;
  readonly recorder = new ClipRecorder();
  private readonly framed = new vscode.EventEmitter<void>();
  readonly onDidShowFrame = this.framed.event;
  private pageReady = false;
  private chat: ChatLine[] = [];
  private keysInPlay = false;
  private waitsToClose = false;
  private ending: Promise<void> | undefined;

  /** `restore` is handed back after a window reload. */
  constructor(
    readonly panel: vscode.WebviewPanel,
    extension: vscode.Uri,
    restore: unknown,
  ) {
    panel.iconPath = vscode.Uri.joinPath(extension, "media", "icon.png");
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [] };
    // With all in the page, it need not wait for the editor to serve it files.
    const distFolder = vscode.Uri.joinPath(extension, "dist").fsPath;
    inlinePage(distFolder, { script: "panel.js", data: restore }).then((page) => {
      if (!this.ending) panel.webview.html = page;
    }, showError);
    const owned = vscode.Disposable.from(
      this.framed,
      onSettingsChange(() => this.sendSettings()),
      panel.webview.onDidReceiveMessage((value) => this.takeMessage(value)),
      // A hidden page is destroyed, and can no longer say that its keys are up.
      panel.onDidChangeViewState(() => panel.visible || this.setKeysInPlay(false)),
    );
    this.closed = new Promise((resolve) => {
      panel.onDidDispose(() => {
        owned.dispose();
        resolve(this.shutDown());
      });
    });
  }

  /** Stop Game. */
  abstract stop(): void;
  /** Restart Game. */
  abstract restart(): void;
  protected abstract receive(message: FromPresenter): void;
  protected abstract end(): Promise<void>;

  /** Ends what is behind the tab, and leaves the tab, which VS Code restores in the next window. */
  shutDown(): Promise<void> {
    return (this.ending ??= this.end());
  }

  /**
   * Closes the tab, but not while the player holds or taps keys: the focus would fall to a text editor,
   * and the keys would be typed there. A game that starts again meanwhile keeps its tab.
   */
  closeWhenKeysAreUp(): void {
    this.waitsToClose = this.keysInPlay;
    if (!this.keysInPlay) this.panel.dispose();
  }

  /** The last seconds that were played. */
  async clip(): Promise<Clip> {
    return this.recorder.clip;
  }

  protected present(message: ToPresenter): void {
    if (this.ending) return;
    if (message.type === "status" && !message.ended) this.waitsToClose = false;
    if (message.type === "chat")
      this.chat = [...this.chat, ...message.lines].slice(-CHAT_LINES_KEPT);
    if (message.type === "frame") {
      if (message.stage) this.panel.title = message.stage.caption;
      // VS Code would send the whole buffer that these bytes arrived in.
      if (message.picture) message.picture.data = new Uint8Array(message.picture.data);
      for (const sound of message.sounds) {
        if (sound.type === "samples" && sound.pcm) sound.pcm = new Uint8Array(sound.pcm);
      }
      this.recorder.add(message);
      this.framed.fire();
    }
    // A page that loads later asks for all that it needs.
    if (this.pageReady) void this.panel.webview.postMessage(message);
  }

  protected sendSettings(): void {
    this.present(readSettings().settings);
  }

  private setKeysInPlay(inPlay: boolean): void {
    this.keysInPlay = inPlay;
    if (this.waitsToClose) this.closeWhenKeysAreUp();
  }

  private takeMessage(value: unknown): void {
    const message = parse(FromPresenterSchema, value);
    if (!message) return;
    if (message.type === "toggle") return void toggle(message.setting).catch(showError);
    if (message.type === "keys") return this.setKeysInPlay(message.inPlay);
    if (message.type === "ready") {
      this.pageReady = true;
      this.setKeysInPlay(false);
      this.sendSettings();
      if (this.chat.length > 0) this.present({ type: "chat", lines: this.chat.splice(0) });
    }
    this.receive(message);
  }
}
