import { EventEmitter } from "node:events";
import { inflateRawSync } from "node:zlib";
import { inflatedLength } from "../../assets/picture-codec";
import { startGameProcess } from "../../node/game-process";
import { listBuiltInGames, readBuiltInGame } from "../../node/game-source";
import type { Frame, Picture } from "../../protocol/frame";
import { MB } from "../../protocol/limits";
import type { FromPresenter, ToPresenter } from "../../protocol/presenter-messages";
import type { Welcome } from "../../protocol/relay-messages";
import type { ToRuntime } from "../../protocol/runtime-messages";
import type { RuntimeProcess } from "../../runtime/supervisor";
import { MatchClient, type ClientEvent, type Identity } from "../guest/match-client";
import type { Invite } from "../invite";
import { nodePlatform } from "./client-platform";

/** An honest host sends few views to a guest that is silent. More would pile up here, for a slow renderer. */
const MAX_BACKLOG_BYTES = 2 * MB;
/** What a message costs while it waits, besides its content. */
const MESSAGE_BYTES = 500;

interface GuestEvents {
  /** A message for the presenter. */
  present: [ToPresenter];
  welcome: [Welcome];
}

/**
 * A guest's side of a match. Frames are passed on to the presenter. Views are drawn by a process
 * that runs the guest's own copy of the game, so no code crosses the wire.
 */
export class JoinedMatch extends EventEmitter<GuestEvents> {
  readonly client: MatchClient;
  private renderer: RuntimeProcess | undefined;
  /** How much has been passed on to the renderer since it last sent anything. */
  private backlogBytes = 0;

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

  /** Resolves once the guest is in, or `client.endReason` says why not. */
  connect(): Promise<void> {
    return new Promise((resolve) => {
      const check = (message: ToPresenter): void => {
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
    if (message.type === "ready") this.emit("present", client.status);
    if (message.type === "restart" && client.endReason) client.connect();
    else if (message.type === "chat") client.send(message);
    else if (message.type === "ready" || message.type === "pull") {
      if (this.renderer) this.renderer.send(message);
      else client.send(message);
    }
  }

  async dispose(): Promise<void> {
    this.client.leave();
    await this.stopRenderer();
  }

  private take(event: ClientEvent): void {
    switch (event.type) {
      case "welcome":
        this.startRenderer(event);
        return void this.emit("welcome", event);
      case "view":
        // The bytes lie in a larger buffer, all of which would be copied to the other process.
        return this.passOn(
          { type: "view", bytes: new Uint8Array(event.bytes) },
          event.bytes.length,
        );
      case "reset":
        return this.renderer ? this.passOn(event, 0) : void this.emit("present", event);
      case "frame":
        return this.takeFrame(event);
      default:
        if (this.client.endReason) void this.stopRenderer();
        this.emit("present", event);
    }
  }

  private takeFrame(frame: Frame): void {
    if (frame.picture && !isWhole(frame.picture)) return this.client.stop("badHost");
    if (!this.renderer) return void this.emit("present", frame);
    const { stage, tick, sounds } = frame;
    if (stage)
      this.passOn(
        { ...frame, picture: undefined, labels: undefined, sounds: [] },
        JSON.stringify(stage).length,
      );
    if (sounds.length > 0)
      this.emit("present", { type: "frame", pull: 0, tick, sounds, updateMs: 0, drawMs: 0 });
  }

  private startRenderer({ views, game = "" }: Welcome): void {
    const code = this.games.get(game);
    if (!views) return void this.stopRenderer();
    if (!code) return this.client.stop("badHost");
    if (!this.renderer) {
      const fail = (): void => void (this.renderer === renderer && this.client.stop("badHost"));
      const renderer = startGameProcess(this.distFolder, (message) => {
        if (this.renderer !== renderer) return;
        this.backlogBytes = 0;
        if (message.type === "steer") this.client.send(message);
        else if (message.type === "frame" || message.type === "reset")
          this.emit("present", message);
        else if (message.type === "failure") fail();
      });
      void renderer.ended.then(fail);
      this.renderer = renderer;
      this.backlogBytes = 0;
      renderer.send({ type: "start", role: { guest: { id: 1, code } } });
    }
    this.renderer.send({ type: "ready" });
  }

  private passOn(message: ToRuntime, bytes: number): void {
    this.backlogBytes += MESSAGE_BYTES + bytes;
    if (!this.renderer || this.backlogBytes > MAX_BACKLOG_BYTES) this.client.stop("badHost");
    else this.renderer.send(message);
  }

  private async stopRenderer(): Promise<void> {
    const { renderer } = this;
    this.renderer = undefined;
    renderer?.kill();
    await renderer?.ended;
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
