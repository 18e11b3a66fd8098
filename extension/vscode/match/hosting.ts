import * as vscode from "vscode";
import { isLoopback } from "../../match/invite";
import type { HostedMatch } from "../../match/node/hosted-match";
import type { Member } from "../../protocol/link-messages";
import type { GamePanel } from "../game-panel";
import { plainText, showError } from "../plain-text";
import { pick } from "../prompts";
import { inviteText, sshCommand } from "./invite-text";
import type { LiveShareApi } from "./live-share";
import { PortSharing } from "./port-sharing";

const NAMES_IN_TOOLTIP = 20;
const SHOW_PORTS = "~remote.forwardedPorts.focus";

function tell(advice: string, ...actions: { title: string; run(): unknown }[]): void {
  void vscode.window
    .showInformationMessage(`Invite copied. ${advice}`, ...actions)
    .then((action) => action?.run())
    .then(undefined, showError);
}

function describe({ role, connection }: Member): string {
  if (role === "player") return connection === undefined ? "reconnecting" : "";
  return { host: "you", bot: "bot", watcher: "watching" }[role];
}

/** The editor's side of the match that this window hosts: its status bar item, invite and shared port. */
export class Hosting {
  private readonly item = vscode.window.createStatusBarItem(
    "framepull.match",
    vscode.StatusBarAlignment.Left,
  );
  private sharing: PortSharing | undefined;
  private api: LiveShareApi | undefined;
  private ended = false;

  constructor(
    private readonly match: HostedMatch,
    private readonly game: GamePanel,
    private readonly firstTitle: string,
  ) {
    Object.assign(this.item, { name: "Framepull Match", command: "framepull.matchMenu" });
    match.on("change", () => this.refresh()).on("problem", showError);
    match.on("lost", () => {
      showError("The match has ended, because its relay stopped.");
      this.end();
    });
    game.panel.onDidDispose(() => {
      this.ended = true;
      match.removeAllListeners();
      this.item.dispose();
      this.sharing?.dispose();
    });
    this.refresh();
    this.item.show();
  }

  private get title(): string {
    return this.match.game?.title ?? this.firstTitle;
  }

  /** Shares the port if it can, and copies the first invite. */
  async announce(api: LiveShareApi | undefined): Promise<void> {
    if (this.ended) return;
    this.api = api;
    this.sharing = api && new PortSharing(api, this.match.invite, () => void this.copyInvite());
    await this.sharing?.update();
    await this.copyInvite();
  }

  async copyInvite(): Promise<void> {
    const { invite } = this.match;
    const sessionLink = this.sharing?.sessionLink;
    await vscode.env.clipboard.writeText(inviteText(this.title, invite, sessionLink));
    // A notification with no button shows only its first line.
    if (sessionLink) tell(`Port ${invite.port} is shared in Live Share.`);
    else if (!isLoopback(invite.host)) tell(`Guests connect to ${invite.host}:${invite.port}.`);
    else if (this.api?.session.role === 0) {
      tell("Guests can reach this machine through a Live Share session.", {
        title: "Start Live Share Session",
        run: () => this.api?.share({ suppressNotification: true }),
      });
    } else {
      tell(
        `Guests need port ${invite.port} of this machine. Forward it in the Ports view, ` +
          `or have them run: ${sshCommand(invite.port)}`,
        { title: "Open Ports View", run: () => vscode.commands.executeCommand(SHOW_PORTS) },
      );
    }
  }

  addBot(): void {
    this.match.send({ type: "addBot" });
  }

  async removePlayer(): Promise<void> {
    const items = this.match.members
      .filter(({ role }) => role !== "host")
      .map((member) => ({
        label: plainText(member.name),
        description: describe(member),
        id: member.id,
      }));
    if (items.length === 0) throw new Error("Nobody else is in the match.");
    const choice = await pick(items, {
      placeHolder: "Who should leave the match?",
    });
    if (choice) this.match.send({ type: "remove", id: choice.id });
  }

  end(): void {
    this.game.closeWhenKeysAreUp();
  }

  async showMenu(): Promise<void> {
    const bot = { label: "$(hubot) Add Bot", run: () => this.addBot() };
    const items = [
      { label: "$(copy) Copy Invite", run: () => this.copyInvite() },
      ...(this.match.game?.hasBot ? [bot] : []),
      { label: "$(remove) Remove Player", run: () => this.removePlayer() },
      { label: "$(eye) Show Match", run: () => this.game.panel.reveal() },
      { label: "$(debug-stop) End Match", run: () => this.end() },
    ];
    const placeHolder = `${this.title}, on port ${this.match.invite.port}`;
    await (await pick(items, { placeHolder }))?.run();
  }

  private refresh(): void {
    const { members } = this.match;
    const players = Math.max(1, members.filter(({ role }) => role !== "watcher").length);
    this.item.text = `$(broadcast) ${plainText(this.title)}: ${players} player${players === 1 ? "" : "s"}`;
    const names = members
      .slice(0, NAMES_IN_TOOLTIP)
      .map((member) => [member.name, describe(member)].filter(Boolean).join(" · "));
    if (members.length > names.length) names.push(`and ${members.length - names.length} more`);
    this.item.tooltip = names.join("\n");
  }
}
