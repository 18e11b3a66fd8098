import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { MB } from "../../protocol/limits";
import type { LinkEvent } from "../../protocol/link-messages";
import { missingBytes, readBatch } from "../batch";

/** A game that leaves this much unread has hung, or stands at a breakpoint. */
const MAX_UNREAD_BYTES = MB;

interface LinkHooks {
  /** A game process has connected, or has caught up after missing events. It needs the whole roster again. */
  onConnect(): void;
  onMessage(connection: number, bytes: Uint8Array): void;
  onLost(): void;
  /** How long events may wait for others. */
  batchMs(): number;
}

/** Removes what a link has on disk. A relay that is killed cannot do so itself. */
export function removeLink(path: string): void {
  if (process.platform !== "win32") rmSync(dirname(path), { recursive: true, force: true });
}

/** The relay's end of its link to the game process, which may die and be replaced. */
export class GameLink {
  /** Only this user can enter the folder, and a pipe's name cannot be guessed. */
  readonly path =
    process.platform === "win32"
      ? `\\\\.\\pipe\\framepull-${randomBytes(16).toString("hex")}`
      : join(mkdtempSync(join(tmpdir(), "framepull-")), "link");
  private readonly server = createServer((socket) => this.attach(socket));
  private socket: Socket | undefined;
  private events: LinkEvent[] = [];
  private overflowed = false;

  constructor(private readonly hooks: LinkHooks) {}

  async open(): Promise<void> {
    await once(this.server.listen(this.path), "listening");
  }

  /** Events that no game is there to read are dropped, and made up for by `onConnect`. */
  send(event: LinkEvent): void {
    if (!this.socket || this.overflowed || this.events.push(event) > 1) return;
    const waitMs = this.hooks.batchMs();
    if (waitMs < 1) setImmediate(() => this.flush());
    else setTimeout(() => this.flush(), waitMs);
  }

  close(): void {
    this.server.close();
    this.socket?.destroy();
    removeLink(this.path);
  }

  private flush(): void {
    const { socket } = this;
    const events = this.events.splice(0);
    if (!socket || events.length === 0) return;
    socket.write(`${JSON.stringify(events)}\n`);
    if (socket.writableLength < MAX_UNREAD_BYTES) return;
    this.overflowed = true;
    socket.once("drain", () => this.refresh(socket));
  }

  private attach(socket: Socket): void {
    this.socket?.destroy();
    let [unread, missing]: [Buffer[], number] = [[], 0];
    socket.on("data", (chunk) => {
      unread.push(chunk);
      // A game's assets come in hundreds of chunks, which are joined only once.
      if ((missing -= chunk.length) > 0) return;
      const bytes = unread.length > 1 ? Buffer.concat(unread) : chunk;
      const rest = bytes.subarray(readBatch(bytes, this.hooks.onMessage));
      [unread, missing] = [rest.length > 0 ? [rest] : [], missingBytes(rest)];
    });
    socket.on("error", () => socket.destroy());
    socket.on("close", () => {
      if (this.socket !== socket) return;
      this.socket = undefined;
      this.hooks.onLost();
    });
    this.refresh(socket);
  }

  private refresh(socket: Socket): void {
    this.socket = socket;
    this.events = [];
    this.overflowed = false;
    this.hooks.onConnect();
  }
}
