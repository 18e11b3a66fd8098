import { EventEmitter } from "eventemitter3";
import type { SavedChanges, SavedEntries } from "../../extension/protocol/record";
import { SaveCache } from "../../extension/runtime/saves/save-cache";
import {
  formatSave,
  idKey,
  parseSave,
  type PlaceKeys,
} from "../../extension/runtime/saves/save-format";
import type { SaveEvents, Saves } from "../../extension/runtime/saves/saves";

const PREFIX = "framepull.save.";

function isStored(key: string): boolean {
  try {
    return localStorage.getItem(PREFIX + key) !== null;
  } catch {
    // `sync` reports a browser that denies the page its storage.
    return false;
  }
}

/** An exported game's saved data, in the browser's storage and in the format of a save file. */
export class BrowserSaves extends EventEmitter<SaveEvents> implements Saves {
  /** Called when the game first saves something. */
  onFirstWrite: (() => void) | undefined;
  private readonly cache = new SaveCache();
  private key: string | undefined;
  /** Where the game saved before it had an id. What is there is copied, and stays for older exports. */
  private inherited: string | undefined;

  private readonly placeKey: string;

  constructor({ key, sought }: PlaceKeys) {
    super();
    this.placeKey = sought.find(isStored) ?? key;
    window.addEventListener("storage", ({ key }) => key === this.key && this.sync());
    // Storage that was full may have room by now.
    window.addEventListener("pagehide", () => void this.close());
  }

  get values(): ReadonlyMap<string, string> {
    return this.cache.values;
  }

  /** The name under which the game saves, and the one that it had with no id. */
  get names(): string[] {
    return [this.key?.slice(PREFIX.length) ?? this.placeKey, this.placeKey];
  }

  get name(): string {
    return this.names[0];
  }

  /** A page holds one game, so the id is the same at every call. */
  async open(id: string | undefined): Promise<SavedEntries> {
    if (!this.key && id !== undefined) this.inherited = PREFIX + this.placeKey;
    this.key = PREFIX + (id === undefined ? this.placeKey : idKey(id));
    this.sync();
    return [...this.cache.values];
  }

  async close(): Promise<void> {
    if (this.cache.isDirty) this.sync();
  }

  write(changes: SavedChanges): void {
    this.cache.change(changes);
    this.sync();
    this.onFirstWrite?.();
    this.onFirstWrite = undefined;
  }

  /** Puts the values of a file in the place of all that is saved. */
  replace(values: ReadonlyMap<string, string>): void {
    const keys = new Set([...this.values.keys(), ...values.keys()]);
    const changes: SavedChanges = [...keys].map((key) => [key, values.get(key) ?? null]);
    this.cache.change(changes);
    this.emit("change", changes);
    this.sync();
  }

  /** Stores what has changed, and takes up what another window has stored. */
  sync(): void {
    const { cache, inherited } = this;
    const key = this.key!;
    try {
      const own = this.read(key);
      const stored = own ?? (inherited ? this.read(inherited) : undefined);
      const changes = cache.merge(stored);
      if (changes.length > 0) this.emit("change", changes);
      if (cache.isDirty || stored !== own) {
        const confirm = cache.beginWrite();
        localStorage.setItem(key, formatSave(cache.values));
        confirm();
      }
      this.inherited = undefined;
      this.emit("failing", undefined);
    } catch (error) {
      // A private window denies a frame its storage. That is of no concern to a game that saves nothing.
      const isDenied = (error as Error).name === "SecurityError";
      if (isDenied && !cache.isDirty) return;
      const cause = isDenied
        ? "The browser allows this page no storage. Download a save with the Saved data button before you leave."
        : (error as Error).message;
      this.emit("failing", `The game cannot load or keep its saved data. ${cause}`);
    }
  }

  private read(key: string): Map<string, string> | undefined {
    const text = localStorage.getItem(key);
    if (text === null) return undefined;
    const content = parseSave(text);
    if (content instanceof Map) return content;
    if (content === "newer") throw new Error("It was written by a newer export of this game.");
    let keptAs = key;
    if (key === this.key) {
      localStorage.setItem((keptAs = `${key}.damaged-${Date.now()}`), text);
      localStorage.removeItem(key);
    }
    this.emit(
      "damaged",
      `The saved data was damaged, so the game goes on without it. The browser keeps it as ${keptAs}`,
    );
    return undefined;
  }
}
