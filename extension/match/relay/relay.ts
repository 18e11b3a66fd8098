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
import { RELAY_ADDRESS } from "../batch";
import { fromWire, jsonToWire } from "../wire";
import { ChatRoom } from "./chat-room";
import type { Connection } from "./connection";
import { GameLink } from "./game-link";
import { GuestLine } from "./guest-line";
import { ProgramStore } from "./program-store";
import { HOST_ID, Roster } from "./roster";
import { GuestServer, type ServerOptions } from "./server";

export interface RelayOptions extends Pick<ServerOptions, "host" | "port" | "lagMs"> {
  /** The name of the person at the host's own panel, if there is one. */
  hostName?: string;
}

const REPORT_MS = 250;
/** In a larger match, comings and goings would drown the chat. */
const MAX_ANNOUNCED_MEMBERS = 20;
/** Input waits a millisecond for every so many guests, so that the game is woken less often. */
const GUESTS_PER_BATCH_MS = 20;

/** Owns a match's sockets, roster and chat. It knows nothing of the game's rules, and outlives them. */
export class Relay {
  private readonly connections = new Map<number, GuestLine>();
  private readonly roster: Roster;
  private readonly chat: ChatRoom;
  private readonly link: GameLink;
  private readonly timer = setInterval(() => this.sweep(), REPORT_MS);
  private server: GuestServer | undefined;
  private programs!: ProgramStore;
  private game: GameInfo | undefined;
  private lastConnection = 0;
  private unreported = true;

  constructor(
    private readonly options: RelayOptions,
    private readonly report: (report: FromRelay) => void,
    private readonly nowMs: () => number = () => performance.now(),
  ) {
    this.roster = new Roster(options.hostName, (event, news) => this.rosterChanged(event, news));
    this.chat = new ChatRoom(this.roster.members, (chat) => {
      this.broadcast(chat);
      report(chat);
    });
    this.link = new GameLink({
      onConnect: () => {
        this.link.send({ type: "roster", members: this.roster.all });
        for (const [connection, { socket }] of this.connections) {
          this.link.send({ type: "congested", connection, congested: socket.congested });
        }
      },
      onMessage: (connection, bytes) => {
        if (connection === RELAY_ADDRESS) this.takeFromGame(fromWire(bytes) as FromGame);
        else this.connections.get(connection)?.socket.send(bytes);
      },
      onLost: () => this.game && this.setGame({ ...this.game, stopped: true }),
      batchMs: () => this.connections.size / GUESTS_PER_BATCH_MS,
    });
  }

  /** `runtime` is what guests run a game's code with. */
  async open(page: string, runtime: Uint8Array): Promise<void> {
    this.programs = new ProgramStore(runtime);
    await this.link.open();
    const { port, code } = (this.server = await GuestServer.open({
      ...this.options,
      page,
      nowMs: this.nowMs,
      admit: (connection, hello) => void this.admit(connection, hello),
    }));
    const host = this.roster.members.get(HOST_ID);
    this.report({ type: "open", port, code: code.current, linkPath: this.link.path, host });
  }

  execute(command: ToRelay): void {
    const { roster, report } = this;
    if (command.type === "addBot") {
      const text = this.game ? roster.addBot(this.game) : "The game has not started yet.";
      if (text) report({ type: "problem", text });
    } else if (command.type === "chat") {
      const host = roster.members.get(HOST_ID);
      const answer = host && this.chat.say(host, command, this.nowMs());
      if (answer) report(answer);
    } else if (command.type === "listen") {
      this.server!.openToNetworks().then(
        (hosts) => report({ type: "network", hosts }),
        ({ message }: Error) => report({ type: "problem", text: message }),
      );
    } else if (command.type === "remove") this.remove(command.id);
  }

  close(): void {
    clearInterval(this.timer);
    this.server?.close();
    this.chat.close();
    this.link.close();
  }

  private remove(id: number): void {
    const { name, role = "host", connection = -1 } = this.roster.members.get(id) ?? {};
    if (role === "host") return;
    this.roster.ban(id);
    this.chat.silence(id);
    this.chat.announce(`${name} was removed by the host`);
    this.connections.get(connection)?.socket.refuse("removed");
    if (role === "bot") return;
    const { code } = this.server!;
    code.change();
    this.report({ type: "code", code: code.current });
  }

  private async admit(socket: Connection, hello: Hello): Promise<void> {
    const { roster, chat, link, programs, nowMs } = this;
    const socketOf = (token: string | undefined): Connection | undefined =>
      this.connections.get(roster.ownerOf(token)?.connection ?? -1)?.socket;
    // A second tab offers the first one's token, and so does a page that has loaded again while its link was dead.
    const rival = hello.reconnecting ? undefined : socketOf(hello.token);
    const isTaken = rival !== undefined && (await rival.probe());
    if (socket.closed) return;
    if (!this.game) return socket.refuse("starting");

    const connection = ++this.lastConnection;
    const isEarlierCode = this.server!.code.judge(hello.code) !== "current";
    const outcome = roster.admit(hello, this.game, { connection, isEarlierCode, isTaken });
    if (typeof outcome === "string") return socket.refuse(outcome);
    const { member, token } = outcome;
    const replaced = socketOf(token);
    const parts = { roster, chat, link, programs, nowMs };
    this.connections.set(
      connection,
      new GuestLine(socket, member.id, connection, hello.runsCode === true, parts),
    );
    socket.onClose = (parting) => {
      this.connections.delete(connection);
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
    this.link.send(event);
    this.unreported = true;
    if (news && this.roster.members.size <= MAX_ANNOUNCED_MEMBERS) this.chat.post({ text: news });
  }

  private takeFromGame(message: FromGame): void {
    if (message.type === "game") return this.setGame(message.game);
    const { programs } = this;
    const hadOffer = programs.offer.program !== undefined;
    programs.put(message.program);
    if (!hadOffer && !message.program) return;
    const bytes = jsonToWire(programs.offer);
    for (const { socket, runsCode } of this.connections.values()) if (runsCode) socket.send(bytes);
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
    for (const { socket } of this.connections.values()) socket.send(bytes);
  }

  private sweep(): void {
    this.roster.expire(this.nowMs());
    this.chat.release(this.nowMs());
    if (!this.unreported) return;
    this.unreported = false;
    this.report({ type: "roster", members: this.roster.all, game: this.game });
  }
}
