import { EventEmitter } from "node:events";
import { networkInterfaces } from "node:os";
import { Child } from "../../node/child";
import { listBuiltInGames, type GameSource } from "../../node/game-source";
import type { FromRelay, GameInfo, Member, ToRelay } from "../../protocol/link-messages";
import type { Chat } from "../../protocol/relay-messages";
import type { MatchPlan } from "../../protocol/runtime-messages";
import type { Invite } from "../invite";
import { removeLink } from "../relay/game-link";
import type { RelayOptions } from "../relay/relay";

interface MatchEvents {
  /** The relay listens. */
  open: [];
  /** `members` or `game` has changed. */
  change: [];
  chat: [Chat];
  /** A command could not be carried out. */
  problem: [text: string];
  /** The relay has died. */
  lost: [];
}

/** The host's side of a match: its relay, its invite, and who is in it. */
export class HostedMatch extends EventEmitter<MatchEvents> {
  members: Member[] = [];
  /** Absent until the game has started. */
  game: GameInfo | undefined;
  invite!: Invite;
  /** What the game process needs in order to serve the match. */
  plan!: MatchPlan;
  private readonly relay: Child<ToRelay, FromRelay>;
  private closed = false;

  private constructor(distFolder: string, options: RelayOptions, fingerprint: string | undefined) {
    super();
    const childOptions = { args: [JSON.stringify(options)], execArgv: ["--max-semi-space-size=4"] };
    this.relay = new Child(distFolder, "relay", childOptions, (report) => {
      if (report.type === "chat") this.emit("chat", report);
      else if (report.type === "problem") this.emit("problem", report.text);
      else if (report.type === "roster") {
        ({ members: this.members, game: this.game } = report);
        this.emit("change");
      } else {
        const { port, code, linkPath, host } = report;
        this.invite = { host: reachableAt(options.host), port, code };
        this.plan = { linkPath, host, fingerprint };
        this.emit("open");
      }
    });
    void this.relay.ended.then(() => {
      if (this.plan) removeLink(this.plan.linkPath);
      if (!this.closed) this.emit("lost");
    });
  }

  /** Rejects, with the cause, if the relay cannot listen. */
  static async open(
    distFolder: string,
    source: GameSource,
    options: RelayOptions,
  ): Promise<HostedMatch> {
    const builtIn = (await listBuiltInGames(distFolder)).find(
      ({ id }) => "builtIn" in source && id === source.builtIn,
    );
    const match = new HostedMatch(distFolder, options, builtIn?.fingerprint);
    return new Promise((resolve, reject) => {
      match.once("open", () => resolve(match));
      match.once("problem", (text) => reject(new Error(text)));
      match.once("lost", () => reject(new Error("The relay could not start.")));
    });
  }

  send(command: ToRelay): void {
    this.relay.send(command);
  }

  /** The relay tells its guests that the match has ended, and exits. */
  async close(): Promise<void> {
    this.closed = true;
    this.relay.send({ type: "close" });
    await this.relay.ended;
  }
}

/** The host for a link to an address that is listened on. */
function reachableAt(address: string | undefined): string {
  if (!address) return "127.0.0.1";
  if (address !== "0.0.0.0" && address !== "::")
    return address.includes(":") ? `[${address}]` : address;
  const all = Object.values(networkInterfaces()).flat();
  return all.find((each) => each?.family === "IPv4" && !each.internal)?.address ?? "127.0.0.1";
}
