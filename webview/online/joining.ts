import { strToU8 } from "fflate";
import { describeEnd } from "../../extension/match/guest/end-reasons";
import {
  MatchClient,
  type ClientEvent,
  type GuestSocket,
  type Identity,
  type SocketEvents,
} from "../../extension/match/guest/match-client";
import type { Route } from "../../extension/match/invite";
import { Lookout } from "../../extension/match/room/lookout";
import { formatRoomCode } from "../../extension/match/room/room-code";
import { OWN_CODE_ONLY } from "../../extension/match/room/shared-program";
import { BEAT_MS } from "../../extension/match/room/succession";
import { HELLO_MS, REJOIN_MS } from "../../extension/protocol/limits";
import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import { ANY_HOST, BriefingSchema, type Briefing } from "../../extension/protocol/room-messages";
import { parse } from "../../extension/protocol/schemas";
import type { MatchStatus } from "../../extension/protocol/status";
import type { Inheritance } from "./hosting";
import type { Role, RoomParts } from "./role";
import type { Delivery } from "./room";
import { CALL_MS } from "./switchboard";

/** A link to the heir that has failed is tried again after this long. */
const RECALL_MS = 30_000;

/** A page's part while it is a guest: it runs the same client as any guest does, over a link to the room's host. */
export class Joining implements Role {
  private readonly client: MatchClient;
  private readonly route: Route;
  private lookout: Lookout | undefined;
  private briefing: Briefing | undefined;
  /** The host that has last let this guest in, and for how long the guest has been out since. */
  private welcomedBy: string | undefined;
  private awayMs = 0;
  private statusJson = "";
  private called = { address: "", atMs: 0 };

  /** A host that has been replaced knows its `successor`. Any other guest calls whoever hosts the room. */
  constructor(
    private readonly parts: RoomParts,
    identity: Identity,
    private readonly onInherit: (inheritance: Omit<Inheritance, "state">) => void,
    successor?: { host: string; term: number },
  ) {
    const { clock, room, switchboard } = parts;
    const { code } = room;
    this.route = {
      code,
      addresses: [ANY_HOST],
      dialMs: CALL_MS + HELLO_MS,
      place: formatRoomCode(code),
    };
    this.client = new MatchClient(
      { ...clock, connect: (_address, _code, events) => this.connect(events) },
      this.route,
      identity,
      (event) => this.take(event),
      OWN_CODE_ONLY,
    );
    if (successor) this.watch(successor.host).term = successor.term;
    room.on("letter", this.takeLetter);
    switchboard.accepts = (address) => this.isHeir(room.address) && this.isHeir(address);
    switchboard.onCalled = () => {};
    this.client.connect();
  }

  /** Whether this page could take over, and so must keep its copy of the game up to date. */
  get isInLine(): boolean {
    return this.isHeir(this.parts.room.address);
  }

  takeFromPage(message: FromPresenter): void {
    this.client.takeFromPage(message);
  }

  beat(): void {
    const { client, lookout, parts, route } = this;
    // A new code costs a run of scrypt, so the host cannot make that happen any faster than this.
    parts.room.listenTo([route.code]);
    if (!client.welcome) return;
    this.awayMs = client.joined ? 0 : this.awayMs + BEAT_MS;
    if (this.awayMs > REJOIN_MS)
      return parts.end(describeEnd(parts.room.hasNoRelay ? "noRelay" : "hostGone", route.place));
    this.showStatus();
    this.callHeir();
    lookout?.beat();
  }

  leave(parting: "left" | "closed"): void {
    const { room } = this.parts;
    room.off("letter", this.takeLetter);
    for (const link of room.links) link.close(parting);
    this.client.leave();
  }

