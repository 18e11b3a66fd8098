// Reads the imports in a source file's text, and adds one for a new asset.
import { parse } from "node:path/posix";
import { tokensOf, type Span } from "./definition";

const MAX_NAME_LENGTH = 100;
const RESERVED =
  "arguments await break case catch class const continue debugger default delete do else enum eval export extends false " +
  "finally for function if implements import in instanceof interface let new null package private protected public " +
  "return static super switch this throw true try typeof undefined var void while with yield";

/** Each import statement, from its first word to the end of its path. */
export function findImports(source: string): (Span & { path: string })[] {
  const tokens = tokensOf(source);
  return tokens.flatMap(({ value, start }, at) => {
    if (
      value !== "import" ||
      /^[(.:]$/.test(tokens[at + 1]?.value) ||
      tokens[at - 1]?.value === "."
    )
      return [];
    const path = tokens.find((token, index) => index > at && /^["']/.test(token.value));
    return path ? { start, end: path.end, path: path.value.slice(1, -1) } : [];
  });
}

/** What is wrong with the name of a new file, which may have folders before it. */
export function nameProblem(name: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return `A name may have ${MAX_NAME_LENGTH} characters.`;
  if (/[\\:*?"<>|#\p{Cc}]/u.test(name)) return 'A name cannot have any of \\ : * ? " < > | #';
  if (!name.split("/").every((part) => /^[\p{L}\p{N}_]/u.test(part.trim())))
    return "A name begins with a letter or a digit.";
  return undefined;
}

/** The line to put after the last import. `noun` is added to a name that the file cannot have, as in `jumpSound`. */
export function importEdit(
  source: string,
  path: string,
  noun: string,
): { start: number; text: string } {
  const words =
    parse(path)
      .base.replace(/(\.sound|\.song)?\.\w+$/, "")
      .match(/\p{ID_Continue}+/gu) ?? [];
  const own = words
    .map((word, at) => (at > 0 ? word[0].toUpperCase() + word.slice(1) : word))
    .join("");
  const base = /^\p{ID_Start}/u.test(own) ? own : noun.toLowerCase() + own;
  const taken = new Set([...RESERVED.split(" "), ...tokensOf(source).map(({ value }) => value)]);
  let name = base;
  for (let count = 1; taken.has(name); count++) name = base + noun + (count > 1 ? count : "");

  const line = `import ${name} from ${JSON.stringify(`./${path}`)};`;
  const newline = source.includes("\r\n") ? "\r\n" : "\n";
  const last = findImports(source).at(-1);
  if (!last) return { start: 0, text: line + newline };
  return {
    start: last.end + /^(\s*with\s*\{[^}]*\})?[^\r\n]*/.exec(source.slice(last.end))![0].length,
    text: newline + line,
  };
}
