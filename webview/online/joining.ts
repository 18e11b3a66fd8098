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
import { HELLO_MS } from "../../extension/protocol/limits";
import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import { ANY_HOST, BriefingSchema, type Briefing } from "../../extension/protocol/room-messages";
import { parse } from "../../extension/protocol/schemas";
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
    this.callHeir();
    this.lookout?.beat();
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
      if (!this.lookout) this.watch(link.address);
      events.open();
    };
    const invalid = (): void => events.message(new Uint8Array());
    link
      .on("heard", () => this.lookout?.noteHeard())
      .on("briefing", (data) => this.takeBriefing(parse(BriefingSchema, data)) || invalid())
      .on("invalid", invalid)
      // The client is not ready for an event until this call has returned.
      .on("close", () => queueMicrotask(() => events.close(switchboard.failures.get(link))))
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
      takeOver: (address, parting) => this.takeOver({ address, parting }),
      end: (reason) => end(describeEnd(reason, this.route.place)),
    }));
  }

  private takeOver(last: Inheritance["last"]): void {
    const { briefing, parts } = this;
    const { term, heirs } = this.lookout!;
    const own = briefing?.roster.members.find(({ name }) => name === this.client.welcome?.name);
    if (!own) return parts.end(describeEnd("hostGone", this.route.place));
    parts.room.off("letter", this.takeLetter);
    this.client.leave(false);
    this.onInherit({ ...briefing!, term, heirs, ownId: own.id, last });
  }

  private readonly takeLetter = (...[letter, from]: Delivery): void =>
    this.lookout?.take(letter, from);

  private take(event: ClientEvent): void {
    const { parts, client } = this;
    if (event.type === "welcome") parts.keepToken(event.token);
    else if (event.type === "match" && event.phase === "over")
      parts.end(event.text, event.mayWatch);
    // Until the guest is in, the page still shows the solo game.
    else if (client.welcome) parts.present(event);
  }

  /** Returns false if there is none, since it was not valid. */
  private takeBriefing(briefing: Briefing | undefined): boolean {
    if (!briefing) return false;
    const { term, heirs, codes, roster } = (this.briefing = briefing);
    const code = codes.at(-1)!;
    Object.assign(this.lookout!, { term, heirs });
    Object.assign(this.route, { code, place: formatRoomCode(code) });
    this.parts.room.listenTo([code]);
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
