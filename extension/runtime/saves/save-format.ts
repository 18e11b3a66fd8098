import * as v from "valibot";
import { parseJson } from "../../protocol/schemas";

const SAVE_FORMAT = 1;

const VersionSchema = v.object({ format: v.pipe(v.number(), v.integer()) });
const SaveSchema = v.object({
  format: v.literal(SAVE_FORMAT),
  data: v.custom<object>((data) => typeof data === "object" && !!data && !Array.isArray(data)),
});

/** A save's values as JSON text by key. "newer" is a save that a later release wrote. */
export function parseSave(text: string): Map<string, string> | "newer" | "damaged" {
  const content = parseJson(text);
  if (v.is(SaveSchema, content)) {
    return new Map(
      Object.entries(content.data).map(([key, value]) => [key, JSON.stringify(value)]),
    );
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
