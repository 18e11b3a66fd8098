// The rewind tools: what the editor can ask of them, and what they show in a game's panel.
import type { PictureQueries, PictureViews } from "./picture";
import type { ReplayViews } from "./replay";
import type { TuningQueries, TuningViews } from "./tuning";
import type { ValueQueries, ValueViews } from "./values";

/** What the game process of a solo game answers. */
export interface ToolQueries extends ValueQueries, PictureQueries, TuningQueries {}

/** The message of a query that was given up, which nobody needs to be told. */
export const CANCELLED = "Cancelled";

/** By name, what each tool has in the panel. */
export interface ToolViews extends ValueViews, PictureViews, TuningViews, ReplayViews {}

/** Replaces what a tool shows, or with no `view` takes it away. With no `name` it takes all away. */
export interface ToolView {
  type: "view";
  name?: keyof ToolViews;
  view?: ToolViews[keyof ToolViews];
}
