// Finds the constants that have other values now, and that the game may have stored under their old ones.
import { TOKEN } from "../../protocol/instrumented";
import { describe } from "../scope/names";
import { readRootStep } from "../scope/roots";
import { isObject } from "../state/contents";
import { elementsOf, entriesOf } from "../state/kinds";
import { preview } from "../state/show";
import type { Concern } from "./concern";
import type { Edit } from "./edit";
import { isStored, isTested } from "./uses";

/** An object with more fields than this is a table, and no enum. */
const MAX_MEMBERS = 1000;

export interface Constant {
  name: string;
  before: string | number;
  now: string | number;
  /** Gives the name of the member of the same enum that has a value now. */
  memberWith?(value: string): PropertyKey | undefined;
}

const isPlain = (value: unknown): value is string | number =>
  typeof value === "string" || typeof value === "number";

/**
 * The members of enums, and the constants that the code uses as such: it compares values with them, and also stores them.
 * `wasEdited` tells of a name that an earlier save has changed, which is listed even if this one has not.
 */
export function* changedConstants(
  edit: Edit,
  wasEdited: (name: string) => boolean = () => false,
): Generator<Constant> {
  const { from, to, source } = edit;
  const isLabel = (...tokens: string[]): boolean =>
    source.old.hasUse(tokens, isTested) && source.old.hasUse(tokens, isStored);
  for (const root of from.script.roots) {
    const { value: before, owner, isAssigned } = root;
    if (owner !== "game" || isAssigned || !root.name) continue;
    const variable = TOKEN.variable + root.name;
    if (isPlain(before)) {
      const next = edit.roots.get(root.step) ?? to.roots.get(root.step);
      const [name, now] = [readRootStep((next ?? root).step).name, next?.value];
      if (isPlain(now) && (wasEdited(name) || (now !== before && isLabel(variable))))
        yield { name, before, now };
      continue;
    }
    const named =
      isObject(before) && Object.getPrototypeOf(before) === Object.prototype && from.nameOf(before);
    const members = named ? from.firstFields(named.value) : [];
    const after = named && members.length <= MAX_MEMBERS && to.counterpart(named, edit);
    if (!after) continue;
    const memberWith = (value: string): PropertyKey | undefined =>
      to.firstFields(after.value).find(([, each]) => `${each}` === value)?.[0];
    for (const [member, value] of members) {
      const key = edit.keyAfter(named, member, after);
      const [name, now] = [describe(after, key), to.first(after.value, key)];
      if (!isPlain(value) || !isPlain(now) || /^\d/.test(String(member))) continue;
      // A numeric enum also has each member's name under its number. The code holds only the numbers.
      const isEnum = (): boolean => from.first(named.value, `${value}`) === member;
      if (
        wasEdited(name) ||
        (now !== value && (isEnum() || isLabel(variable, ".", TOKEN.field + String(member))))
      )
        yield { name, before: value, now, memberWith };
    }
  }
}

/** A stored number cannot be told from any other. So this stands for as long as the game holds that number anywhere. */
export function whileStored({ name, now, memberWith }: Constant, first: number): Concern {
  const meaning = memberWith?.(`${first}`);
  const text = `${name} is ${preview(now)} now, and was ${first}. Where the game has stored it, ${first} stays${meaning ? `, and means ${String(meaning)}` : ""}.`;
  const holdsIt = (object: object): boolean =>
    Array.prototype.includes.call(elementsOf(object) ?? entriesOf(object).flat(), first);
  // The first object is the world, whose own numbers are the engine's.
  return {
    text,
    settles: true,
    holds: (objects) => objects.some((object, at) => at > 0 && holdsIt(object)),
  };
}
