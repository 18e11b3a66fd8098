import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Hello } from "../../protocol/guest-messages";
import { MAX_FRAME_GUESTS, MAX_NOTED_TOKENS, MAX_WATCHERS, REJOIN_MS } from "../../protocol/limits";
import { LOADING, type GameInfo, type LinkEvent, type Member } from "../../protocol/link-messages";
import type { Refusal } from "../../protocol/relay-messages";
import type { RosterNotes } from "../../protocol/room-messages";
import { newCode } from "./match-code";
import { uniqueName } from "./user-text";

/** Guests who have left are remembered, so that they get their id and their score back. */
const TOKENS_KEPT = 5000;
/** 130 bits. */
const TOKEN_LENGTH = 26;
/** The id of the host who began the match. */
const FIRST_ID = 1;

const hashOf = (token: string = ""): string => bytesToHex(sha256(utf8ToBytes(token))).slice(0, 32);

/** Who is in a match, and who may come in. */
export class Roster {
  readonly members = new Map<number, Member>();
  /** Each guest's id by the hash of their token, or "removed". The least recently used comes first. */
  private readonly tokens = new Map<string, number | "removed">();
  /** The hashes of the tokens that need no current code. Their owners were in or cut off when the code last changed, or have come since. */
  private trusted = new Set<string>();
  private readonly droppedAtMs = new Map<number, number>();
  /** The guests whose connection broke and who are not back yet, with the name that each asked for and the highest id at that time. */
  private readonly cutOff = new Map<number, { wantedName?: string; lastId: number }>();
  /** The name that each guest asked for. They keep the one that they got until they ask for another. */
  private readonly wantedNames = new Map<number, string>();
  private lastId = FIRST_ID;

  constructor(private readonly onChange: (event: LinkEvent, news: string | undefined) => void) {}

  /** The person at the host's own screen, if there is one. */
  get host(): Member | undefined {
    return this.all.find(({ role }) => role === "host");
  }

  /** What a guest needs in order to take over the match. With a token's hash, nobody can take its owner's place. */
  get notes(): RosterNotes {
    const isIn = ([, id]: [string, unknown]): number => Number(this.members.has(Number(id)));
    const tokens = [...this.tokens].sort((a, b) => isIn(a) - isIn(b)).slice(-MAX_NOTED_TOKENS);
    return {
      members: this.all.map(({ id, name, role }) => ({ id, name, role })),
      tokens: tokens.map(([hash, id]) => [hash, id, this.trusted.has(hash)]),
      lastId: this.lastId,
    };
  }

  /** Begins a match with this person as its host. Returns their token, for when they come back as a guest. */
  seatHost(name: string): string {
    const token = newCode(TOKEN_LENGTH);
    this.members.set(FIRST_ID, { id: FIRST_ID, name: this.freeName(name), role: "host" });
    this.remember(token, FIRST_ID);
    return token;
  }

  /** Goes on from the notes of the last host, with the member `hostId` as the new one. All the guests are expected back. */
  inherit({ members, tokens, lastId }: RosterNotes, hostId: number, nowMs: number): void {
    this.lastId = lastId;
    for (const [hash, id, isTrusted] of tokens) {
      this.tokens.set(hash, id);
      if (isTrusted) this.trusted.add(hash);
    }
    for (const { id, name, role } of members) {
      if (role === "watcher") this.cutOff.set(id, { lastId });
      else if (id === hostId) this.members.set(id, { id, name, role: "host" });
      else if (role === "bot") this.members.set(id, { id, name, role });
      else {
        this.members.set(id, { id, name, role: "player" });
        this.drop(id, nowMs, true);
      }
    }
  }

  get all(): Member[] {
    return [...this.members.values()];
  }

  /** The member whose token this is, if they are in the match. */
  ownerOf(token: string | undefined): Member | undefined {
    return this.members.get(Number(this.tokens.get(hashOf(token))));
  }

