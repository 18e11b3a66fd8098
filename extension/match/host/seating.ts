import type { Compression } from "../../assets/picture-codec";
import type { Member } from "../../protocol/link-messages";
import type { TickRecord } from "../../protocol/record";
import { matchPadId, PAD_ID_STEP, type CouchTick } from "../../runtime/couch";
import { CodeSeat } from "./code-seat";
import { OWN_PANEL } from "./outbox";
import { FrameSeat, type TickInfo } from "./seats";

const NOWHERE = -2;

/** The relay's roster as the game process knows it, with a seat for each presenter. */
export class Seating {
  /** By connection. */
  readonly seats = new Map<number, FrameSeat | CodeSeat>();
  readonly members = new Map<number, Member>();
  /** How many players are further gamepads. */
  padPlayers = 0;
  /** Whether the world's players may differ from the roster. */
  private changed = true;
  /** Until the relay has sent its roster, a resumed game would take everyone for gone. */
  private known = false;

  constructor(
    private readonly compressionFor: (connection: number) => Compression,
    private readonly nowMs: () => number,
    host: Member | undefined,
  ) {
    if (host) this.put(host);
  }

  get hasPeople(): boolean {
    return this.known && this.seats.size > 0;
  }

  seatOf(player: number): FrameSeat | CodeSeat | undefined {
    return this.seats.get(connectionOf(this.members.get(player % PAD_ID_STEP)));
  }

  /** Returns the member's connection if it is a new one. */
  put(member: Member): number | undefined {
    const [before, connection] = [connectionOf(this.members.get(member.id)), connectionOf(member)];
    this.members.set(member.id, member);
    this.changed = true;
    if (connection !== before) this.seats.delete(before);
    if (connection === NOWHERE) return undefined;
    if (connection !== before)
      this.reseat(connection, member.role === "watcher" ? undefined : member.id, member.program);
    this.seats.get(connection)!.isSilent = member.isSilent === true;
    return connection === before ? undefined : connection;
  }

  /** Gives a presenter a new seat, for a program or else for frames. Its further gamepads stay in the game. */
  reseat(connection: number, viewer: number | undefined, program: number | undefined): void {
    const { seats } = this;
    const compression = this.compressionFor(connection);
    const seat =
      program === undefined
        ? new FrameSeat(compression, viewer)
        : new CodeSeat(compression, viewer, program, this.nowMs());
    const { couch = seat.couch, congested = false } = seats.get(connection) ?? {};
    Object.assign(seat, { couch, congested });
    seats.set(connection, seat);
  }

  remove(id: number): void {
    this.seats.delete(connectionOf(this.members.get(id)));
    this.members.delete(id);
    this.changed = true;
  }

  replaceAll(members: Member[]): void {
    this.known = true;
    const ids = new Set(members.map(({ id }) => id));
    for (const id of this.members.keys()) if (!ids.has(id)) this.remove(id);
    for (const member of members) this.put(member);
  }

  /** Adds a tick's joins, leaves and input to its record. */
  fillRecord(record: TickRecord, tick: TickInfo & CouchTick & { seatsPads: boolean }): void {
    if (this.changed || tick.inFull) this.reconcile(tick, record);
    this.padPlayers = 0;
    for (const seat of this.seats.values()) {
      const change = seat.takeInput(tick);
      if (seat.viewer === undefined) continue;
      if (change) (record.inputs ??= []).push([seat.viewer, change]);
      if (!tick.seatsPads) continue;
      if (seat.away) seat.couch.unplugAll(tick.nowMs);
      const { id, name } = this.members.get(seat.viewer)!;
      this.padPlayers += seat.couch.fillRecord(record, tick, (pad, isKeyboard) => ({
        id: matchPadId(id, pad),
        name: `${name} (${isKeyboard ? "keys" : "pad"} ${pad + 1})`,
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
    for (const { id, name, role, connection, isSilent } of this.members.values()) {
      const connected = role !== "player" || (connection !== undefined && !isSilent);
      if (role === "watcher" || (stays(id) && players.get(id)?.connected === connected)) continue;
      (record.joins ??= []).push({ id, name, isBot: role === "bot", connected });
    }
  }
}

function connectionOf(member: Member | undefined): number {
  return member?.role === "host" ? OWN_PANEL : (member?.connection ?? NOWHERE);
}
