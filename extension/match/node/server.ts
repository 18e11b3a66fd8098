import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer, type WebSocket } from "ws";
import { HELLO_MS, MAX_GUEST_MESSAGE_BYTES, MAX_UNAUTHENTICATED } from "../../protocol/limits";
import { clockOf, every, type Clock } from "../clock";
import { CODE_HEADER, CODE_SUBPROTOCOL, SUBPROTOCOL } from "../invite";
import { Connection, type Socket } from "../relay/connection";
import type { Door } from "../relay/door";
import { NORMAL_CLOSURE } from "../wire";
import { listen, listenOnNetworks } from "./listen";

export interface ServerOptions {
  /** The address to listen on. The default is loopback. */
  host?: string;
  port: number;
  /** The player page. */
  page: string;
  clock: Clock;
  /** A round trip to add to each connection. */
  lagMs?: number;
  door: Door;
}

const CHECK_MS = 250;
/** The code with which a browser closes the sockets of a page that is closed or loaded again. */
const GOING_AWAY = 1001;

/** Its timers keep no process alive, since the listening port does that. */
export const serverClock = clockOf(
  (call, ms) => setTimeout(call, ms).unref(),
  clearTimeout,
  performance,
);

/** The listening port. It serves the player page, and brings each WebSocket to the door. */
export class GuestServer {
  port = 0;
  private servers: Server[] = [];
  private readonly upgrades = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    // Each Connection answers pings within its rate limit. ws would end a flood of them as if the link had broken, and the flooder's seat would be kept.
    autoPong: false,
    maxPayload: MAX_GUEST_MESSAGE_BYTES,
    handleProtocols: (offered) => offered.has(SUBPROTOCOL) && SUBPROTOCOL,
  });
  /** Sockets that have not given the code, oldest first, with the time at which they came. */
  private readonly unauthenticated = new Map<Duplex, number>();
  private readonly stopChecking: () => void;

  private constructor(private readonly options: ServerOptions) {
    this.stopChecking = every(options.clock, CHECK_MS, () => this.check());
  }

  static async open(options: ServerOptions): Promise<GuestServer> {
    const server = new GuestServer(options);
    const { servers, port } = await listen(() => server.createServer(), options.host, options.port);
    return Object.assign(server, { servers, port });
  }

  /** Listens on the machine's networks too, and resolves with its addresses there, best first. */
  async openToNetworks(): Promise<string[]> {
    const { servers, hosts } = await listenOnNetworks(() => this.createServer(), this.port);
    this.servers.push(...servers);
    return hosts;
  }

  /** The guests who are in stay connected until the door is closed. */
  close(): void {
    this.stopChecking();
    for (const server of this.servers) server.close();
    for (const socket of this.unauthenticated.keys()) socket.destroy();
  }

  private createServer(): Server {
    return createServer((request, response) => this.serve(request, response))
      .on("connection", (socket) => this.track(socket))
      .on("upgrade", (request, socket, head) => this.upgrade(request, socket, head))
      .on("error", () => {});
  }

  /** Past the cap the oldest goes, not the newest, so idle sockets cannot keep a guest out. */
  private track(socket: Duplex): void {
    this.unauthenticated.set(socket, this.options.clock.nowMs());
    socket
      .on("error", () => socket.destroy())
      .on("close", () => this.unauthenticated.delete(socket));
    if (this.unauthenticated.size <= MAX_UNAUTHENTICATED) return;
    const [oldest] = this.unauthenticated.keys();
    this.unauthenticated.delete(oldest);
    oldest.destroy();
  }

  private serve({ method, url = "", headers }: IncomingMessage, response: ServerResponse): void {
    // One request for each connection, so that a pipeline of them cannot pile up pages.
    if (response.socket === null) return void response.req.socket.destroy();
    // A proxy may keep its prefix, so the page is at any path that does not name a file.
    const found = (method === "GET" || method === "HEAD") && !/\.\w+$/.test(url.split("?")[0]);
    response.writeHead(found ? 200 : 404, {
      "Content-Type": `text/${found ? "html" : "plain"}; charset=utf-8`,
      "Cache-Control": "no-store",
      "Referrer-Policy": "no-referrer",
      "X-Content-Type-Options": "nosniff",
      Connection: "close",
      [CODE_HEADER]: this.options.door.code.judge(String(headers[CODE_HEADER])) ? "right" : "wrong",
    });
    response.end(found ? this.options.page : "Not found\n");
  }

  private upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    if (!isOwnOrigin(request) && !this.provesCode(request))
      return void socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
    this.upgrades.handleUpgrade(request, socket, head, (webSocket) => {
      const { door, clock, lagMs } = this.options;
      door.greet(connectionOver(webSocket, clock, lagMs), () =>
        this.unauthenticated.delete(socket),
      );
    });
  }

  private provesCode({ headers }: IncomingMessage): boolean {
    const proof = (headers["sec-websocket-protocol"] ?? "")
      .split(/\s*,\s*/)
      .find((each) => each.startsWith(CODE_SUBPROTOCOL));
    return !!proof && !!this.options.door.code.judge(proof.slice(CODE_SUBPROTOCOL.length));
  }

  private check(): void {
    const nowMs = this.options.clock.nowMs();
    for (const [socket, sinceMs] of this.unauthenticated)
      if (nowMs - sinceMs > HELLO_MS) socket.destroy();
  }
}

function connectionOver(webSocket: WebSocket, clock: Clock, lagMs?: number): Connection {
  const socket: Socket = {
    get bufferedAmount() {
      return webSocket.bufferedAmount;
    },
    // Bytes that have to wait would keep alive the whole batch that they are a part of.
    send: (bytes) => webSocket.send(webSocket.bufferedAmount > 0 ? new Uint8Array(bytes) : bytes),
    ping: () => webSocket.ping(),
    close(stopsReading) {
      webSocket.close(NORMAL_CLOSURE);
      if (stopsReading) webSocket.pause();
    },
    terminate: () => webSocket.terminate(),
  };
  const connection = new Connection(socket, clock, lagMs);
  webSocket
    .on("message", (data, isBinary) =>
      isBinary ? connection.refuse("misbehaved") : connection.takeText(data.toString()),
    )
    .on("ping", (data) => connection.noteActivity() && webSocket.pong(data))
    .on("pong", () => connection.takePong())
    // ws reports a broken or oversized frame as an error.
    .on("error", () => connection.refuse("misbehaved"))
    .on("close", (code) =>
      connection.end(code === NORMAL_CLOSURE ? "left" : code === GOING_AWAY ? "closed" : "cut"),
    );
  return connection;
}

/** Only a browser sends an Origin. Behind a proxy that changes the Host, the match's own page looks foreign too. */
function isOwnOrigin({ headers: { origin, host = "" } }: IncomingMessage): boolean {
  if (origin === undefined) return true;
  return ["http", "https"].some(
    (scheme) => origin.toLowerCase() === `${scheme}://${host.toLowerCase()}`,
  );
}
