import type { Deflate } from "../../assets/picture-codec";
import type { Member } from "../../protocol/link-messages";
import type { TickRecord } from "../../protocol/record";
import type { CouchTick } from "../../runtime/couch";
import { FrameSeat, ViewSeat, type TickInfo } from "./seats";

/** The player of someone's further gamepad has that person's id, plus this for each pad. The relay's ids stay below it. */
const PAD_ID_STEP = 1_000_000;

/** The relay's roster as the game process knows it, with a seat for each guest's connection. */
export class Seating {
  /** By connection. */
  readonly guests = new Map<number, FrameSeat | ViewSeat>();
  /** The host's own panel. */
  readonly local: FrameSeat | undefined;
  /** How many players are further gamepads. */
  padPlayers = 0;
  /** Whether the world's players may differ from the roster. */
  private changed = true;
  /** Until the relay has sent its roster, a resumed game would take everyone for gone. */
  private known = false;
  private readonly members = new Map<number, Member>();

  constructor(
    private readonly deflate: Deflate,
    host: Member | undefined,
  ) {
    if (!host) return;
    this.local = new FrameSeat(deflate, host.id);
    this.members.set(host.id, host);
  }

  get hasPeople(): boolean {
    return this.known && (this.local !== undefined || this.guests.size > 0);
  }

  seatOf(player: number): FrameSeat | ViewSeat | undefined {
    const member = this.members.get(player % PAD_ID_STEP);
    return member?.role === "host" ? this.local : this.guests.get(member?.connection ?? -1);
  }

  /** Returns the guest's connection if it is a new one. */
  put(member: Member): number | undefined {
    const { id, role, connection, views } = member;
    const before = this.members.get(id)?.connection;
    this.members.set(id, member);
    this.changed = true;
    if (connection === before) return undefined;
    this.guests.delete(before ?? -1);
    if (connection === undefined) return undefined;
    const viewer = role === "watcher" ? undefined : id;
    this.guests.set(connection, new (views ? ViewSeat : FrameSeat)(this.deflate, viewer));
    return connection;
  }

  remove(id: number): void {
    this.guests.delete(this.members.get(id)?.connection ?? -1);
    this.members.delete(id);
    this.changed = true;
  }

  replaceAll(members: Member[]): void {
    this.known = true;
    const ids = new Set(members.map(({ id }) => id));
    for (const id of this.members.keys()) if (!ids.has(id)) this.remove(id);
    for (const member of members) this.put(member);
  }

  all(): (FrameSeat | ViewSeat)[] {
    return [...(this.local ? [this.local] : []), ...this.guests.values()];
  }

  /** Adds a tick's joins, leaves and input to its record. */
  fillRecord(record: TickRecord, tick: TickInfo & CouchTick): void {
    if (this.changed || tick.inFull) this.reconcile(tick, record);
    this.padPlayers = 0;
    for (const seat of this.all()) {
      const change = seat.takeInput(tick);
      if (seat.viewer === undefined) continue;
      if (change) (record.inputs ??= []).push([seat.viewer, change]);
      if (!(seat instanceof FrameSeat)) continue;
      if (seat.away) seat.couch.accept([], tick.nowMs);
      const { id, name } = this.members.get(seat.viewer)!;
      this.padPlayers += seat.couch.fillRecord(record, tick, (pad) => ({
        id: id + pad * PAD_ID_STEP,
        name: `${name} (pad ${pad + 1})`,
      }));
    }
  }

  /**
   * Records the joins and leaves that make the world's players those of the roster. A queue of
   * joins would be lost at a restart or with a process, so the two are compared instead.
   */
  private reconcile({ players, seats }: CouchTick, record: TickRecord): void {
    this.changed = false;
    // Between two ticks, someone may have left and come back to watch, or under another name.
    const stays = (id: number): boolean => {
      const member = this.members.get(id);
      return (
        member !== undefined && member.role !== "watcher" && member.name === players.get(id)?.name
      );
    };
    // A guest and a gamepad may have taken the last seat at once, and then the guest has it.
    let free = seats - [...this.members.values()].filter(({ role }) => role !== "watcher").length;
    const padStays = (id: number): boolean => this.seatOf(id)?.viewer !== undefined && free-- > 0;
    for (const id of players.keys())
      if (!(id < PAD_ID_STEP ? stays(id) : padStays(id))) (record.leaves ??= []).push(id);
    for (const { id, name, role, connection } of this.members.values()) {
      const connected = role !== "player" || connection !== undefined;
      if (role === "watcher" || (stays(id) && players.get(id)?.connected === connected)) continue;
      (record.joins ??= []).push({ id, name, isBot: role === "bot", connected });
    }
  }
}
