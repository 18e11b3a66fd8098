// These are apart from the schemas, so that a page which only sends input need not carry a validator.
import type { InputEvent } from "./input-schemas";
import { MAX_TEXT_PER_TICK } from "./limits";

/** The events that type a text. None splits a character, and control characters are left out. */
export function textEvents(text: string): InputEvent[] {
  const pieces = text
    .replace(/\p{Cc}/gu, "")
    .match(new RegExp(`.{1,${MAX_TEXT_PER_TICK / 2}}`, "gsu"));
  return (pieces ?? []).map((piece) => ({ type: "text", text: piece }));
}
