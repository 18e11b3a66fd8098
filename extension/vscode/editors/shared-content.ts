import * as vscode from "vscode";
import type { DocumentStatus, FromEditor, ToEditor } from "../../editing/messages";
import { apply, diff } from "../../editing/patch";

interface Page {
  panel: vscode.WebviewPanel;
  /** How many contents and patches it has been sent since it loaded. */
  sent: number;
  /** Set once its own changes have crossed others on the way, so that its copy may differ. */
  hasCrossed: boolean;
  /** Set while it has sent changes and no commit. */
  isEditing: boolean;
}

/** One content, and the pages that show and change it. It has each stroke while that is being drawn. */
export class SharedContent {
  content: unknown;
  status: DocumentStatus = {};
  private readonly pages = new Set<Page>();

  /** `onChange` hears of every change. `onCommit` hears when those of a page add up to an edit. */
  constructor(
    private readonly onChange: () => void,
    private readonly onCommit: (label: string, extendsLast?: boolean) => void,
  ) {}

  attach(panel: vscode.WebviewPanel): void {
    const page = { panel, sent: 0, hasCrossed: false, isEditing: false };
    panel.webview.onDidReceiveMessage((message: FromEditor) => this.receive(page, message));
    panel.onDidDispose(() => {
      this.pages.delete(page);
      if (page.isEditing) this.onCommit("Edit");
    });
  }

  /** For a change that no page has made, such as an undo. */
  show(content: unknown, except?: Page): void {
    const [before, others] = [this.content, [...this.pages].filter((page) => page !== except)];
    this.content = content;
    const patch = others.length > 0 ? diff(before, content) : [];
    if (patch.length > 0) for (const page of others) this.send(page, { type: "patch", patch });
    this.onChange();
  }

  tell(status: DocumentStatus): void {
    this.status = { ...this.status, ...status };
    for (const page of this.pages) this.send(page, { type: "status", status: this.status });
  }

  private send(page: Page, message: ToEditor): void {
    if (message.type !== "status") page.sent++;
    void page.panel.webview.postMessage(message);
  }

  private sendWhole(page: Page): void {
    page.hasCrossed = false;
    this.send(page, { type: "content", content: this.content });
  }

  private receive(page: Page, message: FromEditor): void {
    if (message.type === "ready") {
      page.sent = 0;
      this.pages.add(page);
      this.send(page, { type: "status", status: this.status });
      this.sendWhole(page);
    } else if (message.type === "change") {
      page.isEditing = true;
      page.hasCrossed ||= message.seen !== page.sent || !!this.status.readOnly;
      try {
        if (!this.status.readOnly) this.show(apply(this.content, message.patch), page);
      } catch {
        // It was about a part that an undo has just taken away.
        page.hasCrossed = true;
      }
    } else if (message.type === "commit") {
      page.isEditing = false;
      this.onCommit(message.label, message.extendsLast && !page.hasCrossed);
      if (page.hasCrossed) this.sendWhole(page);
    }
  }
}
