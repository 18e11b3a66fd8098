import * as vscode from "vscode";
import { inflateExactly } from "../node/inflate-picture";
import { inlinePage, SANDBOX_POLICY } from "../node/inline-page";
import type { Clip, Still } from "../protocol/frame";
import { CHAT_LINES_KEPT } from "../protocol/limits";
import {
  FromPresenterSchema,
  type FromPresenter,
  type ToMatchPage,
} from "../protocol/presenter-messages";
import type { ChatLine } from "../protocol/relay-messages";
import { parse } from "../protocol/schemas";
import { ClipRecorder } from "../runtime/clip-recorder";
import type { ToolView } from "../protocol/tools";
import { showError } from "./plain-text";
import { onSettingsChange, readSettings, setOption, toggle } from "./settings";

/** What a panel's page is. */
export interface PagePlan {
  /** A match's page can run the game's code in a sandbox. */
  isMatch: boolean;
  /** It is handed back after a window reload. */
  restore: unknown;
}

/** A tab with the presenter in it. Subclasses say where its frames come from. */
export abstract class PresenterPanel {
  /** Resolves once the tab is closed and all that was behind it has ended. */
  readonly closed: Promise<void>;
  readonly recorder = new ClipRecorder(inflateExactly);
  /** Stands on the tab in place of the game's caption. */
  fixedTitle: string | undefined;
  /** Its tab. One that is closed by mistake gives way to another. */
  panel!: vscode.WebviewPanel;
  private readonly framed = new vscode.EventEmitter<void>();
  private readonly viewChanged = new vscode.EventEmitter<void>();
  private readonly closing = new vscode.EventEmitter<void>();
  readonly onDidShowFrame = this.framed.event;
  readonly onDidChangeViewState = this.viewChanged.event;
  /** Fires when it is closed for good. */
  readonly onDidClose = this.closing.event;
  private pageReady = false;
  private chat: ChatLine[] = [];
  private keysInPlay = false;
  private waitsToClose = false;
  private closesOnPurpose = false;
  private onClip: ((clip: Clip) => void) | undefined;
  private ending: Promise<void> | undefined;

  constructor(
    tab: vscode.WebviewPanel,
    private readonly extension: vscode.Uri,
    private readonly page: PagePlan,
  ) {
    const settings = onSettingsChange(() => this.sendSettings(), this);
    this.closed = new Promise((resolve) =>
      this.onDidClose(() => {
        settings.dispose();
        resolve(this.shutDown());
      }),
    );
    this.attach(tab);
  }

  protected get isEnding(): boolean {
    return this.ending !== undefined;
  }

  /** Stop Game. */
  abstract stop(): void;
  /** Restart Game. */
  abstract restart(): void;
  protected abstract receive(message: FromPresenter): void;
  protected abstract end(): Promise<void>;

  /** Called when the user closes the tab. Returning true keeps all that is behind it going, in a new tab. */
  protected refusesClose(): boolean {
    return false;
  }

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
    if (!this.keysInPlay) this.close();
  }

  close(): void {
    this.closesOnPurpose = true;
    this.panel.dispose();
  }

  /** What is on the screen. */
  async still(): Promise<Still | undefined> {
    return (await this.clipOfPage(true))?.stills[0] ?? this.recorder.current;
  }

  /** The last seconds that were played. */
  async clip(): Promise<Clip> {
    return (await this.clipOfPage(false)) ?? this.recorder.clip;
  }

  protected present(message: ToMatchPage | ToolView): void {
    if (this.ending) return;
    ownBuffers(message);
    if (message.type === "status" && !message.ended) this.waitsToClose = false;
    if (message.type === "chat")
      this.chat = [...this.chat, ...message.lines].slice(-CHAT_LINES_KEPT);
    if (message.type === "frame") {
      if (message.stage) this.panel.title = this.fixedTitle ?? message.stage.caption;
      this.recorder.add(message);
      this.framed.fire();
    }
    // A page that loads later asks for all that it needs.
    if (this.pageReady) void this.panel.webview.postMessage(message);
  }

  protected sendSettings(): void {
    this.present(readSettings().settings);
  }

  private attach(tab: vscode.WebviewPanel): void {
    const { extension, page } = this;
    this.panel = tab;
    tab.iconPath = vscode.Uri.joinPath(extension, "media", "icon.png");
    tab.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [] };
    // With all in the page, it need not wait for the editor to serve it files.
    const distFolder = vscode.Uri.joinPath(extension, "dist").fsPath;
    const kind = page.isMatch
      ? { script: "match-panel.js", allow: SANDBOX_POLICY }
      : { script: "panel.js", styles: "panel-styles.css" };
    inlinePage(distFolder, { ...kind, data: page.restore }).then((html) => {
      if (!this.ending && this.panel === tab) tab.webview.html = html;
    }, showError);
    tab.webview.onDidReceiveMessage((value) => this.takeMessage(value));
    tab.onDidChangeViewState(() => {
      this.viewChanged.fire();
      if (!tab.visible) this.losePage();
    });
    const { viewType, title } = tab;
    tab.onDidDispose(() => {
      this.waitsToClose = false;
      this.losePage();
      if (this.closesOnPurpose || this.ending || !this.refusesClose()) return this.closing.fire();
      this.pageReady = false;
      this.attach(vscode.window.createWebviewPanel(viewType, title, vscode.ViewColumn.Active));
    });
  }

  /** A hidden page is destroyed, and can no longer say that its keys are up, or answer. */
  private losePage(): void {
    this.onClip?.({ fps: 0, stills: [], endTick: 0 });
    this.setKeysInPlay(false);
  }

  /** Undefined unless the page draws for itself. */
  private async clipOfPage(lastOnly: boolean): Promise<Clip | undefined> {
    if (!this.page.isMatch || !this.pageReady || !this.panel.visible) return undefined;
    const clip = await new Promise<Clip>((resolve) => {
      this.onClip = resolve;
      this.present({ type: "wantClip", lastOnly });
    });
    return clip.stills.length > 0 ? clip : undefined;
  }

  private setKeysInPlay(inPlay: boolean): void {
    this.keysInPlay = inPlay;
    if (this.waitsToClose) this.closeWhenKeysAreUp();
  }

  private takeMessage(value: unknown): void {
    const message = parse(FromPresenterSchema, value);
    if (!message) return;
    if (message.type === "toggle") return void toggle(message.setting).catch(showError);
    if (message.type === "option")
      return void setOption(this, message.name, message.value).catch(showError);
    if (message.type === "caption")
      return void (this.panel.title = this.fixedTitle ?? message.text);
    if (message.type === "clip") return this.onClip?.(message);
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

/** VS Code would send the whole buffer that some bytes arrived in, and a Node Buffer as JSON. */
function ownBuffers(holder: object): void {
  for (const [key, value] of Object.entries(holder)) {
    if (!(value instanceof Uint8Array)) {
      if (typeof value === "object" && value !== null) ownBuffers(value);
    } else if (Buffer.isBuffer(value) || value.length < value.buffer.byteLength) {
      Reflect.set(holder, key, new Uint8Array(value));
    }
  }
}
