import { MAX_LOGGED_BYTES, MAX_LOGGED_TICKS } from "../../protocol/limits";
import type { Opening, Origin, Recording, TickRecord } from "../../protocol/record";
import type { SessionMessage } from "../../protocol/runtime-messages";
import { portable } from "../state/snapshot";
import type { Timeline } from "./timeline";

const PROGRESS_SECONDS = 0.25;

/** Keeps a run's input from its start, and tells the supervisor what another process would need in order to go on with it. */
export class RunLog {
  /** Set once the code has changed, after which the input would no longer lead to the same game. */
  hasOtherCode = false;
  /** Hears of each new checkpoint, with the records that the timeline has dropped for it. */
  onKeep: ((records: TickRecord[]) => void) | undefined;
  /** The records that the timeline has dropped. As JSON, one with no input takes three bytes. */
  private dropped: string[] = [];
  private droppedBytes = 0;
  private reportedTick = 0;

  /** `opening` is how the run began, as long as all its input is known. */
  constructor(
    private readonly timeline: Timeline,
    private readonly origin: Origin,
    private opening: Opening | undefined,
    private readonly send: (message: SessionMessage) => void,
  ) {}

  get hasStart(): boolean {
    return !!this.opening;
  }

  /** The whole run, unless it has been too long, or has gone on from a snapshot. */
  get fromStart(): Recording | undefined {
    const { origin, opening, timeline } = this;
    const records = this.dropped.flatMap((json): TickRecord[] => JSON.parse(json));
    return (
      opening && { origin, start: opening, records: records.concat(timeline.slice(timeline.first)) }
    );
  }

  keep(records: TickRecord[]): void {
    this.onKeep?.(records);
    if (!this.opening || records.length === 0) return;
    const json = JSON.stringify(records);
    this.dropped.push(json);
    this.droppedBytes += json.length;
    if (this.timeline.end > MAX_LOGGED_TICKS || this.droppedBytes > MAX_LOGGED_BYTES)
      [this.opening, this.dropped] = [undefined, []];
  }

  /** Call it after each new tick that took no checkpoint. */
  reportTick(): void {
    const { end, latest } = this.timeline;
    if (end - this.reportedTick < PROGRESS_SECONDS * latest.version.game.fps) return;
    this.send({ type: "progress", records: this.timeline.slice(this.reportedTick) });
    this.reportedTick = end;
  }

  reportCheckpoint(): void {
    const { tick, snapshot } = this.timeline.latest;
    this.reportedTick = tick;
    this.send({ type: "progress", origin: this.origin, start: portable(snapshot), records: [] });
  }
}
