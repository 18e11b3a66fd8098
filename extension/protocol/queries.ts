import type { Rect } from "../engine";
import type { Clip } from "./frame";
import type { JobResult, ReplayJob, RunJob } from "./jobs";
import type { Recording } from "./record";
import type { ReportCheck } from "./report";
import type { Request } from "./requests";
import type { Failure } from "./script";
import type { StateQueries } from "./state-rows";
import type { ToolQueries } from "./tools";
import type { ReplayQueries } from "./tools/replay";

/** The history since the code last changed. */
export interface RecordedRun extends Recording {
  id: string | undefined;
  title: string;
  /** The state's hash after this many of the records, as it really was. */
  known: { ticks: number; hash: number };
  /** As in a replay. */
  viewer?: number | null;
}

/** What every runtime answers. */
export interface GameQueries {
  recording(): RecordedRun;
  reportCheck(): ReportCheck;
  /** The part of each imported map that the last frame showed, by the id of its file. */
  mapsInView(): Record<string, Rect>;
  /** The answer shows that the game's code is not stuck. */
  ping(): void;
  /** The seconds before the moment that is shown, drawn again. Undefined if they cannot be. */
  clip(): Clip | undefined;
}

/** What a game process answers. */
export interface Queries extends GameQueries, StateQueries, ToolQueries, ReplayQueries {
  /** Opens the inspector's port, and gives its number. */
  openInspector(): number;
  closeInspector(): void;
  /** A job gives a bare failure if its game cannot even be loaded. */
  run(job: RunJob): JobResult | Failure;
  replay(job: ReplayJob): JobResult | Failure;
}

export type Query = Request<Queries>;

/**
 * The global function through which a debugger puts a query to a process that it has stopped. The reply
 * is JSON in base 64, which the debugger quotes but does not escape.
 */
export const ANSWER_QUERY = "__framepullAnswer";
