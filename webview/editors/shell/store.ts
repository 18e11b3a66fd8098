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
    const next = change(this.base);
    const patch = diff(this.content, next);
    this.content = next;
    if (patch.length > 0) {
      this.post({ type: "change", patch, seen: this.seen });
      this.warning = undefined;
    }
    this.redraw();
  }

  /** `label` is what Undo calls the edit. */
  commit(label: string): void {
    this.base = this.content;
    this.post({ type: "commit", label });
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
    try {
      this.base = this.content =
        message.type === "patch"
          ? apply(this.content, message.patch)
          : (message.content as Content);
    } catch {
      // It has crossed an edit of this page's, after which the whole content comes.
    }
  }
}
