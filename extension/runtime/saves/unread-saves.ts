import { UNREAD_PREFIX, type SavedChanges } from "../../protocol/record";
import type { LoadedGame } from "../../simulation/loaded-game";
import type { Trouble } from "../../simulation/saved/trouble";
import { afterBacklog, type Platform } from "../platform";

const TROUBLES_SHOWN = 3;

/** The saved values that a run could not read whole. It tells the author, and keeps a copy of what a save would destroy. */
export class UnreadSaves {
  /** By key, what one version of the code has had trouble with. It may read a key with several fallbacks. */
  private readonly troubles = new Map<string, { script: string; texts: Set<string> }>();
  /** By key, the stored values to copy before they are replaced. */
  private readonly atRisk = new Map<string, string>();
  /** A key is copied once in a run, so that the copy is not replaced by what the game has made of its fallback. */
  private readonly copied = new Set<string>();
  private shown = "";
  private readonly tellSoon: () => void;

  /** `saved` is the saved data as it really is. */
  constructor(
    platform: Pick<Platform, "send" | "soon">,
    private readonly saved: ReadonlyMap<string, string>,
  ) {
    this.tellSoon = afterBacklog(platform, () => {
      const all = [...this.troubles.values()].flatMap(({ texts }) => [...texts]);
      const text = all.slice(0, TROUBLES_SHOWN).join("\n");
      if (text === this.shown) return;
      this.shown = text;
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
    this.shown = "";
  }

  /** Hears of all that this code reads. With no author to show a notice to, the console has the trouble. */
  watch(game: LoadedGame, hasAuthor: boolean): void {
    const [script, warn] = [game.scope.script.text, game.onSavedRead];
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
    const { troubles } = this;
    // The same code reads a key without trouble as soon as it has saved over it, so only an edit ends the notice.
    if (troubles.get(key)?.script !== script && troubles.delete(key)) this.tellSoon();
    const texts = troubles.get(key)?.texts ?? new Set();
    if (!trouble || texts.has(trouble.text)) return;
    troubles.set(key, { script, texts: texts.add(trouble.text) });
    this.tellSoon();
  }
}
