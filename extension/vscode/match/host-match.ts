import * as vscode from "vscode";
import { DEFAULT_PORT, isPort } from "../../match/invite";
import { HostedMatch } from "../../match/node/hosted-match";
import type { RelayOptions } from "../../match/node/socket-relay";
import { findCurrentGame } from "../commands/current-game";
import { pickGame, type GameChoice } from "../commands/pick-game";
import type { Panels } from "../panels";
import { Hosting } from "./hosting";
import { playerName } from "./player-name";
import { addPreviewGuests, askPreviewPlan, layOutPreview } from "./preview";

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
    if (this.hosting && !this.hosting.game.role.isPreview) return this.hosting.showMenu();
    const { panels } = this;
    const choice = await pickGame(panels.services.distFolder, "Pick a game to host", true);
    const hostName = choice && (await playerName(panels.context.globalState));
    if (!choice || !hostName) return;

    const settings = vscode.workspace.getConfiguration("framepull.match");
    const port = settings.get<number>("port", DEFAULT_PORT);
    if (port !== 0 && !isPort(port))
      throw new Error("framepull.match.port must be from 0 to 65535.");
    const host = settings.get("address", "").trim() || undefined;
    const hosting = await this.start(choice, { port, host, hostName }, false);
    // The invite says whether guests receive the code, which only the running game can tell.
    const [api] = hosting
      ? await Promise.all([panels.liveShare.find(true), hasSettled(hosting)])
      : [];
    await hosting?.inviting.announce(api);
  }

  /** Plays the current game as a match, with guests of one's own beside it. */
  async previewMatch(uri: unknown): Promise<void> {
    if (this.hosting && !this.hosting.game.role.isPreview)
      throw new Error("This window is hosting a match. End it first.");
    const game = await findCurrentGame(this.panels, uri);
    const plan = game && (await askPreviewPlan());
    if (!game || !plan) return;
    this.hosting?.game.close();
    await layOutPreview(plan.guests);
    const options = { port: 0, hostName: "Host", lagMs: plan.lagMs };
    const hosting = await this.start(
      { source: { entry: game.entry }, title: game.title },
      options,
      true,
    );
    if (hosting) await addPreviewGuests(this.panels, hosting, plan.guests);
  }

  private async start(
    { source, title }: Pick<GameChoice, "source" | "title">,
    options: RelayOptions,
    isPreview: boolean,
  ): Promise<Hosting | undefined> {
    const { panels } = this;
    if (this.hosting?.game.role.isPreview) this.hosting.game.close();
    if (this.starting || this.hosting) return undefined;
    this.starting = true;
    const match = await HostedMatch.open(panels.services.distFolder, options).finally(
      () => (this.starting = false),
    );
    const game = panels.showMatch(source, title, match, isPreview);
    this.setHosting(new Hosting(match, game, title, panels.context.globalState));
    game.onDidClose(() => this.setHosting(undefined));
    return this.hosting;
  }

  private setHosting(hosting: Hosting | undefined): void {
    this.hosting = hosting;
    void vscode.commands.executeCommand("setContext", "framepull.hosting", hosting !== undefined);
  }
}

/** Resolves once the game runs, or has something to say of why it does not. */
function hasSettled({ match, game }: Hosting): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { fault, buildErrors, notices } = game.supervisor.board.status;
      if (match.game || fault || buildErrors.length + notices.length > 0) resolve();
    };
    match.on("change", check);
    game.supervisor.on("present", check);
    game.onDidClose(() => resolve());
    check();
  });
}
