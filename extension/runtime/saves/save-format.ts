import * as v from "valibot";
import { NODES_KEY } from "../../protocol/record";
import { parseJson } from "../../protocol/schemas";

const SAVE_FORMAT = 3;

const VersionSchema = v.object({ format: v.pipe(v.number(), v.integer()) });
const SaveSchema = v.object({
  format: v.picklist([1, 2, SAVE_FORMAT]),
  data: v.custom<object>((data) => typeof data === "object" && !!data && !Array.isArray(data)),
});

/** A save's values as JSON text by key. "newer" is a save that a later release wrote. */
export function parseSave(text: string): Map<string, string> | "newer" | "damaged" {
  const content = parseJson(text);
  if (v.is(SaveSchema, content)) {
    // In format 1 every value is plain JSON, even one that has the key by which later formats mark the others.
    const toJson = (value: unknown): string =>
      content.format === 1 && Object.hasOwn(Object(value), NODES_KEY)
        ? JSON.stringify({ [NODES_KEY]: [["Json", value]] })
        : JSON.stringify(value);
    return new Map(Object.entries(content.data).map(([key, value]) => [key, toJson(value)]));
  }
  return v.is(VersionSchema, content) && content.format > SAVE_FORMAT ? "newer" : "damaged";
}

export function formatSave(saved: ReadonlyMap<string, string>): string {
  const fields = Array.from(saved, ([key, json]) => `${JSON.stringify(key)}:${json}`);
  return `{"format":${SAVE_FORMAT},"data":{${fields.join(",")}}}\n`;
}

/**
 * The name under which a game with this id saves, as a file or in a browser. The prefix keeps ids apart
 * from built-in games. Capitals are marked, since most disks would take "A" and "a" for one name.
 */
export function idKey(id: string): string {
  return `id-${id.replace(/[A-Z]/g, "+$&")}`;
}

/** The names under which a game with no id saves. Titles change and collide, so they play no part. */
export interface PlaceKeys {
  /** The name of a new save. It is the same for every path that leads to the entry file. */
  key: string;
  /** The names of the saves that there may be already, best first. Earlier releases went by the path as it was spelled. */
  sought: string[];
}
