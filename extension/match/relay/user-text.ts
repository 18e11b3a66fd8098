import { MAX_NAME_LENGTH } from "../../protocol/limits";

/** Removes what would hide text, turn it round or stack it over other lines. */
export function cleanText(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/(?![\u200c\u200d])[\p{Cf}\p{Cs}\u115f\u1160\u2800\u3164\uffa0]/gu, "")
    .replace(/(^| )[\p{M}\p{Default_Ignorable_Code_Point}]+/gu, "$1")
    .replace(/([\p{M}\p{Join_Control}]{5})[\p{M}\p{Join_Control}]+/gu, "$1")
    .replace(/ +/g, " ")
    .trim();
}

/** Names that look alike count as the same. */
function likeness(name: string): string {
  return name
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** A clean name that none of `others` has. */
export function uniqueName(wanted: string, others: string[]): string {
  const taken = new Set(others.map(likeness));
  const letters = [...(cleanText(wanted) || "Player")];
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? "" : ` ${number}`;
    const name =
      letters
        .slice(0, MAX_NAME_LENGTH - suffix.length)
        .join("")
        .trim() + suffix;
    if (!taken.has(likeness(name))) return name;
  }
}
