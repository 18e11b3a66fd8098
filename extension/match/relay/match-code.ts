import { randomInt, timingSafeEqual } from "node:crypto";
import { CODE_ALPHABET, CODE_LENGTH, tidyCode } from "../invite";

/** The code that lets people in. Those who came in with an earlier one still connect with that, and their token. */
export class MatchCode {
  current = newCode();
  private readonly earlier: string[] = [];

  change(): void {
    this.earlier.push(this.current);
    this.current = newCode();
  }

  judge(given: string): "current" | "earlier" | undefined {
    const bytes = Buffer.from(tidyCode(given));
    const is = (code: string): boolean =>
      bytes.length === CODE_LENGTH && timingSafeEqual(bytes, Buffer.from(code));
    if (is(this.current)) return "current";
    return this.earlier.some(is) ? "earlier" : undefined;
  }
}

function newCode(): string {
  return Array.from(
    { length: CODE_LENGTH },
    () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)],
  ).join("");
}
