// Reads and edits the `defineGame({ … })` in an entry file's text. Nothing is run to do so.
import { randomBytes } from "node:crypto";
import jsTokens from "js-tokens";
import type { Place } from "../protocol/host-messages";

/** A range of a text, by offsets. */
export interface Span {
  start: number;
  end: number;
}

export interface Field extends Span {
  /** Set if the value is a plain string. The span is then the string's, and otherwise the name's. */
  text?: string;
}

export interface Definition {
  /** The offset of the word `defineGame`. */
  call: number;
  /** The offset after the opening brace. Absent unless all of the game's fields are written out there. */
  body?: number;
  fields: Map<string, Field>;
}

interface Token extends Span {
  value: string;
}

const CALL = /^([^"'`/*\n]*)\bdefineGame\s*[(<]/m;
const STRING = /^(["'`])([^]*)\1$/;

export function readDefinition(source: string): Definition | undefined {
  const match = CALL.exec(source);
  if (!match) return undefined;
  const call = match.index + match[1].length;
  const fields = new Map<string, Field>();
  const tokens = outerTokens(source, call);
  let isWrittenOut = tokens.length > 0;
  tokens.forEach(({ value }, index) => {
    if (value !== "{" && value !== ",") return;
    const [name, colon, first, after] = tokens.slice(index + 1, index + 5);
    if (name?.value === "...") isWrittenOut = false;
    if (!name || !/^["']?\w/.test(name.value)) return;
    const isLone = colon?.value === ":" && first && [",", undefined].includes(after?.value);
    const text = isLone ? unquote(first.value) : undefined;
    const { start, end } = text === undefined ? name : first;
    fields.set(unquote(name.value) ?? name.value, { start, end, text });
  });
  return { call, fields, body: isWrittenOut ? tokens[0].end : undefined };
}

/** The opening brace of the call's object, and the tokens that lie directly in that object. */
function outerTokens(source: string, call: number): Token[] {
  const tokens: Token[] = [];
  let [end, depth, inCall] = [call, 0, false];
  for (const { type, value } of jsTokens(source.slice(call))) {
    end += value.length;
    if (/^(WhiteSpace|LineTerminator)|Comment$/.test(type)) continue;
    if (!inCall) {
      inCall = value === "(";
      continue;
    }
    if (depth === 0 && value !== "{") break;
    const before = depth;
    if (["{", "[", "("].includes(value)) depth++;
    if (["}", "]", ")"].includes(value) && --depth === 0) break;
    if (depth === 1 && before <= 1) tokens.push({ value, start: end - value.length, end });
  }
  return tokens;
}

function unquote(token: string): string | undefined {
  return STRING.exec(token)?.[2].replace(/\\(.)/g, "$1");
}

export function placeAt(file: string, source: string, offset: number): Place {
  const lines = source.slice(0, offset).split("\n");
  return { file, line: lines.length, column: lines.at(-1)!.length + 1 };
}

/** An id that no other game has, and that hints at this one. */
export function newGameId(title: string): string {
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? ["game"];
  return `${words.join("-").slice(0, 32)}-${randomBytes(5).toString("hex")}`;
}

/** The edit that gives a game this id. Undefined if its definition is not plain enough to be edited. */
export function idEdit(source: string, id: string): (Span & { text: string }) | undefined {
  const { body, fields } = readDefinition(source) ?? {};
  const old = fields?.get("id");
  if (old) return old.text === undefined ? undefined : { ...old, text: `"${id}"` };
  if (body === undefined) return undefined;
  // The new field gets the line ending and the indent that the first one has.
  const gap = /^[^\r\n]*?(\r?\n[ \t]*)/.exec(source.slice(body));
  const isOnOwnLine = gap && /^\s*(\/\/|$)/.test(gap[0]);
  if (!isOnOwnLine) return { start: body, end: body, text: ` id: "${id}",` };
  const start = body + gap[0].length;
  return { start, end: start, text: `id: "${id}",${gap[1]}` };
}
