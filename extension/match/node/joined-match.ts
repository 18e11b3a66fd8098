import { EventEmitter } from "node:events";
import { inflateRawSync } from "node:zlib";
import type { Frame, Picture } from "../../protocol/frame";
import type { GameMessage, GuestOrder } from "../../protocol/runtime-messages";
import type { HostMessage } from "../../protocol/status";
import { MB } from "../../protocol/limits";
import type { Invite } from "../invite";
import { MatchClient, type ClientEvent, type Identity } from "../guest/match-client";
import type { Welcome } from "../../protocol/relay-messages";
import { inflatedLength } from "../../assets/picture-codec";
import type { PresenterMessage } from "../../protocol/presenter-messages";
import { nodePlatform } from "./client-platform";
import { GameProcess } from "../../node/game-process";
import { listBuiltInGames, readBuiltInGame } from "../../node/game-source";

/** A host sends few views to a guest that is silent. More would pile up here, for a slow drawer. */
const MAX_UNHEARD_BYTES = 2 * MB;
/** What an order costs while it waits, besides its content. */
const ORDER_BYTES = 500;

interface GuestEvents {
  /** A message for the presenter. */
  present: [HostMessage];
  welcome: [Welcome];
}

/**
 * A guest's side of a match. Frames are passed on to the presenter. Views are drawn by a process
 * that runs the guest's own copy of the game, so no code crosses the wire.
 */
export class JoinedMatch extends EventEmitter<GuestEvents> {
  readonly client: MatchClient;
  private drawer: GameProcess | undefined;
  /** What the host has had passed to the drawer since that last spoke. */
  private unheardBytes = 0;

  /** `games` holds the code of the built-in games with views, by fingerprint. */
  private constructor(
    private readonly distFolder: string,
    private readonly games: ReadonlyMap<string, string>,
    invite: Invite,
    identity: Identity,
  ) {
    super();
    const offer = { ...identity, games: [...games.keys()] };
    this.client = new MatchClient(nodePlatform, invite, offer, (event) => this.take(event));
  }

  static async prepare(
    distFolder: string,
    invite: Invite,
    identity: Identity,
  ): Promise<JoinedMatch> {
    const games = new Map<string, string>();
    for (const { id, fingerprint } of await listBuiltInGames(distFolder)) {
      if (fingerprint) games.set(fingerprint, (await readBuiltInGame(distFolder, id)).code);
    }
    return new JoinedMatch(distFolder, games, invite, identity);
  }

  /** Resolves once the guest is in, or `client.trouble` says why not. */
  connect(): Promise<void> {
    return new Promise((resolve) => {
      const check = (message: HostMessage): void => {
        if (message.type !== "match" || (message.phase === "waiting" && !this.client.joined))
          return;
        this.off("present", check);
        resolve();
      };
      this.on("present", check);
      this.client.connect();
    });
  }

  receive(message: PresenterMessage): void {
    const { client } = this;
    if (message.type === "ready") this.emit("present", client.status);
    if (message.type === "restart" && client.trouble) client.connect();
    else if (message.type === "chat") client.send(message);
    else if (message.type === "ready" || message.type === "pull") {
      if (this.drawer) this.order(message);
      else client.send(message);
    }
  }

  async dispose(): Promise<void> {
    this.client.leave();
    await this.stopDrawer();
  }

  private take(event: ClientEvent): void {
    switch (event.type) {
      case "welcome":
        this.startDrawer(event);
        return void this.emit("welcome", event);
      case "view":
        // The bytes lie in a larger buffer, all of which would be copied to the other process.
        return this.passOn(
          { type: "view", bytes: new Uint8Array(event.bytes) },
          event.bytes.length,
        );
      case "reset":
        return this.drawer ? this.passOn(event, 0) : void this.emit("present", event);
      case "frame":
        return this.takeFrame(event);
      default:
        if (this.client.trouble) void this.stopDrawer();
        this.emit("present", event);
    }
  }

  private takeFrame(frame: Frame): void {
    if (frame.picture && !isWhole(frame.picture)) return this.client.stop("badHost");
    if (!this.drawer) return void this.emit("present", frame);
    const { stage, tick, sounds } = frame;
    if (stage) this.passOn({ type: "stage", stage }, JSON.stringify(stage).length);
    if (sounds.length > 0)
      this.emit("present", { type: "frame", pull: 0, tick, sounds, updateMs: 0, drawMs: 0 });
  }

  private startDrawer({ views, game = "" }: Welcome): void {
    const code = this.games.get(game);
    if (views && !code) return this.client.stop("badHost");
    if (!views || !code) return void this.stopDrawer();
    if (!this.drawer) {
      const fail = (): void => void (this.drawer === drawer && this.client.stop("badHost"));
      const drawer = new GameProcess(this.distFolder, (message: GameMessage) => {
        if (this.drawer !== drawer) return;
        this.unheardBytes = 0;
        if (message.type === "steer") this.client.send(message);
        else if (message.type === "frame" || message.type === "reset")
          this.emit("present", message);
        else if (message.type === "failure") fail();
      });
      void drawer.ended.then(fail);
      this.drawer = drawer;
      this.unheardBytes = 0;
      drawer.send({ type: "guest", script: { id: 1, code } });
    }
    this.order({ type: "ready" });
  }

  private passOn(order: GuestOrder, bytes: number): void {
    this.unheardBytes += ORDER_BYTES + bytes;
    if (!this.drawer || this.unheardBytes > MAX_UNHEARD_BYTES) this.client.stop("badHost");
    else this.order(order);
  }

  private order(order: GuestOrder): void {
    this.drawer?.send({ type: "order", order });
  }

  private async stopDrawer(): Promise<void> {
    const { drawer } = this;
    this.drawer = undefined;
    drawer?.kill();
    await drawer?.ended;
  }
}

/** Whether a picture inflates to its size exactly. The work stops at that size. */
function isWhole(picture: Picture): boolean {
  const maxOutputLength = inflatedLength(picture);
  try {
    return inflateRawSync(picture.data, { maxOutputLength }).length === maxOutputLength;
  } catch {
    return false;
  }
}
