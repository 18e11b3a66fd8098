import { version } from "../../../package.json";
import { GuestMessageSchema, type Hello } from "../../protocol/guest-messages";
import type { FromRelay, GameInfo, LinkEvent, Member, ToRelay } from "../../protocol/link-messages";
import type { RelayMessage } from "../../protocol/relay-messages";
import { parse } from "../../protocol/schemas";
import { TokenBucket } from "../../runtime/token-bucket";
import { RELAY_ADDRESS } from "../batch";
import { fromWire, jsonToWire } from "../wire";
import { ChatRoom } from "./chat-room";
import type { Connection } from "./connection";
import { GameLink } from "./game-link";
import { HOST_ID, Roster } from "./roster";
import { GuestServer, type ServerOptions } from "./server";

export interface RelayOptions extends Pick<ServerOptions, "host" | "port"> {
  /** The name of the person at the host's own panel, if there is one. */
  hostName?: string;
}

const REPORT_MS = 250;
/** In a larger match, comings and goings would drown the chat. */
const MAX_ANNOUNCED_MEMBERS = 20;
/** Input waits a millisecond for every so many guests, so that the game is woken less often. */
const GUESTS_PER_BATCH_MS = 20;
/** Each `ready` from a guest costs the game a whole picture, or a whole view. */
const READIES_PER_SECOND = 2;

/** Owns a match's sockets, roster and chat. It knows nothing of the game's rules, and outlives them. */
export class Relay {
  private readonly connections = new Map<number, Connection>();
  private readonly roster: Roster;
  private readonly chat: ChatRoom;
  private readonly link: GameLink;
  private readonly timer = setInterval(() => this.sweep(), REPORT_MS);
  private server: GuestServer | undefined;
  private game: GameInfo | undefined;
  private lastConnection = 0;
  private unreported = true;

  constructor(
    private readonly options: RelayOptions,
    private readonly report: (report: FromRelay) => void,
    private readonly nowMs: () => number = () => performance.now(),
  ) {
    this.roster = new Roster(options.hostName, (event, before) =>
      this.rosterChanged(event, before),
    );
    this.chat = new ChatRoom(this.roster.members, (chat) => {
      this.broadcast(chat);
      report(chat);
    });
    this.link = new GameLink({
      onConnect: () => {
        this.link.send({ type: "roster", members: this.roster.all });
        for (const [connection, { congested }] of this.connections) {
          this.link.send({ type: "congested", connection, congested });
        }
      },
      onMessage: (connection, bytes) => {
        if (connection === RELAY_ADDRESS) this.setGame(fromWire(bytes) as GameInfo);
        else this.connections.get(connection)?.send(bytes);
      },
      onLost: () => this.game && this.setGame({ ...this.game, stopped: true }),
      batchMs: () => this.connections.size / GUESTS_PER_BATCH_MS,
    });
  }

  async open(page: string): Promise<void> {
    await this.link.open();
    const { port, code } = (this.server = await GuestServer.open({
      ...this.options,
      page,
      nowMs: this.nowMs,
      admit: (connection, hello) => this.admit(connection, hello),
    }));
    const host = this.roster.members.get(HOST_ID);
    this.report({ type: "open", port, code, linkPath: this.link.path, host });
  }

  execute(command: ToRelay): void {
    const { roster } = this;
    if (command.type === "addBot") {
      const text = this.game ? roster.addBot(this.game) : "The game has not started yet.";
      if (text) this.report({ type: "problem", text });
    } else if (command.type === "chat") {
      const host = roster.members.get(HOST_ID);
      const answer = host && this.chat.say(host, command.text, this.nowMs());
      if (answer) this.report(answer);
    } else if (command.type === "remove" && command.id !== HOST_ID) {
      roster.ban(command.id);
      this.connections.get(roster.members.get(command.id)?.connection ?? -1)?.refuse("removed");
      roster.remove(command.id);
    }
  }

  close(): void {
    clearInterval(this.timer);
    this.server?.close();
    this.chat.close();
    this.link.close();
  }

  private admit(socket: Connection, hello: Hello): void {
    const { game, roster } = this;
    const connection = ++this.lastConnection;
    const outcome = game ? roster.admit(hello, game, connection) : "starting";
    if (typeof outcome === "string") return socket.refuse(outcome);
    const { member, token } = outcome;
    const replaced = this.connections.get(roster.members.get(member.id)?.connection ?? -1);
    this.connections.set(connection, socket);
    const { name, views = false } = member;
    socket.sendJson({ type: "welcome", name, token, game: game?.fingerprint, views, version });
    if (game?.stopped) socket.sendJson({ type: "standing", standing: true });
    roster.put(member);
    replaced?.refuse("replaced");

    const readies = new TokenBucket(5 * READIES_PER_SECOND, READIES_PER_SECOND);
    socket.onMessage = (value) => {
      const message = parse(GuestMessageSchema, value);
      if (!message || (message.type === "ready" && !readies.take(this.nowMs()))) return false;
      if (message.type === "ping") socket.send(PONG);
      else if (message.type === "chat") {
        const answer = this.chat.say(member, message.text, this.nowMs());
        if (answer) socket.sendJson(answer);
      } else this.link.send({ type: "guest", connection, message });
      return true;
    };
    socket.onCongestion = (congested) =>
      this.link.send({ type: "congested", connection, congested });
    socket.onClose = (isFinal) => {
      this.connections.delete(connection);
      if (roster.members.get(member.id)?.connection !== connection) return;
      if (isFinal) roster.remove(member.id);
      else roster.drop(member.id, this.nowMs());
    };
  }

  private rosterChanged(event: LinkEvent, before: Member | undefined): void {
    this.link.send(event);
    this.unreported = true;
    const { name, role } = event.type === "member" ? event.member : before!;
    const isNews = event.type === "gone" || before?.role !== role;
    if (!isNews || role === "bot" || this.roster.members.size > MAX_ANNOUNCED_MEMBERS) return;
    const what = event.type === "gone" ? "left" : role === "watcher" ? "is watching" : "joined";
    this.chat.post({ text: `${name} ${what}` });
  }

  private setGame(game: GameInfo): void {
    const { stopped } = game;
    if (stopped !== this.game?.stopped) this.broadcast({ type: "standing", standing: stopped });
    this.game = game;
    this.unreported = true;
    this.sweep();
  }

  private broadcast(message: RelayMessage): void {
    const bytes = jsonToWire(message);
    for (const socket of this.connections.values()) socket.send(bytes);
  }

  private sweep(): void {
    this.roster.expire(this.nowMs());
    if (!this.unreported) return;
    this.unreported = false;
    this.report({ type: "roster", members: this.roster.all, game: this.game });
  }
}

const PONG = jsonToWire({ type: "pong" });
