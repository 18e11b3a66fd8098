import type { GamePanel } from "../game-panel";

export async function setBookmark({ supervisor, tools }: GamePanel): Promise<void> {
  const { seconds, recording } = await supervisor.ask("bookmark");
  supervisor.setBookmark(recording);
  tools.show("bookmark", { seconds });
}

export async function removeBookmark({ supervisor, tools }: GamePanel): Promise<void> {
  supervisor.setBookmark(undefined);
  tools.show("bookmark", undefined);
  // A process that has ended has forgotten it already.
  await supervisor.ask("removeBookmark").catch(() => {});
}

export function restartFromStart(game: GamePanel): void {
  if (game.role.replay) game.supervisor.ask("passBookmark").catch(() => {});
  game.restart(true);
}

/** A new game process takes away all that the tools show, but the bookmark stays. Another game in the file ends it. */
export function keepBookmarkShown({ supervisor, tools, role }: GamePanel): void {
  if (role.replay) return;
  let view = tools.view("bookmark");
  tools.onDidChange((name) => {
    if (name === "bookmark") view = tools.view(name);
    if (!name && view) tools.show("bookmark", view);
  });
  supervisor.on("present", ({ type }) => {
    if (type === "reset" && view && !supervisor.hasBookmark) tools.show("bookmark", undefined);
  });
}
