// Reads and edits the `defineGame({ … })` in an entry file's text. Nothing is run to do so.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import jsTokens from "js-tokens";
import { decodeText } from "../assets/text";
import type { OwnActions } from "../engine/input/bindings";
import { isAction, isBuiltInAction, isPhysicalKey } from "../engine/input/keys";
import type { Place } from "../protocol/status";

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
  /** The offset after the opening brace. Absent if the call is not given an object literal. */
  body?: number;
  fields: Map<string, Field>;
  /** Whether it can have no other fields, as it could from a spread. */
  isWhole: boolean;
}

export interface Token extends Span {
  value: string;
}

const STRING = /^(["'`])([^]*)\1$/;
/** What may follow a field's value. */
const AFTER_VALUE = [",", "as", "satisfies", undefined];

export function readDefinition(source: string): Definition | undefined {
  const all = tokensOf(source);
  const at = all.findIndex(
    ({ value }, index) => value === "defineGame" && ["(", "<"].includes(all[index + 1]?.value),
  );
  if (at < 0) return undefined;
  const fields = new Map<string, Field>();
  const tokens = outerTokens(all.slice(at + 1));
  tokens.forEach(({ value }, index) => {
    if (value !== "{" && value !== ",") return;
    const [name, colon, first, after] = tokens.slice(index + 1, index + 5);
    if (!name || !/^["']?\w/.test(name.value)) return;
    const isLone = colon?.value === ":" && first && AFTER_VALUE.includes(after?.value);
    const text = isLone ? unquote(first.value) : undefined;
    const { start, end } = text === undefined ? name : first;
    fields.set(unquote(name.value) ?? name.value, { start, end, text });
  });
  const isWhole = tokens.length > 0 && !tokens.some(({ value }) => value === "...");
  return { call: all[at].start, fields, body: tokens[0]?.end, isWhole };
}

/** Given the text after the word `actions`: those of them that are written out in an object literal. */
export function readActions(source: string): OwnActions {
  const code = tokensOf(source).map(({ value }) => unquote(value) ?? value);
  const [, body = ""] = /^:\{([^{}]*)\}/.exec(code.join("")) ?? [];
  const actions: OwnActions = {};
  for (const [, name, list, other] of body.matchAll(/(?:^|,)([^:,]+):(?:\[([\w,]*)\]|(\w+))/g)) {
    const keys = list?.split(",").filter(Boolean);
    const value = keys?.every(isPhysicalKey) ? keys : isBuiltInAction(other) && other;
    if (value && isAction(name)) actions[name] = value;
  }
  return actions;
}

/** All but white space and comments. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const { type, value } of jsTokens(source)) {
    end += value.length;
    if (/^(WhiteSpace|LineTerminator)|Comment$/.test(type)) continue;
    tokens.push({ value, start: end - value.length, end });
  }
  return tokens;
}

/** Given what follows the call's name: the opening brace of its object, and the tokens directly in that object. */
function outerTokens(call: Token[]): Token[] {
  // Type arguments may come first, and may hold parentheses of their own.
  const open = call.findIndex(
    ({ value }, index) => value === "(" && (index === 0 || /^>+$/.test(call[index - 1].value)),
  );
  if (open < 0 || call[open + 1]?.value !== "{") return [];
  const tokens: Token[] = [];
  let depth = 0;
  for (const token of call.slice(open + 1)) {
    const before = depth;
    if (["{", "[", "("].includes(token.value)) depth++;
    if (["}", "]", ")"].includes(token.value) && --depth === 0) break;
    if (depth === 1 && before <= 1) tokens.push(token);
  }
  return tokens;
}

function unquote(token: string): string | undefined {
  return STRING.exec(token)?.[2].replace(/\\(.)/g, "$1");
}

/** Where a field stands in an entry file. A missing one has no length, and stands where the definition begins. */
export function findField(file: string, name: string): (Place & { length: number }) | undefined {
  let source: string;
  try {
    source = decodeText(readFileSync(file));
  } catch {
    return undefined;
  }
  const { call = 0, fields } = readDefinition(source) ?? {};
  const { start = call, end = call } = fields?.get(name) ?? {};
  const lines = source.slice(0, start).split("\n");
  return { file, line: lines.length, column: lines.at(-1)!.length + 1, length: end - start };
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
