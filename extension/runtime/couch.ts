import type { Pull } from "../protocol/input-schemas";
import { MAX_FURTHER_PADS, REPLUG_MS } from "../protocol/limits";
import type { PlayerInfo, TickRecord } from "../protocol/record";
import { InputQueue } from "../simulation/input/input-queue";

interface FurtherPad {
  /** From 1 up. */
  readonly number: number;
  readonly input: InputQueue;
  /** Set by a press, and while it plays, so that it is in again after a restart. */
  wantsSeat: boolean;
  /** Since when it has been unplugged. */
  goneMs?: number;
}

/** The tick that the pads' players are recorded for. */
export interface CouchTick {
  /** Those that the world has, and how many it may have. */
  players: ReadonlyMap<number, PlayerInfo>;
  seats: number;
  nowMs: number;
  inFull: boolean;
}

/** The further gamepads of one presenter. Each becomes a player at a button press, if a seat is free. */
export class Couch {
  private readonly pads = Array.from({ length: MAX_FURTHER_PADS }, (_, index): FurtherPad => ({
    number: index + 1,
    input: new InputQueue(),
    wantsSeat: false,
  }));

  /** Takes the pads of a pull. Those that it lacks are unplugged. */
  accept(listed: Pull["pads"], nowMs: number): void {
    for (const pad of this.pads) {
      const events = listed?.find(([number]) => number === pad.number)?.[1];
      pad.goneMs = events ? undefined : (pad.goneMs ?? nowMs);
      for (const event of events ?? []) {
        pad.input.push(event, nowMs);
        pad.wantsSeat ||= event.type === "down";
      }
    }
  }

  /**
   * Adds the pads' joins, leaves and input to a record, and returns how many of them play. It goes by the
   * world's players, so it is also right after a rewind or a restart.
   */
  fillRecord(
    record: TickRecord,
    { players, seats, nowMs, inFull }: CouchTick,
    playerOf: (pad: number) => Pick<PlayerInfo, "id" | "name">,
  ): number {
    let playing = 0;
    for (const pad of this.pads) {
      const { id, name } = playerOf(pad.number);
      const known = record.leaves?.includes(id) ? undefined : players.get(id);
      const joins = !known && pad.wantsSeat && countAfter(record, players) < seats;
      const connected = pad.goneMs === undefined;
      const isNews = joins || (known !== undefined && known.connected !== connected);
      const change = pad.input.take(inFull || isNews);
      pad.wantsSeat = connected && (joins || known !== undefined);
      if (!known && !joins) continue;
      if (nowMs - (pad.goneMs ?? nowMs) >= REPLUG_MS) {
        (record.leaves ??= []).push(id);
        continue;
      }
      playing++;
      if (isNews) (record.joins ??= []).push({ id, name, isBot: false, connected });
      if (change && connected) (record.inputs ??= []).push([id, change]);
    }
    return playing;
  }
}

/** How many players there are once a record's joins and leaves have happened. */
function countAfter(
  { joins = [], leaves = [] }: TickRecord,
  players: CouchTick["players"],
): number {
  const ids = new Set(players.keys());
  for (const id of leaves) ids.delete(id);
  for (const { id } of joins) ids.add(id);
  return ids.size;
}
