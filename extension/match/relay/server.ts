import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import {
  HelloHeaderSchema,
  HelloSchema,
  PROTOCOL_VERSION,
  type Hello,
} from "../../protocol/guest-messages";
import { HELLO_MS, MAX_GUEST_MESSAGE_BYTES, MAX_UNAUTHENTICATED } from "../../protocol/limits";
import { parse } from "../../protocol/schemas";
import { CODE_HEADER, CODE_SUBPROTOCOL, SUBPROTOCOL } from "../invite";
import { Connection } from "./connection";
import { listen, listenOnNetworks } from "./listen";
import { MatchCode } from "./match-code";

export interface ServerOptions {
  /** The address to listen on. The default is loopback. */
  host?: string;
  port: number;
  /** The player page. */
  page: string;
  nowMs(): number;
  /** A round trip to add to each connection. */
  lagMs?: number;
  /** Gets each connection that has given the code, or one that the match has had. It must take it or refuse it. */
  admit(connection: Connection, hello: Hello): void;
}

const CHECK_MS = 250;

/** The listening port. It serves the player page, and lets through only those who have the code. */
export class GuestServer {
  readonly code = new MatchCode();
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
  private readonly admitted = new Set<Connection>();
  private readonly timer = setInterval(() => this.check(), CHECK_MS).unref();

  private constructor(private readonly options: ServerOptions) {}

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

  /** Tells everyone that it is over. */
  close(): void {
    clearInterval(this.timer);
    for (const server of this.servers) server.close();
    for (const socket of this.unauthenticated.keys()) socket.destroy();
    for (const connection of this.admitted) connection.refuse("ended");
  }

  private createServer(): Server {
    return createServer((request, response) => this.serve(request, response))
      .on("connection", (socket) => this.track(socket))
      .on("upgrade", (request, socket, head) => this.upgrade(request, socket, head))
      .on("error", () => {});
  }

  /** Past the cap the oldest goes, not the newest, so idle sockets cannot keep a guest out. */
  private track(socket: Duplex): void {
    this.unauthenticated.set(socket, this.options.nowMs());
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
      [CODE_HEADER]: this.code.judge(String(headers[CODE_HEADER])) ? "right" : "wrong",
    });
    response.end(found ? this.options.page : "Not found\n");
  }

  private upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    if (!isOwnOrigin(request) && !this.provesCode(request))
      return void socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
    this.upgrades.handleUpgrade(request, socket, head, (webSocket) => {
      const connection = new Connection(webSocket, this.options.nowMs, this.options.lagMs);
      connection.onMessage = (message) => {
        const header = parse(HelloHeaderSchema, message);
        const hello = parse(HelloSchema, message);
        if (!header) return false;
        if (!this.code.judge(header.code)) connection.refuse("code");
        else if (header.protocol !== PROTOCOL_VERSION) connection.refuse("protocol");
        else if (!hello) return false;
        else {
          this.unauthenticated.delete(socket);
          this.admitted.add(connection);
          socket.on("close", () => this.admitted.delete(connection));
          connection.onMessage = () => false;
          this.options.admit(connection, hello);
        }
        return true;
      };
    });
  }

  private provesCode({ headers }: IncomingMessage): boolean {
    const proof = (headers["sec-websocket-protocol"] ?? "")
      .split(/\s*,\s*/)
      .find((each) => each.startsWith(CODE_SUBPROTOCOL));
    return !!proof && !!this.code.judge(proof.slice(CODE_SUBPROTOCOL.length));
  }

  private check(): void {
    const nowMs = this.options.nowMs();
    for (const [socket, sinceMs] of this.unauthenticated)
      if (nowMs - sinceMs > HELLO_MS) socket.destroy();
    for (const connection of this.admitted) connection.check();
  }
}

/** Only a browser sends an Origin. Behind a proxy that changes the Host, the match's own page looks foreign too. */
function isOwnOrigin({ headers: { origin, host = "" } }: IncomingMessage): boolean {
  if (origin === undefined) return true;
  return ["http", "https"].some(
    (scheme) => origin.toLowerCase() === `${scheme}://${host.toLowerCase()}`,
  );
}
