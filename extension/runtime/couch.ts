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
  /** Whether it is half of the keyboard. The player has asked for that, so it joins and leaves at once. */
  isKeyboard?: boolean;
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
  /** The bots of a solo game. In a full game, the last gives its seat to a second player on the keyboard, and gets it back. */
  bots?: () => PlayerInfo[];
}

/** In a match, the player of someone's further gamepad has that person's id, plus this for each pad. The relay's ids stay below it. */
export const PAD_ID_STEP = 1_000_000;

export function matchPadId(owner: number, pad: number): number {
  return owner + pad * PAD_ID_STEP;
}

/** The further players at one presenter. A gamepad joins at a button press, and a shared keyboard at once, if a seat is free. */
export class Couch {
  private readonly pads = Array.from({ length: MAX_FURTHER_PADS }, (_, index): FurtherPad => ({
    number: index + 1,
    input: new InputQueue(),
    wantsSeat: false,
  }));

  /** The pads that this presenter has ever listed. The past still shows their players after they have gone. */
  get known(): Pick<FurtherPad, "number" | "isKeyboard">[] {
    return this.pads.filter(({ isKeyboard }) => isKeyboard !== undefined);
  }

  /** For a presenter that has gone silent. Its players keep their seats for a while. */
  unplugAll(nowMs: number): void {
    for (const pad of this.pads) pad.goneMs ??= nowMs;
  }

  /** Takes the pads of a pull. A gamepad that it lacks is unplugged, and a keyboard that it lacks has given up its seat. */
  accept(listed: Pull["pads"], nowMs: number): void {
    for (const pad of this.pads) {
      const [, events, isKeyboard] = listed?.find(([number]) => number === pad.number) ?? [];
      if (events) pad.isKeyboard = isKeyboard ?? false;
      pad.goneMs = events ? undefined : pad.isKeyboard ? -Infinity : (pad.goneMs ?? nowMs);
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
    { players, seats, nowMs, inFull, bots }: CouchTick,
    playerOf: (pad: number, isKeyboard?: boolean) => Pick<PlayerInfo, "id" | "name">,
  ): number {
    let playing = 0;
    for (const pad of this.pads) {
      const { id, name } = playerOf(pad.number, pad.isKeyboard);
      const known = record.leaves?.includes(id) ? undefined : players.get(id);
      const connected = pad.goneMs === undefined;
      const wantsSeat = !known && (pad.isKeyboard ? connected : pad.wantsSeat);
      if (wantsSeat && pad.isKeyboard && countAfter(record, players) === seats) {
        const bot = bots?.().findLast((each) => players.get(each.id)?.isBot);
        if (bot) (record.leaves ??= []).push(bot.id);
      }
      const joins = wantsSeat && countAfter(record, players) < seats;
      const isNews = joins || (known !== undefined && known.connected !== connected);
      const change = pad.input.take(inFull || isNews);
      pad.wantsSeat = connected && (joins || known !== undefined);
      if (!known && !joins) continue;
      if (nowMs - (pad.goneMs ?? nowMs) >= REPLUG_MS) {
        (record.leaves ??= []).push(id);
        const bot = pad.isKeyboard && bots?.().find((each) => !players.has(each.id));
        if (bot && countAfter(record, players) < seats) (record.joins ??= []).push(bot);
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