  /** Gives a guest their old place, or a new one. With `isTaken`, their token's owner is still connected, as in another tab. */
  admit(
    hello: Hello,
    game: GameInfo,
    {
      connection,
      isEarlierCode,
      isTaken,
    }: { connection: number; isEarlierCode: boolean; isTaken: boolean },
  ): Refusal | { member: Member; token: string } {
    const known = this.tokens.get(hashOf(hello.token));
    if (isEarlierCode && known === "removed") return "removed";
    if (isEarlierCode && (isTaken || !this.trusted.has(hashOf(hello.token)))) return "code";
    const id = typeof known === "number" && !isTaken ? known : this.lastId + 1;

    const others = this.all.filter((member) => member.id !== id);
    const program = hello.runsCode && game.netcode !== "frames" ? LOADING : undefined;
    const needsSeat = !hello.watch && this.members.get(id)?.role !== "player" && this.isFull(game);
    const bot = needsSeat ? others.findLast(({ role }) => role === "bot") : undefined;
    if (hello.watch && others.filter(({ role }) => role === "watcher").length >= MAX_WATCHERS)
      return "watchersFull";
    if (needsSeat && !bot) return "full";
    if (program === undefined && !this.hasFramesFor(id)) return "framesFull";

    const token = id === known ? hello.token! : newCode(TOKEN_LENGTH);
    this.lastId = Math.max(this.lastId, id);
    this.remember(token, id);
    this.droppedAtMs.delete(id);
    this.cutOff.delete(id);
    const keepsName = hello.reconnecting || this.wantedNames.get(id) === hello.name;
    const name = (keepsName && this.members.get(id)?.name) || this.freeName(hello.name, others);
    this.wantedNames.set(id, hello.name);
    if (bot) this.remove(bot.id, `made room for ${name}`);
    return {
      member: { id, name, role: hello.watch ? "watcher" : "player", connection, program },
      token,
    };
  }

  /** Whether the host can draw one more guest's pictures. One whose connection is down takes none. */
  hasFramesFor(id: number): boolean {
    const takesFrames = (member: Member): boolean =>
      member.id !== id && member.connection !== undefined && member.program === undefined;
    return this.all.filter(takesFrames).length < MAX_FRAME_GUESTS;
  }

  put(member: Member): void {
    const { id, name, role } = member;
    const isNews = this.members.get(id)?.role !== role;
    this.members.set(id, member);
    const what = {
      host: "joined",
      player: "joined",
      watcher: "is watching",
      bot: "was added, as a bot",
    }[role];
    this.onChange({ type: "member", member }, isNews ? `${name} ${what}` : undefined);
  }

  /** Returns why it cannot, if it cannot. */
  addBot(game: GameInfo): string | undefined {
    if (!game.hasBot) return `${game.title} has no bot.`;
    if (this.isFull(game)) return `The match is full: ${game.title} takes ${game.players} players.`;
    const number = this.all.filter(({ role }) => role === "bot").length + 1;
    this.put({ id: ++this.lastId, name: this.freeName(`Bot ${number}`), role: "bot" });
    return undefined;
  }

  /** A player's place is kept for a while. A watcher has none to keep. `wasCut` is false for a guest who closed their page. */
  drop(id: number, nowMs: number, wasCut: boolean): void {
    const { name, role } = this.members.get(id)!;
    if (wasCut) this.cutOff.set(id, { wantedName: this.wantedNames.get(id), lastId: this.lastId });
    if (role === "watcher") return this.remove(id);
    this.droppedAtMs.set(id, nowMs);
    this.put({ id, name, role });
  }

  expire(nowMs: number): void {
    for (const [id, sinceMs] of this.droppedAtMs) if (nowMs - sinceMs >= REJOIN_MS) this.remove(id);
  }

  /** Removes someone for good. From then on, only guests who are in the match or cut off from it get in without its new code. */
  ban(id: number): void {
    const isBot = this.members.get(id)?.role === "bot";
    const wantedName = this.wantedNames.get(id);
    this.forget(id);
    if (isBot) return;
    for (const [hash, owner] of this.tokens) if (owner === id) this.tokens.set(hash, "removed");
    // Someone whose link broke may have joined again from another device, while the first device keeps trying.
    for (const [other, cut] of this.cutOff)
      if (other === id || (cut.wantedName === wantedName && cut.lastId < id))
        this.cutOff.delete(other);
    const isExpected = (hash: string): boolean =>
      [this.members, this.cutOff].some((ids) => ids.has(Number(this.tokens.get(hash))));
    this.trusted = new Set([...this.trusted].filter(isExpected));
  }

  remove(id: number, how: string = "left"): void {
    this.forget(id, `${this.members.get(id)?.name} ${how}`);
  }

  private forget(id: number, news?: string): void {
    this.droppedAtMs.delete(id);
    this.wantedNames.delete(id);
    if (this.members.delete(id)) this.onChange({ type: "gone", id }, news);
  }

  private isFull({ players, padPlayers }: GameInfo): boolean {
    return this.all.filter(({ role }) => role !== "watcher").length >= players - padPlayers;
  }

  private freeName(wanted: string, others: Member[] = this.all): string {
    const taken = others.map(({ name }) => name);
    return uniqueName(wanted, taken);
  }

  private remember(token: string, id: number): void {
    const hash = hashOf(token);
    this.tokens.delete(hash);
    this.tokens.set(hash, id);
    this.trusted.add(hash);
    for (const [oldest, owner] of this.tokens) {
      if (this.tokens.size <= TOKENS_KEPT) break;
      if (owner !== "removed" && this.members.has(owner)) continue;
      this.tokens.delete(oldest);
      this.trusted.delete(oldest);
      this.cutOff.delete(Number(owner));
    }
  }
}
