import type { Clock } from "../../extension/match/clock";
import type { Member } from "../../extension/protocol/link-messages";
import type { FromPresenter, ToMatchPage } from "../../extension/protocol/presenter-messages";
import type { Room } from "./room";
import type { Switchboard } from "./switchboard";

/** What a page's card shows of its room. */
export interface RoomView {
  code: string;
  isHost: boolean;
  /** `isAway` is set for a guest whose place is being kept, which only the host knows. */
  members: (Pick<Member, "id" | "name" | "role"> & { isOwn: boolean; isAway?: boolean })[];
  mayAddBot: boolean;
  /** Something that the player should know. */
  note: string;
}

/** What a host and a guest both work with. It lasts while the page changes from one to the other. */
export interface RoomParts {
  clock: Clock;
  room: Room;
  switchboard: Switchboard;
  present(message: ToMatchPage): void;
  show(view: RoomView): void;
  /** This page has been given the token that proves who its player is. */
  keepToken(token: string): void;
  /** The match is over for this page. */
  end(cause: string, mayWatch?: boolean): void;
}

/** A page's part in a match: it hosts, or it is a guest. */
export interface Role {
  takeFromPage(message: FromPresenter): void;
  /** Called every BEAT_MS. */
  beat(): void;
  /** The player has "left" for good, or has "closed" the page and may open it again. */
  leave(parting: "left" | "closed"): void;
}
