import * as vscode from "vscode";
import { inviteLink, isLoopback } from "../../match/invite";
import { inviteAt } from "../../match/node/tunnel";
import type { HostedMatch } from "../../match/node/hosted-match";
import { describeAdapter } from "../../match/node/networks";
import { plainText, showError } from "../plain-text";
import { ask, pick } from "../prompts";
import { INVITE_COMMANDS, invitePage } from "./invite-page";
import type { LiveShareApi } from "./live-share";
import { PortSharing } from "./port-sharing";
import * as routes from "./routes";

const CODE_IS_SENT = "Guests receive the game's code and assets.";

type Action = { title: string; run(): unknown };

/** Finds the route by which guests can reach a match, and hands out its invite. */
export class Inviting {
  private sharing: PortSharing | undefined;
  private api: LiveShareApi | undefined;
  /** The address that the editor gives the port, unless that is on loopback. */
  private external: string | undefined;
  /** Set once the host has chosen one of these for this match. It then comes before Live Share. */
  private chosen: "tunnel" | "network" | undefined;
  private page: vscode.WebviewPanel | undefined;
  /** Whether the host has been told that guests receive the code. */
  private hasWarned = false;
  private isAnnounced = false;
  private disposed = false;

  /** `memory` keeps a tunnel's address for later matches on the same port. */
  constructor(
    private readonly match: HostedMatch,
    private readonly title: () => string,
    private readonly memory: vscode.Memento,
  ) {
    let { code } = match.invite;
    match.on("invite", () => {
      const isNewCode = code !== match.invite.code;
      ({ code } = match.invite);
      if (!isNewCode) return this.choose("network");
      this.refreshPage();
      this.tell("The invite has a new code, and the old one lets nobody else in.", {
        title: "Copy Invite",
        run: () => this.copy(),
      });
    });
    match.on("change", () => {
      if (!this.isAnnounced || this.hasWarned || !this.codeNote) return;
      this.hasWarned = true;
      this.refreshPage();
      this.tell(`From now on: ${CODE_IS_SENT}`);
    });
  }

  /** Shares the port if it can, and copies the first invite. */
  async announce(api: LiveShareApi | undefined): Promise<void> {
    if (this.disposed) return;
    const { invite } = this.match;
    this.api = api;
    this.sharing = api && new PortSharing(api, invite, () => void this.copy());
    await this.sharing?.update();
    if (!this.sharing?.sessionLink) {
      const local = vscode.Uri.parse(`http://127.0.0.1:${invite.port}/`);
      const address = await vscode.env.asExternalUri(local).then(
        (uri) => uri.toString(true),
        () => "",
      );
      if (!isLoopback(inviteAt(address, invite.code)?.host ?? "localhost")) this.external = address;
    }
    this.isAnnounced = true;
    if (!this.disposed) await this.copy();
  }

  async copy(): Promise<void> {
    const { route, codeNote, api } = this;
    await vscode.env.clipboard.writeText(routes.inviteText(this.title(), route));
    this.hasWarned ||= codeNote !== "";
    this.refreshPage();
    const tunnel = { title: "Use a Tunnel", run: () => this.useTunnel() };
    const network = { title: "Open to My Network", run: () => this.openToNetwork() };
    const session = {
      title: "Start Live Share Session",
      run: () => api?.share({ suppressNotification: true }),
    };
    const show = { title: "Show Invite", run: () => this.show() };
    const isStuck = !route.isDirect && !this.sharing?.sessionLink;
    const actions: Action[] = isStuck
      ? [...(api?.session.role === 0 ? [session] : []), tunnel, network]
      : this.page
        ? []
        : [show];
    // Many tunnels get a new address at each start.
    if (route.isTunnel && !this.chosen) actions.push({ ...tunnel, title: "Change Address" });
    if (route.hasOtherNetworks)
      actions.push({ title: "Change Network", run: () => this.pickNetwork() });
    this.tell(`Invite copied. ${route.audience} ${codeNote}`, ...actions);
  }

