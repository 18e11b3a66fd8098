import type { SavedChange, SavedChanges } from "../../protocol/record";
import { applyChanges } from "../../simulation/saved-changes";

/**
 * A game's saved data in memory, with the changes that are not yet stored. Other windows store to the
 * same place, so a write is: read what is stored, `merge` it, store `values`, and confirm.
 */
export class SaveCache {
  values = new Map<string, string>();
  private readonly unwritten = new Map<string, SavedChange>();
  private everRead = false;

  get isDirty(): boolean {
    return this.unwritten.size > 0;
  }

  change(changes: SavedChanges): void {
    applyChanges(this.values, changes);
    for (const [key, , better] of changes) {
      // A record that follows a reset must replace the stored one, even if that is better.
      const earlier = this.unwritten.get(key);
      const rule = !earlier || earlier[2] === better ? better : undefined;
      this.unwritten.set(key, [key, this.values.get(key) ?? null, rule]);
    }
  }

  /**
   * Takes over what is stored, and returns how that has changed `values`. If nothing is stored, as after
   * the saves folder was deleted, the values stay, and the next write stores them all.
   */
  merge(stored: ReadonlyMap<string, string> | undefined): SavedChanges {
    if (!this.everRead) {
      // A game that could not see its old data must not replace it with what it made from nothing.
      for (const [key, , better] of this.unwritten.values()) {
        if (!better && stored?.has(key)) this.unwritten.delete(key);
      }
    }
    this.everRead = true;
    if (!stored) return [];
    const before = this.values;
    const after = (this.values = new Map(stored));
    applyChanges(after, this.unwritten.values());
    return [...new Set([...before.keys(), ...after.keys()])]
      .filter((key) => before.get(key) !== after.get(key))
      .map((key) => [key, after.get(key) ?? null]);
  }

  /** Call this as `values` are taken for a write, and its result once that has succeeded. */
  beginWrite(): () => void {
    const writing = [...this.unwritten];
    return () => {
      for (const [key, change] of writing) {
        if (this.unwritten.get(key) === change) this.unwritten.delete(key);
      }
    };
  }
}
