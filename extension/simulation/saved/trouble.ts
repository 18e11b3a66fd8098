// What the author is told when a game does not get a saved value as it was saved.
import type { Gap } from "./decode";
import { kindOf } from "./nodes";

export interface Trouble {
  text: string;
  /** Whether something is gone for good if the game saves what it got. */
  isLossy: boolean;
}

/** Hears of each stored value that a game reads. */
export type SavedReadListener = (key: string, json: string, trouble?: Trouble) => void;

const GAPS_NAMED = 3;
const REMEDIES: Record<Gap["remedy"], string> = {
  standIn: "The game gets a stand-in for it.",
  fallback: "The game gets what the fallback has there.",
  rest: "The game gets the rest.",
};

/** Makes a game write each of its troubles to a console, once. */
export function withWarnings<Game extends { onSavedRead: SavedReadListener }>(
  game: Game,
  console: { warn(text: string): void },
): Game {
  const told = new Set<string>();
  game.onSavedRead = (_key, _json, trouble) => {
    if (!trouble || told.has(trouble.text)) return;
    told.add(trouble.text);
    console.warn(trouble.text);
  };
  return game;
}

/** `outcome` says what has come of the mismatch. */
export function mismatch(key: string, value: unknown, wanted: unknown, outcome: string): Trouble {
  const [is, not] = [value, wanted].map((each) => {
    const kind = kindOf(each).replace(/^(Object|Array)$/, (word) => word.toLowerCase());
    return `${/^[aoAI]/.test(kind) ? "an" : "a"} ${kind}`;
  });
  return { text: `The saved value "${key}" is ${is}, not ${not}. ${outcome}`, isLossy: true };
}

export function describeGaps(gaps: Gap[]): Trouble | undefined {
  if (gaps.length === 0) return undefined;
  // A level and its layers, or the frames of a sheet, have one cause.
  const byCause = new Map<string, Gap>();
  for (const gap of gaps) if (!byCause.has(gap.cause)) byCause.set(gap.cause, gap);
  const lines = [...byCause.values()]
    .slice(0, GAPS_NAMED)
    .map(({ path, cause, remedy }) => `In the saved data, ${path} ${cause}. ${REMEDIES[remedy]}`);
  if (byCause.size > GAPS_NAMED) lines.push(`More is missing: ${byCause.size} things in all.`);
  return { text: lines.join("\n"), isLossy: gaps.some(({ remedy }) => remedy !== "standIn") };
}
