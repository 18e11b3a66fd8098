// Tells a game's author of letters that it draws and that no font has. It only watches, so it changes no tick.
import type { Face } from "../../engine/graphics/text/glyph";
import { observeLacking } from "../../engine/graphics/text/text";
import type { Opening, TickRecord } from "../../protocol/record";
import type { Platform } from "../../runtime/platform";
import type { InputListener } from "../../simulation/session";

/** A game in another script lacks thousands of letters, and they all have the same cure. */
const MAX_NAMED = 8;

const CAUSES = {
  absent: (letters: string): string =>
    `The text's font lacks ${letters}, and so does Framepull's, so the game draws boxes. Import a font that has them, ` +
    'as in import font from "./x.ttf" with { size: "16" }, and pass { font } to screen.text. ' +
    "For emoji, and for scripts that join or run from right to left, use screen.label.",
  leftOut: (letters: string): string =>
    `The game's font has ${letters}, but a game gets only the letters that are in its strings, JSON files and maps. ` +
    `Put the missing ones in a string, or add letters: "all" to the font's import.`,
};
type Cause = keyof typeof CAUSES;

/** What stays of a letter when a game changes its case or its normal form. */
const baseOf = (grapheme: string): string => [...grapheme.toLowerCase().normalize("NFD")][0];

/** Notes the missing letters of all text that is drawn from now on. */
export class MissingLetters implements InputListener {
  /** The first few letters that the present code has drawn, with why each is missing. */
  readonly drawn = new Map<string, Cause>();
  /** What players have typed or are called, and what is in saved data, is not the author's to mend. */
  private readonly fromPlayers = new Set<string>();

  constructor() {
    observeLacking((graphemes: string[], face: Face): void => {
      for (const grapheme of graphemes) {
        if (this.drawn.size > MAX_NAMED) return;
        if (this.drawn.has(grapheme) || this.fromPlayers.has(baseOf(grapheme))) continue;
        this.drawn.set(grapheme, face.leavesOut?.(grapheme) ? "leftOut" : "absent");
      }
    });
  }

  onStart({ saved, players }: Opening): void {
    this.onTick(0, { saved, joins: players });
  }

  onTick(_tick: number, { saved = [], joins = [], inputs = [] }: TickRecord): void {
    for (const [, { text }] of inputs) if (text) this.excuse(text);
    for (const { name } of joins) this.excuse(name);
    for (const [, json] of saved) this.excuse(json);
  }

  /** One paragraph for each cause. */
  describe(): string[] {
    const [first, more] = [[...this.drawn].slice(0, MAX_NAMED), this.drawn.size > MAX_NAMED];
    return Object.entries(CAUSES).flatMap(([cause, explain]) => {
      const names = first.flatMap(([letter, own]) => (own === cause ? nameOf(letter) : []));
      return names.length > 0 ? explain(names.join(", ") + (more ? " and more" : "")) : [];
    });
  }

  private excuse(text: string): void {
    for (const letter of new Set(text.match(/[^ -~]/gu))) this.fromPlayers.add(baseOf(letter));
  }
}

/** A platform that also posts a notice of missing letters. It tells of each letter once, and withdraws the notice once an edit has cured it. */
export function withLetterNotices(platform: Platform): Platform {
  const [letters, told, kind] = [new MissingLetters(), new Set<string>(), "letters"];
  let isPosted = false;
  const send: Platform["send"] = (message) => {
    platform.send(message);
    if (message.type === "script" && message.state === "loading") return letters.drawn.clear();
    if (letters.drawn.size === 0) {
      if (!isPosted || message.type !== "frame") return;
      // The edit may only have hidden the text for a while.
      told.clear();
      isPosted = false;
      return platform.send({ type: "withdraw", kind });
    }
    const before = told.size;
    for (const [letter, cause] of letters.drawn) told.add(`${cause} ${letter}`);
    if (told.size === before) return;
    isPosted = true;
    platform.send({ type: "notice", notice: { kind, text: letters.describe().join("\n\n") } });
  };
  return { ...platform, send, inputListener: letters };
}

/** The author's own screen may lack the letter too, so its number goes with it. */
function nameOf(grapheme: string): string {
  const code = `U+${grapheme.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
  return /^\p{C}/u.test(grapheme) ? code : `"${[...grapheme].slice(0, 8).join("")}" (${code})`;
}
