import { EventEmitter } from "node:events";
import { Child } from "../../node/child";
import type { FromRelay, GameInfo, Member, ToRelay } from "../../protocol/link-messages";
import type { Chat } from "../../protocol/relay-messages";
import type { MatchPlan } from "../../protocol/runtime-messages";
import type { Invite } from "../invite";
import { removeLink } from "./game-link";
import { listNetworks, type Network } from "./networks";
import type { RelayOptions } from "./socket-relay";

interface MatchEvents {
  /** The relay listens. */
  open: [];
  /** `members` or `game` has changed. */
  change: [];
  /** `invite` has another code, or another address. */
  invite: [];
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
  /** The network addresses that the relay listens on. */
  private hosts: string[] | "all" = [];

  private constructor(distFolder: string, options: RelayOptions) {
    super();
    const childOptions = { args: [JSON.stringify(options)], execArgv: ["--max-semi-space-size=4"] };
    this.relay = new Child(distFolder, "relay", childOptions, (report) => {
      if (report.type === "chat") this.emit("chat", report);
      else if (report.type === "problem") this.emit("problem", report.text);
      else if (report.type === "roster") {
        ({ members: this.members, game: this.game } = report);
        this.emit("change");
      } else if (report.type === "code") {
        this.invite.code = report.code;
        this.emit("invite");
      } else if (report.type === "network") {
        this.hosts = report.hosts;
        this.useAddress(report.hosts[0]);
      } else {
        const { port, code, linkPath, host } = report;
        if (isEveryAddress(options.host)) this.hosts = "all";
        this.invite = { host: reachableAt(options.host), port, code };
        this.plan = { linkPath, host };
        this.emit("open");
      }
    });
    void this.relay.ended.then(() => {
      if (this.plan) removeLink(this.plan.linkPath!);
      if (!this.closed) this.emit("lost");
    });
  }

  /** Rejects, with the cause, if the relay cannot listen. */
  static open(distFolder: string, options: RelayOptions): Promise<HostedMatch> {
    const match = new HostedMatch(distFolder, options);
    return new Promise((resolve, reject) => {
      match.once("open", () => resolve(match));
      match.once("problem", (text) => reject(new Error(text)));
      match.once("lost", () => reject(new Error("The relay could not start.")));
    });
  }

  /** How many people besides the host would lose the match if it ended. */
  get guests(): number {
    return this.members.filter(({ role }) => role === "player" || role === "watcher").length;
  }

  /** The networks from which guests can reach the match, best first. The invite names one of them. */
  get networks(): Network[] {
    const { hosts } = this;
    return listNetworks().filter(({ address }) => hosts === "all" || hosts.includes(address));
  }

  /** Puts the address of one of the `networks` in the invite. */
  useAddress(host: string): void {
    this.invite.host = host;
    this.emit("invite");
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

function isEveryAddress(address: string | undefined): boolean {
  return address === "0.0.0.0" || address === "::";
}

/** The host for a link to an address that is listened on. */
function reachableAt(address: string | undefined): string {
  if (!address) return "127.0.0.1";
  if (!isEveryAddress(address)) return address.includes(":") ? `[${address}]` : address;
  return listNetworks()[0]?.address ?? "127.0.0.1";
}
