// Finds what a save has done to the legend of a map from `TileMap.fromText`.
import type { Legend } from "../../engine/graphics/text-source";
import type { Maker } from "../../protocol/instrumented";
import type { Script } from "../scope/script";
import type { Edit } from "./edit";
import { marksOf } from "./source-edit";

export const isSameLegend = (a: Legend | undefined, b: Legend | undefined): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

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
