import { UNREAD_PREFIX, type SavedChanges } from "../../protocol/record";
import type { LoadedGame } from "../../simulation/loaded-game";
import type { Trouble } from "../../simulation/saved/trouble";
import { afterBacklog, type Platform } from "../platform";

const KEYS_NAMED = 3;

/** The saved values that a run could not read whole. It tells the author, and keeps a copy of what a save would destroy. */
export class UnreadSaves {
  private readonly troubles = new Map<string, { text: string; script: string }>();
  /** By key, the stored values to copy before they are replaced. */
  private readonly atRisk = new Map<string, string>();
  /** A key is copied once in a run, so that the copy is not replaced by what the game has made of its fallback. */
  private readonly copied = new Set<string>();
  private readonly tellSoon: () => void;

  /** `saved` is the saved data as it really is. */
  constructor(
    platform: Pick<Platform, "send" | "soon">,
    private readonly saved: ReadonlyMap<string, string>,
  ) {
    this.tellSoon = afterBacklog(platform, () => {
      const texts = Array.from(this.troubles.values(), ({ text }) => text);
      const text = texts.slice(0, KEYS_NAMED).join("\n");
      platform.send(
        text
          ? { type: "notice", notice: { kind: "unread", text } }
          : { type: "withdraw", kind: "unread" },
      );
    });
  }

  /** A new run begins. */
  clear(): void {
    for (const each of [this.troubles, this.atRisk, this.copied]) each.clear();
  }

  /** Hears of all that this code reads. With no author to show a notice to, the console has the trouble. */
  watch(game: LoadedGame, hasAuthor: boolean): void {
    const { script, onSavedRead: warn } = game;
    game.onSavedRead = (key, json, trouble) => {
      if (trouble?.isLossy && this.saved.get(key) === json && !this.copied.has(key))
        this.atRisk.set(key, json);
      if (hasAuthor) this.note(key, script, trouble);
      else warn(key, json, trouble);
    };
  }

  /** The changes, after the copies that they call for. */
  withCopies(changes: SavedChanges): SavedChanges {
    const copies: SavedChanges = [];
    for (const [key] of changes) {
      const json = this.atRisk.get(key);
      if (json === undefined) continue;
      this.atRisk.delete(key);
      this.copied.add(key);
      copies.push([UNREAD_PREFIX + key, json]);
    }
    return [...copies, ...changes];
  }

  private note(key: string, script: string, trouble: Trouble | undefined): void {
    const known = this.troubles.get(key);
    if (trouble) this.troubles.set(key, { text: trouble.text, script });
    // The same code reads a key without trouble as soon as it has saved over it, so only an edit ends the notice.
    else if (known && known.script !== script) this.troubles.delete(key);
    if (this.troubles.get(key)?.text !== known?.text) this.tellSoon();
  }
}
