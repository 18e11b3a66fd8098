// A save that a player downloads from an exported page. It is a save file that also names its game.
import * as v from "valibot";
import { MAX_SAVED_BYTES } from "../../protocol/limits";
import { parseJson } from "../../protocol/schemas";
import { formatSave, parseSave } from "./save-format";

/** A save also holds copies of values that its game could not read, and its keys are escaped. */
const MAX_FILE_BYTES = 4 * MAX_SAVED_BYTES;
const TITLE_SHOWN = 60;

const OwnerSchema = v.object({ game: v.object({ key: v.string(), title: v.string() }) });

export interface SaveOwner {
  /** The names under which the game saves, or has saved. The present one is first. */
  keys: string[];
  title: string;
}

export function formatCopy(saved: ReadonlyMap<string, string>, { keys, title }: SaveOwner): string {
  return `{"game":${JSON.stringify({ key: keys[0], title })},${formatSave(saved).slice(1)}`;
}

/** Rejects, in words for the player, unless the file is a whole save of this game. */
export async function readCopy(
  file: { name: string; size: number; text(): Promise<string> },
  { keys }: SaveOwner,
): Promise<Map<string, string>> {
  const refuse = (why: string): Error => new Error(`“${file.name}” ${why}.`);
  if (file.size > MAX_FILE_BYTES) throw refuse("is too large to be a save");
  const text = await file.text();
  const values = parseSave(text);
  if (values === "newer") throw refuse("was saved by a newer version of the game");
  if (values === "damaged") {
    const beginsAsSave = /^\s*\{\s*"(game|format)"/.test(text);
    throw refuse(beginsAsSave ? "is damaged" : "is not a save");
  }
  const content = parseJson(text);
  if (v.is(OwnerSchema, content)) {
    const { key, title } = content.game;
    if (keys.includes(key)) return values;
    throw refuse(`is a save of another game, “${title.slice(0, TITLE_SHOWN)}”`);
  }
  // A save from the editor or the command line tells its game by its name alone.
  if (keys.some((key) => file.name === `${key}.json`)) return values;
  throw refuse(`does not name its game. If it is a save of this one, call it “${keys[0]}.json”`);
}
