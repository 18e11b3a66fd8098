import type { Token } from "./definition";

/** A token, with what a reader would otherwise have to search the whole file for. */
export interface LinkedToken extends Token {
  /** The name in the last declaration before it. */
  declared?: string;
  /** The index of the bracket that closes it, or its own if it opens none. */
  last: number;
  /** If it names a constant that is declared once, the index at which that value begins. */
  valueAt?: number;
}

export function link(plain: Token[]): LinkedToken[] {
  const tokens: LinkedToken[] = plain.map((token, at) => ({ ...token, last: at }));
  const constants = new Map<string, { valueAt?: number }>();
  const withoutValue: { valueAt?: number }[] = [];
  const opened: LinkedToken[] = [];
  let declared: string | undefined;
  tokens.forEach((token, at) => {
    const [{ value }, next] = [token, tokens[at + 1]?.value];
    token.declared = declared;
    if (["const", "let", "var", "function"].includes(value)) declared = next;
    if (value === "const") {
      const constant = {};
      if (!constants.has(next)) withoutValue.push(constant);
      constants.set(next, constant);
    }
    if (value === "=") for (const constant of withoutValue.splice(0)) constant.valueAt = at + 1;
    if (["{", "[", "("].includes(value))
      opened.push(Object.assign(token, { last: tokens.length - 1 }));
    if (["}", "]", ")"].includes(value) && opened.length > 0) opened.pop()!.last = at;
  });
  for (const token of tokens) token.valueAt = constants.get(token.value)?.valueAt;
  return tokens;
}
