import { applyChanges, type SavedChanges } from "../../extension/protocol/record";
import { formatSave, parseSave } from "../../extension/protocol/save-format";

/** An exported game's saved data, in the browser's storage and in the format of a save file. */
export class BrowserSaves {
  readonly values = new Map<string, string>();

  /** `onChange` is called when another tab has changed `values`. */
  constructor(
    private readonly key: string,
    private readonly report: (text: string) => void,
    onChange: () => void,
  ) {
    this.sync([]);
    window.addEventListener("storage", (event) => {
      if (event.key !== key) return;
      this.sync([]);
      onChange();
    });
  }

  /** Merges changes into what is stored, and takes over what others have stored. */
  sync(changes: SavedChanges): void {
    try {
      const stored = this.read();
      applyChanges(stored, changes);
      if (changes.length > 0) localStorage.setItem(this.key, formatSave(stored));
      this.values.clear();
      applyChanges(this.values, [...stored]);
    } catch (error) {
      this.report(`The game cannot load or keep its saved data. ${(error as Error).message}`);
    }
  }

  private read(): Map<string, string> {
    const text = localStorage.getItem(this.key);
    if (text === null) return new Map();
    const content = parseSave(text);
    if (content instanceof Map) return content;
    if (content === "newer") throw new Error("It was written by a newer export of this game.");
    const aside = `${this.key}.damaged-${Date.now()}`;
    localStorage.setItem(aside, text);
    localStorage.removeItem(this.key);
    this.report(
      `The saved data was damaged, so the game goes on without it. The browser keeps it as ${aside}`,
    );
    return new Map();
  }
}
