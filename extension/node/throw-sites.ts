// Only an Error knows where it came from. So that `throw "oops"` has a line too, a script notes the
// stack at each `throw` of something else.
import jsTokens from "js-tokens";

/** The name by which a marked script calls `noteThrow`. */
export const NOTE_THROW = "__noteThrow";

/** esbuild writes one space after the keyword, and none after a method that is called `throw`. */
const OTHER_THROW = /(?<![.#\w$])throw (?!new (?:Type|Range)?Error\(|=)/g;

let lastThrow: { stack?: string } = {};

export function noteThrow(): void {
  Error.captureStackTrace((lastThrow = {}), noteThrow);
}

/** The stack at the latest marked `throw`. */
export function lastThrowStack(): string {
  return lastThrow.stack ?? "";
}

/** Adds the calls of `noteThrow` to a bundle. Its lines keep their numbers. */
export function markThrows(code: string): string {
  const candidates = new Set(Array.from(code.matchAll(OTHER_THROW), ({ index }) => index));
  if (candidates.size === 0) return code;
  let [marked, offset] = ["", 0];
  // The word may also stand in a string or a comment.
  for (const { value } of jsTokens(code)) {
    marked += value === "throw" && candidates.has(offset) ? `throw ${NOTE_THROW}(),` : value;
    offset += value.length;
  }
  return marked;
}
