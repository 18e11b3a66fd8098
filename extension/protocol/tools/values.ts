// The tools that follow a value through time: its graph, its changes, Set Value, Pause When and Show Trail.
import type { Point, Rect, Size } from "../../engine";
import type { StateRow } from "../state-rows";
import type { Place } from "../status";
import type { ScriptPlace } from "./script-place";

/** A row of the Game State view, and the tick that it was read at. */
export interface Subject extends Pick<StateRow, "path" | "kind" | "name"> {
  tick: number;
}

/** One write that changed a value: what the value then was, and the game's calls that were running, innermost first. */
export interface Write<Where = ScriptPlace> {
  value: string;
  places: Where[];
}

/** A change that has been gone to, or why there is none. */
export interface Change<Where = ScriptPlace> {
  tick: number;
  text: string;
  /** In their order within the tick. */
  writes: Write<Where>[];
}

export interface ValueQueries {
  /** Shows the graph of a value, or with no subject closes it. The next three act on this value. */
  followValue(subject?: Subject): void;
  goToChange(direction: -1 | 1): Promise<Change>;
  /** The value as it would be written in code. */
  valueNow(): Promise<string>;
  setValue(expression: string): Promise<void>;
  /** With no expression it stops waiting. `again` looks for the next time that it comes to hold, after the tick that is shown. */
  pauseWhen(expression?: string, again?: boolean): Promise<void>;
  /** With no subject it hides the trail. */
  showTrail(subject?: Subject): void;
}

/** The least and the greatest value in each of some equal parts of the history. Null where the value is not there, or not known yet. */
export interface Graph {
  first: number;
  end: number;
  bars: ([low: number, high: number] | null)[];
  /** The labels of the top and the bottom of the graph, if the values are numbers. */
  range?: [low: string, high: string];
}

/** Places in the picture, one for each tick. Null where the thing is not there. */
export interface TrailPath {
  firstTick: number;
  points: (Point | null)[];
}

export interface Trail {
  name: string;
  /** Something about the trail that the author could not tell by looking. */
  note?: string;
  /** Undefined while the game plays. */
  picture?: Size & {
    tick: number;
    /** The ticks from here on have no recorded input. */
    end: number;
    path: TrailPath;
    /** As the path was before each of the last edits, oldest first. */
    older: TrailPath[];
    /** The thing's own box, measured from its point. */
    box?: Rect;
  };
}

export interface ValueViews {
  value: { name: string; text: string; canSet: boolean };
  graph: Graph;
  change: Change<Place & { label: string }>;
  /** `never` is for a replay, which has no more ticks to wait for. */
  pauseWhen: {
    expression: string;
    state: "searching" | "waiting" | "never" | "found";
    tick?: number;
    note?: string;
  };
  trail: Trail;
}
