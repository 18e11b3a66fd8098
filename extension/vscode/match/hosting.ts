import * as vscode from "vscode";
import type { HostedMatch } from "../../match/node/hosted-match";
import type { Member } from "../../protocol/link-messages";
import type { Chat } from "../../protocol/relay-messages";
import type { GamePanel } from "../game-panel";
import { plainText, showError } from "../plain-text";
import { pick } from "../prompts";
import { saveReplayOf } from "../sharing/save-commands";
import { Inviting } from "./inviting";

const NAMES_IN_TOOLTIP = 20;

function describe({ role, connection }: Member): string {
  if (role === "player") return connection === undefined ? "reconnecting" : "";
  return { host: "you", bot: "bot", watcher: "watching" }[role];
}

/** The editor's side of the match that this window hosts: its status bar item and its menu. */
export class Hosting {
  readonly inviting: Inviting;
  private readonly item = vscode.window.createStatusBarItem(
    "framepull.match",
    vscode.StatusBarAlignment.Left,
  );
  /** The lines of chat that have come while the panel was hidden. */
  private unread = 0;

  constructor(
    readonly match: HostedMatch,
    readonly game: GamePanel,
    private readonly firstTitle: string,
    memory: vscode.Memento,
  ) {
    this.inviting = new Inviting(match, () => this.title, memory);
    Object.assign(this.item, { name: "Framepull Match", command: "framepull.matchMenu" });
    match.on("change", () => this.refresh()).on("problem", showError);
    match.on("chat", (chat) => this.noteChat(chat));
    match.on("lost", () => {
      showError("The match has ended, because its relay stopped.");
      this.end();
    });
    game.onDidChangeViewState(() => {
      if (game.panel.visible) this.unread = 0;
      this.refresh();
    });
    game.onDidClose(() => {
      match.removeAllListeners();
      this.item.dispose();
      this.inviting.dispose();
    });
    this.refresh();
    this.item.show();
  }

  private get title(): string {
    return this.match.game?.title ?? this.firstTitle;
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
    const { inviting } = this;
    const bot = { label: "$(hubot) Add Bot", run: () => this.addBot() };
    const items = [
      { label: "$(copy) Copy Invite", run: () => inviting.copy() },
      { label: "$(device-mobile) Show Invite", run: () => inviting.show() },
      { label: "$(globe) Use a Tunnel", run: () => inviting.useTunnel() },
      { label: "$(radio-tower) Open to My Network", run: () => inviting.openToNetwork() },
      ...(this.match.game?.hasBot ? [bot] : []),
      { label: "$(remove) Remove Player", run: () => this.removePlayer() },
      { label: "$(save) Save Replay", run: () => saveReplayOf(this.game) },
      { label: "$(eye) Show Match", run: () => this.game.panel.reveal() },
      { label: "$(debug-stop) End Match", run: () => this.end() },
    ];
    const placeHolder = `${this.title}, on port ${this.match.invite.port}`;
    await (await pick(items, { placeHolder }))?.run();
  }

  /** Only the first unread line makes a notification, so that a busy chat cannot bury the editor. */
  private noteChat({ lines }: Chat): void {
    const said = lines.filter(({ name }) => name !== undefined);
    if (said.length === 0 || this.game.panel.visible) return;
    if (this.unread === 0) {
      void vscode.window
        .showInformationMessage(plainText(`${said[0].name}: ${said[0].text}`), "Show Match")
        .then((answer) => answer && this.game.panel.reveal())
        .then(undefined, () => {});
    }
    this.unread += said.length;
    this.refresh();
  }

  private refresh(): void {
    const { members } = this.match;
    const players = Math.max(1, members.filter(({ role }) => role !== "watcher").length);
    const unread = this.unread > 0 ? ` $(comment) ${this.unread}` : "";
    this.item.text = `$(broadcast) ${plainText(this.title)}: ${players} player${players === 1 ? "" : "s"}${unread}`;
    const names = members
      .slice(0, NAMES_IN_TOOLTIP)
      .map((member) => [member.name, describe(member)].filter(Boolean).join(" · "));
    if (members.length > names.length) names.push(`and ${members.length - names.length} more`);
    this.item.tooltip = names.join("\n");
  }
}
