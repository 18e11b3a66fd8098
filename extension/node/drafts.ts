import { EventEmitter } from "eventemitter3";
import type { Draft, DraftMessage } from "../editing/messages";
import { diff } from "../editing/patch";
import { isSamePath } from "../paths/paths";

/** The files that have unsaved edits in an editor. Running games and exports are built from these in place of the disk's. */
export class Drafts extends EventEmitter<{ change: [path: string] }> {
  private readonly drafts = new Map<string, Draft>();

  /** Takes any spelling of the path. */
  get(path: string): Draft | undefined {
    return this.drafts.get(path) ?? [...this.drafts].find(([each]) => isSamePath(each, path))?.[1];
  }

  get size(): number {
    return this.drafts.size;
  }

  /** With no draft, the file is as on disk again. */
  set(path: string, draft: Draft | undefined): void {
    if (this.drafts.get(path)?.content === draft?.content) return;
    if (draft) this.drafts.set(path, draft);
    else this.drafts.delete(path);
    this.emit("change", path);
  }

  /** Keeps a builder up to date, and returns the stop of that. */
  feed(send: (message: DraftMessage) => void): () => void {
    const sent = new Map<string, Draft | undefined>();
    const onChange = (path: string): void => {
      send({ path, patch: diff(sent.get(path), this.drafts.get(path)) });
      sent.set(path, this.drafts.get(path));
    };
    for (const path of this.drafts.keys()) onChange(path);
    this.on("change", onChange);
    return () => this.off("change", onChange);
  }
}
