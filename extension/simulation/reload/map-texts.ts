// Finds what a save has done to the text and the legend of a map from `TileMap.fromText`.
import type { Legend } from "../../engine/graphics/text-source";
import { TOKEN, type Maker } from "../../protocol/instrumented";
import type { Script } from "../scope/script";
import type { Edit } from "./edit";
import { marksOf } from "./side";

export const isSameLegend = (a: Legend | undefined, b: Legend | undefined): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** The rows of a text as a map reads them, so that indents and `trim()` make no difference. */
const rowsOf = (text: string): string =>
  text
    .split(/[\r\n]/)
    .map((row) => row.trim())
    .filter(Boolean)
    .join("\n");

/** By the index of its first token, each string of the code, and each list of strings as one text with a row for each. */
function textsIn(tokens: string[]): Map<number, string> {
  const texts = new Map<number, string>();
  tokens.forEach((token, at) => {
    if (token[0] === TOKEN.string) texts.set(at, rowsOf(token.slice(1)));
    if (token !== "[") return;
    let end = at + 1;
    while (tokens[end][0] === TOKEN.string || [",", "`", TOKEN.end].includes(tokens[end])) end++;
    const rows = tokens
      .slice(at, end)
      .flatMap((each) => (each[0] === TOKEN.string ? each.slice(1) : []));
    if (tokens[end] === "]" && rows.length > 1) texts.set(at, rowsOf(rows.join("\n")));
  });
  return texts;
}

/** Gives a function that tells what a map's text has been changed to. That gives undefined if the source had the text twice, and the two now differ. */
export function artFollower({
  source: { old, fresh, partners },
}: Edit): (art: string) => string | undefined {
  const [olds, news] = [textsIn(old.tokens), textsIn(fresh.tokens)];
  const [known, kept] = [new Set(olds.values()), new Set(news.values())];
  const taken = new Set([...olds.keys()].map((at) => partners[at]));
  const inserted = [...news].flatMap(([at, text]) =>
    taken.has(at) || known.has(text) ? [] : text,
  );
  return (art) => {
    const rows = rowsOf(art);
    const [next, other] = new Set(
      [...olds].flatMap(([at, text]) => (text === rows ? (news.get(partners[at]) ?? rows) : [])),
    );
    if (other !== undefined) return undefined;
    if (next === undefined || next === rows || kept.has(rows)) return art;
    // If a level has been inserted too, either of the two may stand in the old one's place.
    const likeness = (text: string): number =>
      [...text].filter((letter, at) => letter === rows[at]).length;
    return inserted.reduce((best, text) => (likeness(text) > likeness(best) ? text : best), next);
  };
}

/** A legend is an object of the module scope, or else the literal that gives the same. Where the source has neither, it stays. */
export function legendAfter(legend: Legend, edit: Edit): Legend {
  const { from, to, source } = edit;
  const named = from.nameOf(legend);
  if (named) return (to.counterpart(named, edit)?.value as Legend | undefined) ?? legend;

  const keys = Object.keys(legend);
  const gives = (maker: Maker): boolean =>
    maker.fields.length === keys.length &&
    maker.fields.every(([key]) => keys.includes(key)) &&
    isSameLegend(valueOf(maker, from.script), legend);
  const [olds, news] = [source.old, source.fresh].map((side) =>
    side.collect(({ makers }, part) => makers.map((maker) => side.place(part, maker))),
  );
  const edited = source.match(olds.filter(gives), news).values();
  // A literal in a file that has not changed may use a constant that has.
  const unedited = from.script.parts
    .filter(({ code }) => to.script.outlines[code.hash]?.tokens.includes("fromText"))
    .flatMap((part) => marksOf(from.script, part)!.makers.filter(gives));
  const [first, ...others] = [...edited, ...unedited].map((maker) => valueOf(maker, to.script));
  return first && others.every((other) => isSameLegend(other, first)) ? first : legend;
}

function valueOf({ fields, isOpen }: Maker, { evaluate }: Script): Legend | undefined {
  if (isOpen || fields.some(([, , constant]) => typeof constant !== "string")) return undefined;
  return Object.fromEntries(
    fields.map(([key, , value]) => [key, evaluate(`(${value})`) as number]),
  );
}
