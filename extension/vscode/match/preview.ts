// A preview is a match on loopback whose guests are panels of the same window.
import * as vscode from "vscode";
import { JoinedMatch } from "../../match/node/joined-match";
import type { Panels } from "../panels";
import { pick } from "../prompts";
import type { Hosting } from "./hosting";

const LOAD_MS = 5000;
const TITLE = "Preview Match";
const LAGS = [
  { lagMs: 150, description: "Another continent" },
  { lagMs: 0, description: "The same machine" },
  { lagMs: 30, description: "The same city" },
  { lagMs: 80, description: "A tunnel, or the same continent" },
  { lagMs: 300, description: "A bad mobile link" },
];

export async function askPreviewPlan(): Promise<{ guests: number; lagMs: number } | undefined> {
  const counts = [1, 2, 3].map((guests) => ({
    label: guests === 1 ? "1 guest" : `${guests} guests`,
    guests,
  }));
  const count = await pick(counts, { title: TITLE, placeHolder: "How many guests?" });
  const lags = LAGS.map((each) => ({ ...each, label: `${each.lagMs} ms` }));
  const lag =
    count && (await pick(lags, { title: TITLE, placeHolder: "How long is their round trip?" }));
  return count && lag && { guests: count.guests, lagMs: lag.lagMs };
}

/** The source keeps the first group. The host and the guests get those after it, two to a column. */
export async function layOutPreview(guests: number): Promise<void> {
  const column = (panels: number): object => ({
    groups: Array.from({ length: panels }, () => ({})),
  });
  const columns = guests === 1 ? [{}, {}] : [column(2), guests === 2 ? {} : column(2)];
  await vscode.commands.executeCommand("vscode.setEditorLayout", {
    orientation: 0,
    groups: [{}, ...columns],
  });
}

/** In code-server, one of two webviews that load at the same time may stay blank. A hidden page says nothing, hence the limit. */
function hasLoaded(tab: vscode.WebviewPanel): Promise<void> {
  let listener: vscode.Disposable;
  return new Promise<void>((resolve) => {
    listener = tab.webview.onDidReceiveMessage(() => resolve());
    setTimeout(resolve, LOAD_MS);
  }).finally(() => listener.dispose());
}

/** Each joins once the game runs. Those for whom it has no seat watch. */
export async function addPreviewGuests(
  panels: Panels,
  { match, game }: Hosting,
  count: number,
): Promise<void> {
  const open = new Set<vscode.WebviewPanel>();
  let hasEnded = false;
  let loading = hasLoaded(game.panel);
  game.onDidClose(() => {
    hasEnded = true;
    for (const tab of open) tab.dispose();
  });
  while (!match.game) await new Promise<void>((resolve) => match.once("change", resolve));

  const { players, title } = match.game;
  if (players === 1) {
    game.close();
    throw new Error(
      `${title} takes one player. For a match, give its defineGame a line such as "players: 2".`,
    );
  }
  // The code is the author's own, so there is nothing to ask.
  const policy = { own: new Map(), mayRun: () => true };
  for (let at = 0; at < count; at++) {
    await loading;
    if (hasEnded) return;
    const tab = panels.createTabIn(`Guest ${at + 1}`, vscode.ViewColumn.Three + at);
    open.add(tab);
    loading = hasLoaded(tab);
    const guest = new JoinedMatch(
      match.invite,
      { name: tab.title, watch: at + 2 > players },
      policy,
    );
    panels.showGuest(null, guest, tab).fixedTitle = tab.title;
    await guest.connect();
  }
}
