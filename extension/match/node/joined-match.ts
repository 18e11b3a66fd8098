import { EventEmitter } from "node:events";
import { PictureDecoder } from "../../assets/picture-codec/decoder";
import { inflateExactly } from "../../node/inflate-picture";
import type { Picture } from "../../protocol/frame";
import type { FromPresenter, ToMatchPage } from "../../protocol/presenter-messages";
import type { Welcome } from "../../protocol/relay-messages";
import {
  MatchClient,
  type ClientEvent,
  type CodePolicy,
  type Identity,
} from "../guest/match-client";
import { routeTo, type Invite } from "../invite";
import { nodePlatform } from "./client-platform";

interface GuestEvents {
  /** A message for the page. */
  present: [ToMatchPage];
  welcome: [Welcome];
}

/** A guest's side of a match, for a page that has no socket of its own and may be destroyed at any time. No code of the host's runs here. */
export class JoinedMatch extends EventEmitter<GuestEvents> {
  readonly client: MatchClient;
  private readonly decoder = new PictureDecoder(inflateExactly);

  constructor(invite: Invite, identity: Identity, policy?: CodePolicy) {
    super();
    this.client = new MatchClient(
      nodePlatform,
      routeTo(invite),
      identity,
      (event) => this.take(event),
      policy,
    );
  }

  /** Resolves once the guest is in, or `client.endReason` says why not. */
  connect(): Promise<void> {
    return new Promise((resolve) => {
      const check = (message: ToMatchPage): void => {
        if (message.type !== "match" || (message.phase === "waiting" && !this.client.joined))
          return;
        this.off("present", check);
        resolve();
      };
      this.on("present", check);
      this.client.connect();
    });
  }

  receive(message: FromPresenter): void {
    const { client } = this;
    if (message.type === "ready") {
      this.emit("present", client.status);
      if (client.run) this.emit("present", client.run);
    } else client.takeFromPage(message);
  }

  dispose(): void {
    this.client.leave();
  }

  private take(event: ClientEvent): void {
    if (event.type === "welcome") this.emit("welcome", event);
    else if (event.type === "frame" && event.picture && !this.isValid(event.picture))
      this.client.stop("badHost");
    else this.emit("present", event);
  }

  /** Any bytes of the right length are a whole picture, but changes have to be tried out. */
  private isValid(picture: Picture): boolean {
    try {
      if (picture.changes) return picture.colors === 0 && this.decoder.decode(picture);
      inflateExactly(picture);
      return true;
    } catch {
      return false;
    }
  }
}
