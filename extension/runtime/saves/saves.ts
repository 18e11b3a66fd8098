import type { EventEmitter } from "eventemitter3";
import type { SavedChanges, SavedEntries } from "../../protocol/record";

export interface SaveEvents {
  /** What is stored has changed, other than through this game. */
  change: [SavedChanges];
  /** Damaged data was passed over. */
  damaged: [text: string];
  /** Why the data cannot be read or written, and then undefined once it can again. */
  failing: [text: string | undefined];
}

/** Where a game's saved data is kept: in files, or in a browser's storage. */
export interface Saves extends EventEmitter<SaveEvents> {
  /** Turns to the saved data of a game with this id, or with none, and resolves with it. */
  open(id: string | undefined): Promise<SavedEntries>;
  /** The name that the open data is kept under. It comes from the game's id, or else from a hash of its path. */
  readonly name: string;
  write(changes: SavedChanges): void;
  /** Resolves once all is stored that can be. */
  close(): Promise<void>;
}
