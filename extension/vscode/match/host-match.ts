import * as vscode from "vscode";
import { DEFAULT_PORT, isPort } from "../../match/invite";
import { HostedMatch } from "../../match/node/hosted-match";
import { pickGame } from "../commands/pick-game";
import type { Panels } from "../panels";
import { Hosting } from "./hosting";
import { playerName } from "./player-name";

/** Starts this window's one match, and finds it for the commands that act on it. */
export class MatchCommands {
  private hosting: Hosting | undefined;
  private starting = false;

  constructor(private readonly panels: Panels) {}

  get current(): Hosting {
    if (!this.hosting)
      throw new Error("No match is running. Start one with Framepull: Host Match.");
    return this.hosting;
  }

  async hostMatch(): Promise<void> {
    if (this.hosting) return this.hosting.showMenu();
    const { panels } = this;
    const { distFolder } = panels.services;
    const choice = await pickGame(distFolder, "Pick a game to host", ({ players }) => players > 1);
    const hostName = choice && (await playerName(panels.context.globalState));
    if (!choice || !hostName || this.starting || this.hosting) return;

    const settings = vscode.workspace.getConfiguration("framepull.match");
    const port = settings.get<number>("port", DEFAULT_PORT);
    if (port !== 0 && !isPort(port))
      throw new Error("framepull.match.port must be from 0 to 65535.");
    const host = settings.get("address", "").trim() || undefined;
    this.starting = true;
    const match = await HostedMatch.open(distFolder, choice.source, {
      port,
      host,
      hostName,
    }).finally(() => (this.starting = false));
    const game = panels.showMatch(choice.source, choice.title, match);
    const hosting = new Hosting(match, game, choice.title);
    this.setHosting(hosting);
    game.panel.onDidDispose(() => this.setHosting(undefined));
    await hosting.announce(await panels.liveShare.find(true));
  }

  private setHosting(hosting: Hosting | undefined): void {
    this.hosting = hosting;
    void vscode.commands.executeCommand("setContext", "framepull.hosting", hosting !== undefined);
  }
}
