import { randomBytes } from "node:crypto";
import type { Hello } from "../../protocol/guest-messages";
import { MAX_FRAME_GUESTS, MAX_WATCHERS, REJOIN_MS } from "../../protocol/limits";
import type { GameInfo, LinkEvent, Member } from "../../protocol/link-messages";
import type { Refusal } from "../../protocol/relay-messages";
import { uniqueName } from "./user-text";

/** Those who have left are remembered, so that they get their id and their score back. */
const TOKENS_KEPT = 5000;

export const HOST_ID = 1;

/** Who is in a match, and who may come in. */
export class Roster {
  readonly members = new Map<number, Member>();
  /** Each guest's id by their token, or "removed". The least recently used comes first. */
  private readonly tokens = new Map<string, number | "removed">();
  private readonly droppedAtMs = new Map<number, number>();
  private lastId = HOST_ID;

  /** `hostName` is that of the person at the host's own panel, if there is one. */
  constructor(
    hostName: string | undefined,
    private readonly onChange: (event: LinkEvent, before?: Member) => void,
  ) {
    if (hostName === undefined) return;
    this.members.set(HOST_ID, { id: HOST_ID, name: this.freeName(hostName), role: "host" });
  }

  get all(): Member[] {
    return [...this.members.values()];
  }

  /** Gives a guest their old place, or a new one. */
  admit(
    hello: Hello,
    game: GameInfo,
    connection: number,
  ): Refusal | { member: Member; token: string } {
    const known = this.tokens.get(hello.token ?? "");
    if (known === "removed") return "removed";
    // A second tab or window offers the same token, and is someone else while the first is there.
    const inUse = this.members.get(known ?? -1)?.connection !== undefined && !hello.reconnecting;
    const id = known !== undefined && !inUse ? known : this.lastId + 1;

    const count = (test: (member: Member) => boolean): number =>
      this.all.filter((member) => member.id !== id && test(member)).length;
    const views = game.fingerprint !== undefined && (hello.games ?? []).includes(game.fingerprint);
    const role = hello.watch ? "watcher" : "player";
    const holdsPlace = this.members.get(id)?.role === "player";
    if (hello.watch && count((m) => m.role === "watcher") >= MAX_WATCHERS) return "watchersFull";
    if (
      !hello.watch &&
      !holdsPlace &&
      count((m) => m.role !== "watcher") >= game.players - game.padPlayers
    )
      return "full";
    // A dropped guest's place among the frame guests is kept too.
    if (!views && count((m) => m.views === false) >= MAX_FRAME_GUESTS) return "framesFull";

    const token = id === known ? hello.token! : randomBytes(16).toString("base64url");
    this.lastId = Math.max(this.lastId, id);
    this.remember(token, id);
    this.droppedAtMs.delete(id);
    const name = this.members.get(id)?.name ?? this.freeName(hello.name);
    return { member: { id, name, role, connection, views }, token };
  }

  put(member: Member): void {
    const before = this.members.get(member.id);
    this.members.set(member.id, member);
    this.onChange({ type: "member", member }, before);
  }

  /** Returns why it cannot, if it cannot. */
  addBot(game: GameInfo): string | undefined {
    if (!game.hasBot) return `${game.title} has no bot.`;
    if (
      this.all.filter(({ role }) => role !== "watcher").length >=
      game.players - game.padPlayers
    ) {
      return `The match is full: ${game.title} takes ${game.players} players.`;
    }
    const number = this.all.filter(({ role }) => role === "bot").length + 1;
    this.put({ id: ++this.lastId, name: this.freeName(`Bot ${number}`), role: "bot" });
    return undefined;
  }

  /** A player's place is kept for a while. A watcher has none to keep. */
  drop(id: number, nowMs: number): void {
    const { name, role, views } = this.members.get(id)!;
    if (role === "watcher") return this.remove(id);
    this.droppedAtMs.set(id, nowMs);
    this.put({ id, name, role, views });
  }

  expire(nowMs: number): void {
    for (const [id, sinceMs] of this.droppedAtMs) if (nowMs - sinceMs >= REJOIN_MS) this.remove(id);
  }

  /** Keeps a guest's page or editor from coming back by itself. */
  ban(id: number): void {
    for (const [token, owner] of this.tokens) if (owner === id) this.tokens.set(token, "removed");
  }

  remove(id: number): void {
    const before = this.members.get(id);
    this.droppedAtMs.delete(id);
    if (this.members.delete(id)) this.onChange({ type: "gone", id }, before);
  }

  private freeName(wanted: string): string {
    const taken = this.all.map(({ name }) => name);
    return uniqueName(wanted, taken);
  }

  private remember(token: string, id: number): void {
    this.tokens.delete(token);
    this.tokens.set(token, id);
    for (const [oldest, owner] of this.tokens) {
      if (this.tokens.size <= TOKENS_KEPT) break;
      if (owner === "removed" || !this.members.has(owner)) this.tokens.delete(oldest);
    }
  }
}
