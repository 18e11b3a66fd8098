import { version } from "../../../package.json";
import type { Hello } from "../../protocol/guest-messages";
import type {
  FromGame,
  FromRelay,
  GameInfo,
  LinkEvent,
  ToRelay,
} from "../../protocol/link-messages";
import type { RelayMessage } from "../../protocol/relay-messages";
import type { GameProgram } from "../../protocol/sandbox-messages";
import { RELAY_ADDRESS } from "../batch";
import { every, type Clock } from "../clock";
import { fromWire, jsonToWire } from "../wire";
import { ChatRoom } from "./chat-room";
import type { Connection } from "./connection";
import { Door } from "./door";
import { GuestLine, type Programs } from "./guest-line";
import { MatchCode } from "./match-code";
import { Roster } from "./roster";

/** All that differs between the places where a relay lives: a process of its own, and an exported page. */
export interface RelayPlatform {
  clock: Clock;
  programs: Programs;
  toGame(event: LinkEvent): void;
  /** Tells whoever hosts the match. */
  report(report: FromRelay): void;
}

const REPORT_MS = 250;
/** In a larger match, comings and goings would drown the chat. */
const MAX_ANNOUNCED_MEMBERS = 20;

/** Owns a match's connections, roster and chat. It knows nothing of the game's rules, and outlives them. */
export class Relay {
  /** The guests who are in, by the number of their connection. */
  readonly lines = new Map<number, GuestLine>();
  readonly roster = new Roster((event, news) => this.rosterChanged(event, news));
  readonly door: Door;
  readonly chat: ChatRoom;
  game: GameInfo | undefined;
  private readonly stopSweeping: () => void;
  private lastConnection = 0;
  private unreported = true;

  constructor(
    private readonly platform: RelayPlatform,
    code: MatchCode = new MatchCode(),
  ) {
    const { clock, report } = platform;
    this.door = new Door(clock, code, (connection, hello) => void this.admit(connection, hello));
    this.chat = new ChatRoom(clock, this.roster.members, (chat) => {
      this.broadcast(chat);
      report(chat);
    });
    this.stopSweeping = every(clock, REPORT_MS, () => this.sweep());
  }

  /** A game has started, or has caught up after missing events, and needs the whole roster. */
  gameConnected(): void {
    const { toGame } = this.platform;
    toGame({ type: "roster", members: this.roster.all });
    for (const [connection, { socket }] of this.lines)
      toGame({ type: "congested", connection, congested: socket.congested });
  }

  /** Takes one message of a batch. */
  takeFromGame(connection: number, bytes: Uint8Array): void {
    if (connection !== RELAY_ADDRESS) return this.lines.get(connection)?.socket.send(bytes);
    const message = fromWire(bytes) as FromGame;
    if (message.type === "game") this.setGame(message.game);
    else this.setProgram(message.program);
  }

  /** For what a game cannot say by itself: that it has died or hangs, or that a call which seemed to hang has ended. */
  setStopped(stopped: boolean): void {
    if (this.game) this.setGame({ ...this.game, stopped });
  }

  execute(command: ToRelay): void {
    const { roster } = this;
    const { report, clock } = this.platform;
    if (command.type === "addBot") {
      const text = this.game ? roster.addBot(this.game) : "The game has not started yet.";
      if (text) report({ type: "problem", text });
    } else if (command.type === "chat") {
      const answer = roster.host && this.chat.say(roster.host, command, clock.nowMs());
      if (answer) report(answer);
    } else if (command.type === "remove") this.remove(command.id);
  }

  /** Tells everyone that the match has ended. */
  close(): void {
    this.stopSweeping();
    this.door.close();
    this.chat.close();
  }

  private remove(id: number): void {
    const { name, role = "host", connection = -1 } = this.roster.members.get(id) ?? {};
    if (role === "host") return;
    this.roster.ban(id);
    this.chat.silence(id);
    this.chat.announce(`${name} was removed by the host`);
    this.lines.get(connection)?.socket.refuse("removed");
    if (role === "bot") return;
    const { code } = this.door;
    code.change();
    this.platform.report({ type: "code", code: code.current });
  }

  private async admit(socket: Connection, hello: Hello): Promise<void> {
    const { roster, chat } = this;
    const { toGame, programs } = this.platform;
    const { nowMs } = this.platform.clock;
    const socketOf = (token: string | undefined): Connection | undefined =>
      this.lines.get(roster.ownerOf(token)?.connection ?? -1)?.socket;
    // A second tab offers the first one's token, and so does a page that has loaded again while its link was dead.
    const rival = hello.reconnecting ? undefined : socketOf(hello.token);
    const isHosts = roster.ownerOf(hello.token)?.role === "host";
    const isTaken = isHosts || (rival !== undefined && (await rival.probe()));
    if (socket.closed) return;
    if (!this.game) return socket.refuse("starting");

    const connection = ++this.lastConnection;
    const isEarlierCode = this.door.code.judge(hello.code) !== "current";
    const outcome = roster.admit(hello, this.game, { connection, isEarlierCode, isTaken });
    if (typeof outcome === "string") return socket.refuse(outcome);
    const { member, token } = outcome;
    const replaced = socketOf(token);
    const parts = { roster, chat, toGame, programs, nowMs };
    this.lines.set(
      connection,
      new GuestLine(socket, member.id, connection, hello.runsCode === true, parts),
    );
    socket.onClose = (parting) => {
      this.lines.delete(connection);
      if (roster.members.get(member.id)?.connection !== connection) return;
      if (parting === "left") roster.remove(member.id);
      else roster.drop(member.id, nowMs(), parting === "cut");
    };
    socket.sendJson({ type: "welcome", name: member.name, token, version });
    if (this.game.stopped) socket.sendJson({ type: "stopped", stopped: true });
    if (hello.runsCode) socket.sendJson(programs.offer);
    roster.put(member);
    replaced?.refuse("replaced");
  }

  private rosterChanged(event: LinkEvent, news: string | undefined): void {
    this.platform.toGame(event);
    this.unreported = true;
    if (news && this.roster.members.size <= MAX_ANNOUNCED_MEMBERS) this.chat.post({ text: news });
  }

  private setProgram(program: GameProgram | undefined): void {
    const { programs } = this.platform;
    const hadOffer = programs.offer.program !== undefined;
    programs.put(program);
    if (!hadOffer && !program) return;
    const bytes = jsonToWire(programs.offer);
    for (const { socket, runsCode } of this.lines.values()) if (runsCode) socket.send(bytes);
  }

  private setGame(game: GameInfo): void {
    const { stopped } = game;
    if (stopped !== this.game?.stopped) this.broadcast({ type: "stopped", stopped });
    this.game = game;
    this.unreported = true;
    this.sweep();
  }

  private broadcast(message: RelayMessage): void {
    const bytes = jsonToWire(message);
    for (const { socket } of this.lines.values()) socket.send(bytes);
  }

  private sweep(): void {
    const { clock, report } = this.platform;
    this.roster.expire(clock.nowMs());
    this.chat.release(clock.nowMs());
    if (!this.unreported) return;
    this.unreported = false;
    report({ type: "roster", members: this.roster.all, game: this.game });
  }
}