  private connect(events: SocketEvents): GuestSocket {
    const { switchboard } = this.parts;
    if (this.lookout?.isBound) {
      queueMicrotask(() => events.close("noRoom"));
      return { send() {}, close() {} };
    }
    const link = switchboard.linkTo(this.lookout?.host ?? ANY_HOST);
    const open = (): void => {
      hasOpened = true;
      if (!this.lookout) this.watch(link.address);
      events.open();
    };
    const invalid = (): void => events.message(new Uint8Array());
    let hasOpened = link.isOpen;
    const close = (): void => {
      const failure = switchboard.failures.get(link);
      // A path that has once worked may work again, but one to a new host may not exist.
      const isHopeless =
        !hasOpened &&
        failure === "noPath" &&
        link.address === this.lookout?.host &&
        link.address !== this.welcomedBy;
      if (isHopeless) this.parts.end(describeEnd(failure, this.route.place));
      else events.close(failure);
    };
    link
      .on("heard", () => this.lookout?.noteHeard())
      .on("briefing", (data) => this.takeBriefing(parse(BriefingSchema, data)) || invalid())
      .on("invalid", invalid)
      // The client is not ready for an event until this call has returned.
      .on("close", () => queueMicrotask(close))
      .listen(events.message);
    if (link.isOpen) queueMicrotask(open);
    else link.on("open", open);
    return {
      send: (text) => link.send("match", strToU8(text)),
      close: (goodbye) => (goodbye ? link.close("left") : link.terminate()),
    };
  }

  private watch(host: string): Lookout {
    const { room, clock, end } = this.parts;
    const reconnect = (): void => this.client.connect();
    return (this.lookout = new Lookout(room, clock.nowMs, host, {
      letGo: reconnect,
      follow: reconnect,
      takeOver: (parting) => this.takeOver(parting),
      end: (reason) => end(describeEnd(reason, this.route.place)),
    }));
  }

  private takeOver(parting: Inheritance["parting"]): void {
    const { briefing, parts } = this;
    const { term, heirs } = this.lookout!;
    const own = briefing?.roster.members.find(({ name }) => name === this.client.welcome?.name);
    if (!own) return parts.end(describeEnd("hostGone", this.route.place));
    parts.room.off("letter", this.takeLetter);
    this.client.leave(false);
    this.onInherit({ ...briefing!, term, heirs, ownId: own.id, parting });
  }

  private readonly takeLetter = (...[letter, from]: Delivery): void =>
    this.lookout?.take(letter, from);

  private take(event: ClientEvent): void {
    const { parts, client } = this;
    if (event.type === "welcome") {
      this.welcomedBy = this.lookout!.host;
      parts.keepToken(event.token);
    } else if (event.type === "match" && event.phase === "over")
      parts.end(event.text, event.mayWatch);
    // Until the guest is in, the page still shows the solo game.
    else if (!client.welcome) return;
    else if (event.type === "match") this.showStatus();
    else parts.present(event);
  }

  /** The lookout knows of a silent host some seconds before the client does. */
  private showStatus(): void {
    const { client, lookout, parts } = this;
    const text = `Reconnecting…${parts.room.hasNoRelay ? " No relay answers. Are you online?" : ""}`;
    const isOut = !client.joined || lookout!.isSilent;
    const status: MatchStatus = isOut
      ? { ...client.status, phase: "waiting", text }
      : client.status;
    const json = JSON.stringify(status);
    if (json !== this.statusJson) parts.present(status);
    this.statusJson = json;
  }

  /** Returns false if there is none, since it was not valid. */
  private takeBriefing(briefing: Briefing | undefined): boolean {
    if (!briefing) return false;
    const { term, heirs, codes, roster } = (this.briefing = briefing);
    const code = codes.at(-1)!;
    Object.assign(this.lookout!, { term, heirs });
    Object.assign(this.route, { code, place: formatRoomCode(code) });
    const ownName = this.client.welcome?.name;
    const members = roster.members.map((member) => ({ ...member, isOwn: member.name === ownName }));
    this.parts.show({ code, isHost: false, members, mayAddBot: false, note: "" });
    return true;
  }

  private isHeir(address: string): boolean {
    return !!this.lookout?.heirs.some((heir) => heir.address === address);
  }

  /** A link to the first in line is opened ahead of time. A takeover is then quick, and needs no relay. */
  private callHeir(): void {
    const { room, clock, switchboard } = this.parts;
    const address = this.lookout?.heirs[0]?.address;
    if (!address || address === room.address || !this.isInLine) return;
    if (address === this.called.address && clock.nowMs() - this.called.atMs < RECALL_MS) return;
    this.called = { address, atMs: clock.nowMs() };
    switchboard.linkTo(address);
  }
}
