// What the queues and the netcodes need to know of each field of a player's input. A new field does not compile without an entry here.
import type { InputChange } from "./input-schemas";
import { MAX_TEXT_PER_TICK, MAX_WHEEL_PER_TICK } from "./limits";

type Values = Required<InputChange>;

interface Field<Value> {
  /** Its value once the player has let go of everything. The pointer has none, since it stays where it is. */
  released?: Value;
  /** Set for a field that tells what happened in one tick, and adds up two such values. Any other field lasts until it changes. */
  add?(first: Value, second: Value): Value;
}

const FIELDS: { [Name in keyof Values]: Field<Values[Name]> } = {
  keys: { released: [] },
  mouse: {},
  wheel: { add: (a, b) => Math.max(-MAX_WHEEL_PER_TICK, Math.min(a + b, MAX_WHEEL_PER_TICK)) },
  sticks: { released: null },
  touches: { released: [] },
  text: { add: (a, b) => (a + b).slice(0, MAX_TEXT_PER_TICK) },
};

/** Makes a change from a value for each field. It leaves out what is undefined, and its keys always have the same order. */
function changeFrom(valueOf: (name: keyof Values, field: Field<unknown>) => unknown): InputChange {
  const change: Record<string, unknown> = {};
  for (const name of Object.keys(FIELDS) as (keyof Values)[]) {
    const value = valueOf(name, FIELDS[name]);
    if (value !== undefined) change[name] = value;
  }
  return change;
}

/** The change that lets go of everything. */
export function releaseAll(): InputChange {
  return changeFrom((_, { released }) => released);
}

/** One change in place of two that follow each other. */
export function mergeChanges(first: InputChange, second: InputChange): InputChange {
  return changeFrom((name, { add }) => {
    const [a, b] = [first[name], second[name]];
    return b === undefined ? a : add && a !== undefined ? add(a, b) : b;
  });
}

/** What is still true of a change in the next tick: a key stays down, but a text is typed only once. */
export function lastingPart(change: InputChange): InputChange {
  return changeFrom((name, { add }) => (add ? undefined : change[name]));
}
