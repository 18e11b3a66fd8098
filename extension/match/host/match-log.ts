import { MB } from "../../protocol/limits";
import type { RecordedRun } from "../../protocol/queries";
import type { Recording, TickRecord } from "../../protocol/record";
import type { Version } from "../../simulation/history/timeline";
import type { Session } from "../../simulation/session";
import { portable } from "../../simulation/state/snapshot";

/** A part is full after this long, or with this much input. */
const [PART_SECONDS, PART_BYTES] = [15 * 60, 4 * MB];

/** A start, and the records since, as the JSON of one list after another. */
interface Part {
  tick: number;
  start: Recording["start"];
  lists: string[];
  bytes: number;
}

/**
 * Keeps what a replay of a match needs. A match has no history, so this takes the records that its timeline drops.
 * It has two parts, and drops the older when the newer is full. So it holds a whole match of up to 30 minutes, and
 * at least the last 15 of a longer one.
 */
export class MatchLog {
  private parts: Part[];
  private version: Version;

  constructor(private readonly session: Session) {
    const { log } = session.recorder;
    this.version = session.version;
    // A replay that runs init can make again what no file can hold.
    const isAtStart = session.timeline.first === 0 && !log.hasOtherCode;
    this.parts = [this.newPart(isAtStart ? log.fromStart?.start : undefined)];
    log.onKeep = (records) => this.keep(records);
  }

  /** The ticks since the code last changed, with the one that threw if there is one. */
  get recording(): RecordedRun {
    const { session, parts } = this;
    const { id, title, origin } = this.version.game;
    const [{ tick, start }] = parts;
    if ("obstacle" in start) {
      throw new Error(
        `A replay holds only data, and ${start.obstacle}. ` +
          "Restart the match, and save the replay before you change the code: then it can begin at the start.",
      );
    }
    const kept = parts.flatMap(({ lists }) =>
      lists.flatMap((json): TickRecord[] => JSON.parse(json)),
    );
    return {
      id,
      title,
      origin,
      start,
      records: kept.concat(session.recordsSince(session.timeline.first)),
      known: { ticks: session.tick - tick, hash: session.simulation.stateHash },
    };
  }

  private keep(records: TickRecord[]): void {
    const [{ tick, version }] = this.session.timeline.checkpoints;
    const part = this.parts.at(-1)!;
    if (version !== this.version) {
      this.version = version;
      this.parts = [this.newPart()];
      return;
    }
    const json = JSON.stringify(records);
    part.lists.push(json);
    part.bytes += json.length;
    if (part.bytes > PART_BYTES || tick - part.tick >= PART_SECONDS * version.game.fps)
      this.parts = [part, this.newPart()];
  }

  private newPart(start?: Recording["start"]): Part {
    const [{ tick, snapshot }] = this.session.timeline.checkpoints;
    return { tick, start: start ?? portable(snapshot), lists: [], bytes: 0 };
  }
}
