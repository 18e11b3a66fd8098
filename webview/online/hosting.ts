import type { Parting } from "../../extension/match/relay/connection";
import { MatchCode } from "../../extension/match/relay/match-code";
import { Relay } from "../../extension/match/relay/relay";
import { Lease } from "../../extension/match/room/lease";
import { SHARED_PROGRAM, SharedPrograms } from "../../extension/match/room/shared-program";
import { MAX_ROOM_CODES } from "../../extension/protocol/limits";
import type { FromRelay, LinkEvent, ToRelay } from "../../extension/protocol/link-messages";
import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import type { Recording } from "../../extension/protocol/record";
import type { Briefing } from "../../extension/protocol/room-messages";
import type { ExportedPage } from "../export/exported-page";
import { HostedGame } from "./hosted-game";
import { LinkConnection } from "./link-connection";
import type { PeerLink } from "./peer-link";
import type { Role, RoomParts } from "./role";
import type { Delivery } from "./room";

/** A match that has been taken over waits this long for its players, so that the game never sees them as disconnected. */
const GATHER_MS = 1500;
const TAKING_OVER = "The host has left. You are taking over…";
const CANNOT_TAKE_OVER = "The host has left, and this page could not take over.";
const CUT_OFF =
  "Your guests do not answer. The match waits until it is clear that none of them has taken over.";
const NO_RELAY = "No relay answers at the moment, so nobody new can join.";

/** What a guest that takes over a match knows of it. */
export interface Inheritance extends Briefing {
  /** This page's own player. */
  ownId: number;
  /** How the last host has gone. */
  parting: Parting;
  state: Promise<Recording | undefined>;
}

/** A page's part while it hosts: it runs the same relay and the same game as the editor does, over its room's links. */
export class Hosting implements Role {
  private readonly relay: Relay;
  private readonly lease: Lease;
  private hosted: HostedGame | undefined;
  /** The links that opened before the game had started. Undefined once it has. */
  private early: PeerLink[] | undefined;
  /** The last briefing, as JSON, and the links that have it. */
  private briefed = { json: "", links: new WeakSet<PeerLink>() };
  private gathering: { ids: number[]; untilMs: number } | undefined;
  /** Why the game runs no ticks. It is empty while the game does. */
  private heldFor: string | undefined;
  private isOver = false;

  /** `start` is the host's name for a new match. `onOusted` is called if another page turns out to have taken over. */
  constructor(
    private readonly parts: RoomParts,
    private readonly page: ExportedPage,
    start: string | Inheritance,
    private readonly onOusted: (host: string, term: number) => void,
  ) {
    const { clock, room, switchboard } = parts;
    const from = typeof start === "string" ? undefined : start;
    const { roster } = (this.relay = new Relay(
      {
        clock,
        programs: new SharedPrograms(),
        toGame: (event) => this.tellGame(event),
        report: (report) => this.takeReport(report),
      },
      new MatchCode(from?.codes ?? [room.code]),
    ));
    this.lease = new Lease(
      room,
      clock.nowMs,
      from?.term ?? 0,
      from?.heirs,
      from?.parting === "cut",
    );
    this.early = [...room.links].filter(({ isCaller, isOpen }) => isOpen && !isCaller);
    room.isHost = true;
    room.on("letter", this.takeLetter);
    switchboard.accepts = () => true;
    switchboard.onCalled = (link) => (this.early ? this.early.push(link) : this.greet(link));
    if (from) void this.inherit(from);
    else {
      parts.keepToken(roster.seatHost(start as string));
      this.startGame();
    }
    this.beat();
  }

  takeFromPage(message: FromPresenter): void {
    if (message.type === "chat") this.execute(message);
    else this.hosted?.game.supervisor.receive(message);
  }

  execute(command: ToRelay): void {
    this.relay.execute(command);
    this.beat();
  }

  beat(): void {
    const { lease, relay } = this;
    for (const { id, role, program, connection } of relay.roster.all) {
      const link = this.linkOf(connection);
      if (!link) continue;
      const couldHost = role === "player" && relay.game?.netcode === "rollback";
      if (!couldHost || program === undefined) lease.forget(link.address);
      else if (program === SHARED_PROGRAM.id)
        lease.note({ id, address: link.address }, link.provenMs);
    }
    lease.beat();
    for (const link of this.parts.room.links) link.ping();
    this.hold();
    this.brief();
    this.show();
  }

  /** A rollback match goes to the first in line. Any other ends. */
  leave(parting: "left" | "closed", handsOver: boolean = true): void {
    if (this.isOver) return;
    this.beat();
    const { term, successor } = this.lease;
    const heir = handsOver ? successor : undefined;
    // A host that may have been replaced has nothing to say of the match.
    if (!this.lease.isSure) this.cutLinks();
    else this.parts.room.post({ type: "leaving", term, heir, parting });
    this.stop();
  }

