import { MAX_LOGGED_BYTES, MAX_LOGGED_TICKS } from "../../protocol/limits";
import type { Opening, Origin, Recording, TickRecord } from "../../protocol/record";
import type { SessionMessage } from "../../protocol/runtime-messages";
import { portable } from "../state/snapshot";
import type { Timeline } from "./timeline";

const PROGRESS_SECONDS = 0.25;

/**
 * Keeps what another process needs in order to go on with a run, and tells the supervisor. Mostly that is the
 * latest snapshot. A state with closures cannot leave its process, but running all ticks from the start makes it again.
 */
export class RunLog {
  /** The records that the timeline has dropped. As JSON, one with no input takes three bytes. */
  private dropped: string[] = [];
  private droppedBytes = 0;
  private reportedTick = 0;
  /** Whether the supervisor has all records from the start, up to `reportedTick`. */
  private reportsAll = false;

  /** `opening` is how the run began, as long as running it again from there would give this run. */
  constructor(
    private readonly timeline: Timeline,
    private readonly origin: Origin,
    private opening: Opening | undefined,
    private readonly send: (message: SessionMessage) => void,
  ) {}

  /** The whole run, unless its code has changed or it has been too long. */
  get fromStart(): Recording | undefined {
    const { origin, opening, timeline } = this;
    const records = this.dropped.flatMap((json): TickRecord[] => JSON.parse(json));
    return (
      opening && { origin, start: opening, records: records.concat(timeline.slice(timeline.first)) }
    );
  }

  keep(records: TickRecord[]): void {
    if (!this.opening || records.length === 0) return;
    const json = JSON.stringify(records);
    this.dropped.push(json);
    this.droppedBytes += json.length;
    if (this.timeline.end > MAX_LOGGED_TICKS || this.droppedBytes > MAX_LOGGED_BYTES)
      this.forgetStart();
  }

  forgetStart(): void {
    this.opening = undefined;
    this.dropped = [];
  }

  /** The timeline has lost its future. */
  noteCut(): void {
    this.reportsAll = false;
  }

  /** Call it after each new tick that took no checkpoint. */
  reportTick(): void {
    const { end, latest } = this.timeline;
    if (end - this.reportedTick >= PROGRESS_SECONDS * latest.version.game.fps) this.reportRecords();
  }

  reportCheckpoint(): void {
    const { origin, timeline } = this;
    const { tick, snapshot } = timeline.latest;
    const needsAll = !!snapshot.obstacle && !!this.opening;
    if (needsAll && this.reportsAll) return this.reportRecords();
    this.reportsAll = needsAll;
    this.reportedTick = needsAll ? timeline.end : tick;
    const recording = needsAll
      ? this.fromStart!
      : { origin, start: portable(snapshot), records: [] };
    this.send({ type: "progress", ...recording });
  }

  private reportRecords(): void {
    this.send({ type: "progress", records: this.timeline.slice(this.reportedTick) });
    this.reportedTick = this.timeline.end;
  }
}