  show(): void {
    if (this.page) return this.page.reveal();
    const options = { enableCommandUris: Object.values(INVITE_COMMANDS), localResourceRoots: [] };
    this.page = vscode.window.createWebviewPanel(
      "framepull.invite",
      "Invite",
      vscode.ViewColumn.Beside,
      options,
    );
    this.page.onDidDispose(() => (this.page = undefined));
    this.refreshPage();
  }

  async useTunnel(): Promise<void> {
    const { port, code } = this.match.invite;
    const typed = await ask({
      title: "The address of your tunnel",
      prompt: `Forward port ${port} with a tunnel or in the Ports view, make it public, and paste its address. It is kept for later matches. An empty one forgets it.`,
      placeHolder: "https://…",
      value: this.memory.get(this.tunnelKey, ""),
      validateInput(value) {
        const invite = inviteAt(value, code);
        if (value.trim() !== "" && !invite) return "That is no web address.";
        return invite && isLoopback(invite.host)
          ? "Only your own machine can open that address."
          : undefined;
      },
    });
    if (typed === undefined || this.disposed) return;
    const invite = inviteAt(typed, code);
    await this.memory.update(this.tunnelKey, invite && inviteLink(invite).replace(/#.*/, ""));
    this.choose(invite && "tunnel");
  }

  async openToNetwork(): Promise<void> {
    if (!isLoopback(this.match.invite.host)) return this.pickNetwork();
    const machine = vscode.env.remoteName ? "the remote machine's" : "this machine's";
    const detail =
      `Anyone on ${machine} network can then reach port ${this.match.invite.port}, and join if they have the code. ` +
      "Nothing is encrypted. It lasts until this match ends.";
    const answer = await vscode.window.showWarningMessage(
      "Open this match to your network?",
      { modal: true, detail },
      "Open It",
    );
    if (answer && !this.disposed) this.match.send({ type: "listen" });
  }

  dispose(): void {
    this.disposed = true;
    this.sharing?.dispose();
    this.page?.dispose();
  }

  private get tunnelKey(): string {
    return `tunnel ${vscode.env.remoteName ?? ""} ${this.match.invite.port}`;
  }

  private get codeNote(): string {
    return (this.match.game?.netcode ?? "frames") === "frames" ? "" : CODE_IS_SENT;
  }

  private get route(): routes.Route {
    const { invite } = this.match;
    const sessionLink = this.sharing?.sessionLink;
    const [tunnel, external] = [this.memory.get<string>(this.tunnelKey), this.external].map(
      (address) => (address ? inviteAt(address, invite.code) : undefined),
    );
    if (sessionLink && !this.chosen) return routes.throughLiveShare(invite, sessionLink);
    if (!isLoopback(invite.host) && this.chosen !== "tunnel")
      return routes.onNetwork(invite, this.match.networks);
    if (tunnel) return routes.throughTunnel(tunnel);
    return external ? routes.throughEditor(external) : routes.onThisMachine(invite);
  }

  /** The match listens on all of its networks already, so this changes only the invite. */
  private async pickNetwork(): Promise<void> {
    const { networks, invite } = this.match;
    if (networks.every(({ address }) => address === invite.host)) return this.choose("network");
    const items = networks.map((network) => ({
      label: network.address,
      description: plainText(
        describeAdapter(network) + (network.address === invite.host ? " (in the invite now)" : ""),
      ),
    }));
    const choice = await pick(items, { placeHolder: "Which network are your guests on?" });
    if (choice && !this.disposed) this.match.useAddress(choice.label);
  }

  private choose(chosen: Inviting["chosen"]): void {
    this.chosen = chosen;
    if (chosen) this.show();
    this.copy().catch(showError);
  }

  private refreshPage(): void {
    if (this.page) this.page.webview.html = invitePage(this.title(), this.route, this.codeNote);
  }

  private tell(text: string, ...actions: Action[]): void {
    void vscode.window
      .showInformationMessage(plainText(text.trim()), ...actions)
      .then((action) => !this.disposed && action?.run())
      .then(undefined, showError);
  }
}
