import { EventEmitter } from "node:events";
import { networkInterfaces } from "node:os";
import type { MatchPlan } from "../../protocol/runtime-messages";
import type { Invite } from "../invite";
import type { GameInfo, Member } from "../../protocol/link-messages";
import type { Chat } from "../../protocol/relay-messages";
import type { RelayOptions, RelayOrder } from "../relay/relay";
import { RelayProcess } from "./relay-process";
import { listBuiltInGames, type GameSource } from "../../node/game-source";

interface MatchEvents {
  /** `members` or `game` has changed. */
  change: [];
  chat: [Chat];
  /** An order could not be carried out. */
  trouble: [text: string];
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
  private readonly relay: RelayProcess;
  private closed = false;

  private constructor(distFolder: string, options: RelayOptions) {
    super();
    this.relay = new RelayProcess(distFolder, options, (report) => {
      if (report.type === "chat") this.emit("chat", report);
      if (report.type === "trouble") this.emit("trouble", report.text);
      if (report.type !== "roster") return;
      ({ members: this.members, game: this.game } = report);
      this.emit("change");
    });
    void this.relay.ended.then(() => this.closed || this.emit("lost"));
  }

  static async open(
    distFolder: string,
    source: GameSource,
    options: RelayOptions,
  ): Promise<HostedMatch> {
    const builtIn = (await listBuiltInGames(distFolder)).find(
      ({ id }) => "builtIn" in source && id === source.builtIn,
    );
    const match = new HostedMatch(distFolder, options);
    const { port, code, linkPath, host } = await match.relay.opened;
    match.invite = { host: reachableAt(options.host), port, code };
    match.plan = { linkPath, host, fingerprint: builtIn?.fingerprint };
    return match;
  }

  order(order: RelayOrder): void {
    this.relay.order(order);
  }

  close(): Promise<void> {
    this.closed = true;
    return this.relay.close();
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
