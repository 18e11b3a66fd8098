import { equalBytes } from "@noble/ciphers/utils.js";
import { CODE_ALPHABET, CODE_LENGTH, tidyCode } from "../invite";

/** The code that lets people in. A guest who came in with an earlier code still connects with that code and their token. */
export class MatchCode {
  /** `all` are the codes that the match has had, oldest first. */
  constructor(readonly all: string[] = [newCode(CODE_LENGTH)]) {}

  get current(): string {
    return this.all.at(-1)!;
  }

  change(): void {
    this.all.push(newCode(this.current.length));
  }

  judge(given: string): "current" | "earlier" | undefined {
    const encoder = new TextEncoder();
    const bytes = encoder.encode(tidyCode(given));
    // The comparison takes the same time however many of the letters are right.
    const is = (code: string): boolean => equalBytes(bytes, encoder.encode(code));
    if (is(this.current)) return "current";
    return this.all.some(is) ? "earlier" : undefined;
  }
}

export function newCode(length: number): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => CODE_ALPHABET[byte % CODE_ALPHABET.length]).join("");
}
