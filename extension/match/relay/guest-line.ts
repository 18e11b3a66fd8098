import { GuestMessageSchema, type GuestMessage, type Want } from "../../protocol/guest-messages";
import { LAGGING_MS, MAX_PROGRAM_BYTES, MB, RECOVERED_MS } from "../../protocol/limits";
import type { LinkEvent, Member } from "../../protocol/link-messages";
import type { Offer, Part } from "../../protocol/relay-messages";
import type { GameProgram } from "../../protocol/sandbox-messages";
import { parse } from "../../protocol/schemas";
import { TokenBucket } from "../../runtime/token-bucket";
import { jsonToWire, packToWire } from "../wire";
import type { ChatRoom } from "./chat-room";
import type { Connection } from "./connection";
import type { Roster } from "./roster";

/** Each `sync` costs the game a whole picture, view or state. There is room for one at each of an author's saves. */
const [SYNCS_IN_A_ROW, SYNCS_PER_SECOND] = [20, 5];
const PONG = jsonToWire({ type: "pong" });

/** The code that guests are offered. */
export interface Programs {
  readonly offer: Offer;
  put(program: GameProgram | undefined): void;
  /** Undefined if the guest may not have them. */
  parts(want: Want): Part[] | undefined;
}

/** The parts of the relay that a guest's messages reach. */
export interface RelayParts {
  roster: Roster;
  chat: ChatRoom;
  toGame(event: LinkEvent): void;
  programs: Programs;
  nowMs(): number;
}

/** Answers the messages of one guest who has been let in, or passes them on to the game. */
export class GuestLine {
  private readonly syncs = new TokenBucket(SYNCS_IN_A_ROW, SYNCS_PER_SECOND);
  private readonly fetched = new TokenBucket(2 * MAX_PROGRAM_BYTES, 4 * MB);

  constructor(
    readonly socket: Connection,
    private readonly id: number,
    private readonly connection: number,
    readonly runsCode: boolean,
    private readonly relay: RelayParts,
  ) {
    socket.onMessage = (value) => {
      const message = parse(GuestMessageSchema, value);
      return message !== undefined && this.take(message);
    };
    socket.onSilence = (isSilent) => relay.roster.put({ ...this.member, isSilent });
    socket.onCongestion = (congested) => relay.toGame({ type: "congested", connection, congested });
  }

  private get member(): Member {
    return this.relay.roster.members.get(this.id)!;
  }

  /** False if the guest misbehaves. */
  private take(message: GuestMessage): boolean {
    const { socket, connection, relay } = this;
    switch (message.type) {
      case "ping":
        socket.send(PONG);
        this.noteRoundTrip(message.ms ?? 0);
        return true;
      case "chat": {
        const answer = relay.chat.say(this.member, message, relay.nowMs());
        if (answer) socket.sendJson(answer);
        return true;
      }
      case "want": {
        const parts = relay.programs.parts(message)?.map(packToWire);
        const bytes = parts?.reduce((sum, { length }) => sum + length, 0) ?? Infinity;
        if (!this.fetched.take(relay.nowMs(), bytes)) return false;
        for (const part of parts!) socket.send(part);
        return true;
      }
      case "sync":
        if (!this.syncs.take(relay.nowMs())) return false;
        if (message.program === undefined && !relay.roster.hasFramesFor(this.id)) {
          socket.refuse("framesFull");
          return true;
        }
        if (message.program !== this.member.program)
          relay.roster.put({ ...this.member, program: message.program, lagMs: undefined });
    }
    relay.toGame({ type: "guest", connection, message });
    return true;
  }

  private noteRoundTrip(ms: number): void {
    const { member } = this;
    const lags = member.program === undefined && ms > (member.lagMs ? RECOVERED_MS : LAGGING_MS);
    if (lags !== Boolean(member.lagMs))
      this.relay.roster.put({ ...member, lagMs: lags ? ms : undefined });
  }
}
