// What the page of an editor and the extension tell each other. Each has a copy of the content.
import type { Rect } from "../engine";
import type { Patch } from "./patch";

export type PageAction = "revert" | "keep" | "openAsText" | "addTileset" | "undo";

/** What a page shows besides the content. */
export interface DocumentStatus {
  /** Why it cannot be edited. With no content, why it cannot be shown. */
  readOnly?: string;
  /** Whether the file has changed on disk under unsaved edits. */
  hasConflict?: boolean;
  /** How to say that, for what is no file of its own. */
  change?: string;
  /** Whether it is a text that can be opened as one. */
  isText?: boolean;
  /** Whether its pixels are all there or not there. */
  isOpaque?: boolean;
  /** A remark for the page to show. */
  note?: string;
}

export type ToEditor =
  | { type: "content"; content: unknown }
  | { type: "patch"; patch: Patch }
  | { type: "status"; status: DocumentStatus }
  | { type: "preferences"; preferences: object }
  /** The patch is of the last scenery. */
  | { type: "scenery"; patch: Patch; problem?: string }
  /** What the running games show of a map. */
  | { type: "cameras"; cameras: Rect[] }
  | { type: "hidden" };

export type FromEditor =
  | { type: "ready" }
  /** A part of an edit. `seen` counts the contents and patches that the page had got by then. */
  | { type: "change"; patch: Patch; seen: number }
  /** The changes since the last one of these are one step of undo, or with `extendsLast` belong to the last step. */
  | { type: "commit"; label: string; extendsLast?: boolean }
  | { type: "preferences"; preferences: object }
  | { type: "action"; action: PageAction }
  | { type: "editPicture"; index: number };

/**
 * An unsaved file, as a builder gets it. For text art it is the picture, and its path is inside that of the source.
 * For a source itself it is the numbers that are being tuned.
 */
export interface Draft {
  kind: "sprite" | "map" | "json" | "art" | "numbers";
  content: unknown;
  anchor?: ArtAnchor;
}

/** The rows of all text art of one name when the strokes on one of them began, and that one's place among them. */
export interface ArtAnchor {
  rows: string[];
  at: number;
}

/** The patch is of the last draft of that file, or of undefined, which it also leads to once the file is saved or reverted. */
export interface DraftMessage {
  path: string;
  patch: Patch;
}