  private async inherit({
    roster: notes,
    ownId,
    parting,
    heirs,
    codes,
    state,
  }: Inheritance): Promise<void> {
    const { clock, room, end } = this.parts;
    const { roster } = this.relay;
    this.lease.announce();
    room.listenTo(codes);
    roster.inherit(notes, ownId, clock.nowMs());
    const last = notes.members.find(({ role }) => role === "host");
    if (last && parting === "left") roster.remove(last.id);
    this.gathering = { ids: heirs.map(({ id }) => id), untilMs: clock.nowMs() + GATHER_MS };
    const inherited = await state;
    if (this.isOver) return;
    if (!inherited || !roster.host) return end(CANNOT_TAKE_OVER);
    this.startGame(inherited);
  }

  private startGame(inherited?: Recording): void {
    const { relay, parts } = this;
    this.hosted = new HostedGame(this.page, { host: relay.roster.host, inherited }, relay, () => {
      this.heldFor = undefined;
      this.hold();
      relay.gameConnected();
    });
    this.hosted.game.supervisor
      .on("present", (message) => {
        parts.present(message);
        if (message.type !== "status" || !message.fault || relay.game) return;
        // The game has not even started. The next heir may do better, and a guest that calls is told.
        if (inherited) parts.end(CANNOT_TAKE_OVER);
        else this.greetEarly();
      })
      .on("delegate", (message) => parts.present(message as never))
      .on("end", () => {
        this.leave("left", false);
        parts.end("The game has ended.");
      });
  }

  private readonly takeLetter = (...[letter, from, code]: Delivery): void => {
    if (!this.lease.take(letter, code === this.parts.room.code ? undefined : code)) return;
    this.cutLinks();
    this.stop();
    this.onOusted(from, (letter as { term: number }).term);
  };

  private tellGame(event: LinkEvent): void {
    this.hosted?.send(event);
    if (event.type !== "member" || !this.hosted) return;
    this.hold();
    // A guest's card closes at its first briefing, which so must come before its first picture.
    const link = this.linkOf(event.member.connection);
    if (link && !this.briefed.links.has(link)) this.brief();
  }

  private takeReport(report: FromRelay): void {
    const { room, present } = this.parts;
    if (report.type === "chat") present(report);
    else if (report.type === "problem") present({ type: "chat", lines: [{ text: report.text }] });
    else if (report.type === "code") room.listenTo(this.codes);
    else if (report.type === "roster" && report.game) this.greetEarly();
  }

  private greetEarly(): void {
    for (const link of this.early ?? []) this.greet(link);
    this.early = undefined;
  }

  private get codes(): string[] {
    return this.relay.door.code.all.slice(-MAX_ROOM_CODES);
  }

  private linkOf(connection: number | undefined): PeerLink | undefined {
    return (this.relay.lines.get(connection!)?.socket as LinkConnection | undefined)?.link;
  }

  private greet(link: PeerLink): void {
    if (link.isClosed) return;
    link.on("close", (parting) => parting === "cut" || this.lease.forget(link.address));
    link.ping();
    new LinkConnection(link, this.parts.clock, this.relay.door);
  }

  private hold(): void {
    const { gathering, relay, parts } = this;
    const isBack = (id: number): boolean =>
      relay.roster.members.get(id)?.program === SHARED_PROGRAM.id;
    if (
      gathering &&
      relay.game &&
      (gathering.ids.every(isBack) || parts.clock.nowMs() > gathering.untilMs)
    ) {
      this.gathering = undefined;
      relay.chat.announce(`${relay.roster.host!.name} is now the host`);
    }
    const text = this.gathering ? TAKING_OVER : this.lease.isSure ? "" : CUT_OFF;
    if (text === this.heldFor) return;
    this.heldFor = text;
    this.hosted?.send({ type: "hold", isHeld: text !== "" });
    parts.present({ type: "match", phase: text ? "waiting" : "hosting", text, watching: false });
  }

  private brief(): void {
    const { relay, lease, codes } = this;
    const { term, heirs } = lease;
    const { notes } = relay.roster;
    const roster = relay.game?.netcode === "rollback" ? notes : { ...notes, tokens: [] };
    const briefing: Briefing = { term, codes, roster, heirs };
    const json = JSON.stringify(briefing);
    if (json !== this.briefed.json) this.briefed = { json, links: new WeakSet() };
    for (const connection of relay.lines.keys()) {
      const link = this.linkOf(connection)!;
      if (!this.briefed.links.has(link)) link.sendJson("briefing", briefing);
      this.briefed.links.add(link);
    }
  }

  private show(): void {
    const { roster, game, door } = this.relay;
    this.parts.show({
      code: door.code.current,
      isHost: true,
      members: roster.all.map(({ id, name, role, connection, isSilent }) => {
        const isAway = role === "player" && (connection === undefined || isSilent);
        return { id, name, role, isOwn: role === "host", isAway };
      }),
      mayAddBot: !!game?.hasBot,
      note: this.parts.room.hasNoRelay ? NO_RELAY : "",
    });
  }

  private cutLinks(): void {
    for (const link of this.parts.room.links) link.terminate();
  }

  private stop(): void {
    const { room } = this.parts;
    this.isOver = true;
    room.isHost = false;
    room.off("letter", this.takeLetter);
    this.relay.close();
    this.hosted?.game.dispose();
  }
}
