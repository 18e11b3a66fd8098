import { MAX_REPLAY_BYTES, MAX_REPLAY_TICKS, MB } from "../../extension/protocol/limits";
import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import { fixedOrigin, type Opening, type TickRecord } from "../../extension/protocol/record";
import type { Heard, Report } from "../../extension/protocol/report";

/** The rest of a report is the saved data, for which this leaves room. */
const MAX_BYTES = MAX_REPLAY_BYTES - 16 * MB;

/** A run's input from its start. The page keeps it, since a Worker that hangs can no longer be asked. */
export class InputLog {
  /** What the player plays with now. */
  controls: Report["controls"];
  /** A game that fails to load has no more than these. */
  private origin = fixedOrigin(0);
  private start: Opening = {
    saved: [],
    players: [{ id: 1, name: "", isBot: false, connected: true }],
  };
  private ticks = 0;
  /** `[tick, record]` for each tick in which something came from outside. JSON takes less memory than objects do. */
  private entries: string[] = [];
  private bytes = 0;

  /** Whether the run has more input than a replay can hold. */
  get isFull(): boolean {
    return this.ticks > MAX_REPLAY_TICKS || this.bytes > MAX_BYTES;
  }

  take(heard: Heard): void {
    if ("origin" in heard)
      Object.assign(this, new InputLog(), { origin: heard.origin, controls: this.controls });
    else if ("start" in heard) this.start = heard.start;
    else if (!this.isFull) this.add(heard.tick, heard.record);
  }

  noteControls(message: FromPresenter): void {
    if (message.type === "pull" && message.mainKeys)
      this.controls = { device: message.device!, mainKeys: message.mainKeys };
  }

  /** The JSON of a replay file, which has these fields too. */
  toJson(fields: object): string {
    const { origin, start, ticks, entries } = this;
    const json = JSON.stringify({ ...fields, origin, start, ticks, hashes: "" });
    return `${json.slice(0, -1)},"records":[${entries}]}`;
  }

  private add(tick: number, record: TickRecord): void {
    const { entries } = this;
    // A page with the time bar can play on from its past.
    while (tick < this.ticks && entries.length > 0 && parseInt(entries.at(-1)!.slice(1)) >= tick)
      this.bytes -= entries.pop()!.length;
    this.ticks = tick + 1;
    if (Object.keys(record).length === 0) return;
    entries.push(JSON.stringify([tick, record]));
    this.bytes += entries.at(-1)!.length;
  }
}
