// What the Game State view asks a game's process for.

/** The label of a field, a variable or a Map's key, or the index of an item in a list. */
export type StateStep = string | number;

/** The steps from the state to a value. A path that begins with `VARIABLES` begins at the module's variables instead. */
export type StatePath = StateStep[];

/** No item has this index. */
export const VARIABLES = -1;

/** Whose children are wanted: those of a value, or a range of them. With a `filter`, it is all values whose names hold that text. */
export interface StatePlace {
  path: StatePath;
  range?: [from: number, to: number];
  filter?: string;
  /** Limits a filter's results to these kinds. */
  kinds?: StateRow["kind"][];
}

/** A row of the Game State view. */
export interface StateRow extends StatePlace {
  /** Tells it from its siblings. A thing in a list keeps its key when the list shifts. */
  key: string;
  label: string;
  /** Its path as it is written in code, such as `foes[2].hp`. */
  name: string;
  preview: string;
  /** The preview with no number rounded. */
  exact: string;
  /** A `value` is a number, a string or the like. A `point` has `x` and `y`. A `group` is a range, or the module's variables. */
  kind: "value" | "list" | "point" | "object" | "group";
  hasChildren: boolean;
}

export interface StateQueries {
  /** `isCut` is set if a filter has found too much to list, or had too much to look through. */
  state(place: StatePlace): { tick: number; rows: StateRow[]; isCut?: boolean };
}
