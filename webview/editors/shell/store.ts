import type {
  DocumentStatus,
  FromEditor,
  PageAction,
  ToEditor,
} from "../../../extension/editing/messages";
import { apply, diff } from "../../../extension/editing/patch";

/** A page's copy of its document. Changes go to the extension as they are made, so that a running game shows them. */
export class Store<Content> {
  /** Undefined until it has come, and for a file that cannot be opened. */
  content!: Content;
  /** The content before the edit that is being made. */
  base!: Content;
  status: DocumentStatus = {};
  /** What the page remembers about this file, which is not part of it. */
  preferences: Record<string, unknown> = {};
  /** Why the last thing that was tried has not been done, or not wholly. The next edit takes it away. */
  warning: string | undefined;
  private seen = 0;
  /** Set from the first letter that is typed in a field until that field is left, or the content changes otherwise. */
  private typing: { before: Content; label?: string; hasEdited?: boolean } | undefined;
  /** Set while a field's edit is worked out, which is then sent as one change. */
  private isHolding = false;

  constructor(
    readonly post: (message: FromEditor) => void,
    /** Call it after any change that the page should show. */
    readonly redraw: () => void,
  ) {}

  get isLocked(): boolean {
    return this.status.readOnly !== undefined;
  }

  /** Shows an edit that is not finished. Each call begins again from `base`. */
  preview(change: (base: Content) => Content): void {
    if (this.isLocked || !this.base) return;
    const shown = this.content;
    this.content = change(this.base);
    if (this.isHolding) return;
    this.endTyping();
    if (this.sendChange(shown)) this.warning = undefined;
    this.redraw();
  }

  /** `label` is what Undo calls the edit. */
  commit(label: string): void {
    this.base = this.content;
    if (this.isHolding) this.typing!.label = label;
    else this.post({ type: "commit", label });
    this.redraw();
  }

  cancel(): void {
    this.preview((base) => base);
    this.commit("");
  }

  edit(label: string, change: (base: Content) => Content): void {
    this.preview(change);
    this.commit(label);
  }

  get isTyping(): boolean {
    return this.typing !== undefined;
  }

  /** Whether an undo would take back what is being typed. */
  get hasTypedEdit(): boolean {
    return !!this.typing?.hasEdited;
  }

  /**
   * `enter` makes the edit for all of a field's text, if that is valid. It finds the content as it was before the first
   * letter, so typing 16 bars does not cut a song to 1 on the way. Each letter is sent at once, and all are one step of undo.
   */
  type(enter: () => void): void {
    const shown = this.content;
    const typing = (this.typing ??= { before: shown });
    this.base = this.content = typing.before;
    this.warning = undefined;
    this.isHolding = true;
    try {
      enter();
    } finally {
      this.isHolding = false;
    }
    if (this.sendChange(shown)) {
      this.post({ type: "commit", label: typing.label!, extendsLast: typing.hasEdited });
      typing.hasEdited = true;
    }
    this.redraw();
  }

  endTyping(): void {
    if (this.isTyping) this.redraw();
    this.typing = undefined;
  }

  warn(text: string): void {
    this.warning = text;
    this.redraw();
  }

  remember(preferences: Record<string, unknown>): void {
    Object.assign(this.preferences, preferences);
    this.post({ type: "preferences", preferences: this.preferences });
    this.redraw();
  }

  ask(action: PageAction): void {
    this.post({ type: "action", action });
  }

  receive(message: ToEditor): void {
    if (message.type === "status") this.status = message.status;
    if (message.type === "preferences") this.preferences = { ...message.preferences };
    if (message.type !== "content" && message.type !== "patch") return;
    this.seen++;
    this.endTyping();
    try {
      this.base = this.content =
        message.type === "patch"
          ? apply(this.content, message.patch)
          : (message.content as Content);
    } catch {
      // It has crossed an edit of this page's, after which the whole content comes.
    }
  }

  /** Returns whether the content differs from what was `shown`. */
  private sendChange(shown: Content): boolean {
    const patch = diff(shown, this.content);
    if (patch.length > 0) this.post({ type: "change", patch, seen: this.seen });
    return patch.length > 0;
  }
}
