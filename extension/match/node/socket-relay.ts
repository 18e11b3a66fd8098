import type { FromRelay, ToRelay } from "../../protocol/link-messages";
import type { Clock } from "../clock";
import { Relay } from "../relay/relay";
import { GameLink } from "./game-link";
import { ProgramStore } from "./program-store";
import { GuestServer, serverClock, type ServerOptions } from "./server";

export interface RelayOptions extends Pick<ServerOptions, "host" | "port" | "lagMs"> {
  /** The name of the person at the host's own panel, if there is one. */
  hostName?: string;
}

/** Input waits a millisecond for every so many guests, so that the game is woken less often. */
const GUESTS_PER_BATCH_MS = 20;

/** A relay in Node. Guests reach it through WebSockets, and the game process through a pipe. */
export class SocketRelay {
  readonly relay: Relay;
  private readonly link: GameLink = new GameLink({
    onConnect: () => this.relay.gameConnected(),
    onMessage: (connection, bytes) => this.relay.takeFromGame(connection, bytes),
    onLost: () => this.relay.setStopped(true),
    batchMs: () => this.relay.lines.size / GUESTS_PER_BATCH_MS,
  });
  private server: GuestServer | undefined;

  /** `runtime` is what guests run a game's code with. */
  constructor(
    private readonly options: RelayOptions,
    runtime: Uint8Array,
    private readonly report: (report: FromRelay) => void,
    private readonly clock: Clock = serverClock,
  ) {
    const programs = new ProgramStore(runtime);
    this.relay = new Relay({ clock, programs, report, toGame: (event) => this.link.send(event) });
    if (options.hostName !== undefined) this.relay.roster.seatHost(options.hostName);
  }

  async open(page: string): Promise<void> {
    const { link, clock } = this;
    const { door, roster } = this.relay;
    await link.open();
    const { port } = (this.server = await GuestServer.open({ ...this.options, page, clock, door }));
    const code = door.code.current;
    this.report({ type: "open", port, code, linkPath: link.path, host: roster.host });
  }

  execute(command: ToRelay): void {
    if (command.type !== "listen") return this.relay.execute(command);
    this.server!.openToNetworks().then(
      (hosts) => this.report({ type: "network", hosts }),
      ({ message }: Error) => this.report({ type: "problem", text: message }),
    );
  }

  close(): void {
    this.relay.close();
    this.server?.close();
    this.link.close();
  }
}
