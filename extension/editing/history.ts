import { apply, diff, invert, type Patch } from "./patch";

/** A content that there has been, as the patch that led to it. */
export interface Revision {
  parent?: Revision;
  patch: Patch;
}

/** Every content that a document has had. An edit after an undo begins a branch, so any revision can be gone back to. */
export class History<Content> {
  revision: Revision = { patch: [] };

  constructor(public content: Content) {}

  /** Gives the same revision if nothing has changed. */
  add(content: Content): Revision {
    const patch = diff(this.content, content);
    this.content = content;
    if (patch.length > 0) this.revision = { parent: this.revision, patch };
    return this.revision;
  }

  goTo(goal: Revision): void {
    const way: Revision[] = [];
    for (let at: Revision | undefined = goal; at; at = at.parent) way.push(at);
    const onWay = new Set(way);
    for (; !onWay.has(this.revision); this.revision = this.revision.parent!) {
      this.content = apply(this.content, invert(this.revision.patch));
    }
    for (const { patch } of way.slice(0, way.indexOf(this.revision)).reverse()) {
      this.content = apply(this.content, patch);
    }
    this.revision = goal;
  }
}
