import type { SavedChanges } from "../../extension/protocol/record";
import { SaveCache } from "../../extension/runtime/saves/save-cache";
import { formatSave, idKey, parseSave } from "../../extension/runtime/saves/save-format";
import type { StatusBoard } from "../../extension/runtime/status-board";

const PREFIX = "framepull.save.";

/** An exported game's saved data, in the browser's storage and in the format of a save file. */
export class BrowserSaves {
  private readonly cache = new SaveCache();
  private readonly key: string;
  /** Where the game saved before it had an id. What is there is copied, and stays for older exports. */
  private inherited: string | undefined;

  /** `onChange` gets what the game does not know yet: all that is stored, and then other tabs' changes. */
  constructor(
    id: string | undefined,
    placeKey: string,
    private readonly board: StatusBoard,
    private readonly onChange: (changes: SavedChanges) => void,
  ) {
    this.key = PREFIX + (id === undefined ? placeKey : idKey(id));
    if (id !== undefined) this.inherited = PREFIX + placeKey;
    this.sync();
    window.addEventListener("storage", ({ key }) => key === this.key && this.sync());
    // Storage that was full may have room by now.
    window.addEventListener("pagehide", () => this.cache.isDirty && this.sync());
  }

  write(changes: SavedChanges): void {
    this.cache.change(changes);
    this.sync();
  }

  private sync(): void {
    const { cache, key, inherited } = this;
    try {
      const own = this.read(key);
      const stored = own ?? (inherited ? this.read(inherited) : undefined);
      const changes = cache.merge(stored);
      if (changes.length > 0) this.onChange(changes);
      if (cache.isDirty || stored !== own) {
        const confirm = cache.beginWrite();
        localStorage.setItem(key, formatSave(cache.values));
        confirm();
      }
      this.inherited = undefined;
      this.board.forget("save");
    } catch (error) {
      const text = `The game cannot load or keep its saved data. ${(error as Error).message}`;
      this.board.post({ kind: "save", text });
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
    this.board.post({
      kind: "damaged",
      text: `The saved data was damaged, so the game goes on without it. The browser keeps it as ${keptAs}`,
    });
    return undefined;
  }
}
