// Tells from the tokens around a value what the code does with it.
import { TOKEN } from "../../protocol/instrumented";

/** The value is the tokens from `from` up to `to`. */
export type UseTest = (tokens: string[], from: number, to: number) => boolean;

const isComparison = (token: string): boolean => /^(case|[!=]==?)$/.test(token);
const isArithmetic = (token: string): boolean => /^([-+*/%.[&|^]|\*\*|<<|>>>?)$/.test(token);

/** Whether it is compared with something, or looked up in a Set, a Map or a list. In `tick % EVERY === 0`, `EVERY` is neither. */
export const isTested: UseTest = (tokens, from, to) => {
  const [before, after] = [tokens[from - 1], tokens[to]];
  const isLookUp = before === "(" && /^.(has|get|includes)$/.test(tokens[from - 2]);
  return (
    (isLookUp || isComparison(before) || isComparison(after)) &&
    !isArithmetic(before) &&
    !isArithmetic(after)
  );
};

/** Whether it is assigned, returned or passed on just as it is. */
export const isStored: UseTest = (tokens, from, to) =>
  /^([=:?(,[]|return)$/.test(tokens[from - 1]) &&
  /^[;,:)\]}]$/.test(tokens[to] === TOKEN.end ? ";" : tokens[to]);
